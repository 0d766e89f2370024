vec2 load(uint item, uint index) { return input_floats(index).xy; }

void store(uint item, uint index, vec2 value) { write_floats(index, value); }
