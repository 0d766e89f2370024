// From pairs of int16 samples to decibels of full scale. The extra buffer is the window.
vec2 load(uint item, uint index) {
  int pair = int(input_bits(index).x);
  return vec2(bitfieldExtract(pair, 0, 16), pair >> 16) * extra_floats(index).x;
}

void store(uint item, uint index, vec2 value) {
  float decibels = 10 / log2(10) * log2(dot(value, value));
  write_floats(index, max(decibels, parameters.floor_db));
}
