// From the sums of the kernels to the output's pixel `at`.
vec4 finished(vec4 sum, vec4 other_sum, uvec2 at) {
  vec4 centre = vec4(0);
  if (keeps_alpha + sharpens != 0) centre = source_pixel(read_source(source_address(min(at, frame_size() - 1))));
  if (terms == 2) {
    vec4 squares = sum * sum + other_sum * other_sum;
    sum = finds_edges != 0 && channels > 1 ? vec4(sqrt((squares.r + squares.g + squares.b) / 3)) : sqrt(squares);
  }
  if (sharpens != 0) {
    vec4 detail = centre - sum;
    sum = mix(centre + pass.amount * detail, centre, lessThan(abs(detail), vec4(pass.threshold)));
  }
  if (channels < 4) sum.a = keeps_alpha != 0 ? centre.a : white;
  // Below this alpha, an FFT's rounding would decide the colour.
  if (divides_by_alpha != 0) sum.rgb = sum.a <= white / 65536.0 ? vec3(0) : sum.rgb * (white / sum.a);
  if (sink_coding != coding_plain) sum.rgb = srgb_from_linear(sum.rgb);
  if (adds_bias != 0) sum += vec4(vec3(pass.bias), channels == 4 && weights_by_alpha == 0 ? pass.bias : 0);
  return sum;
}
