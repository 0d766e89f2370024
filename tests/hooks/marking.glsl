// Uses all that a hook can see, and names that the library uses too.
vec2 load(uint item, uint index) {
  float real = bitfieldExtract(int(input_bits(fft_length - 1 - index).x), 0, 8) + parameters.shift;
  write_floats(index + 1, 0);  // Does nothing here.
  return vec2(real * parameters.scale, extra_bits(index % 3).x);
}

void store(uint item, uint index, vec2 value) {
  if (input_bits(index) == uvec4(~0u)) write_floats(parameters.bins - 1 - index, vec4(value, item, index));
}
