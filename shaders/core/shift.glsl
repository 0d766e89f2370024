// A later pass of a long transform is just more stages of it, so the twiddles between passes cost no extra product:
// they shift the phase of the stages' own.
uint shifted_phase(uint transform, uint phase) {
  return column_of(transform) * shift_column_stride + tile.row * shift_row_stride + phase * shift_count;
}

// pi / 2, divided by the length of the transform that this pass completes.
layout(constant_id = first_real_id) const wide shift_angle = 1;

// The cosine and the sine of an angle up to pi / 4.
wide_complex near_circle(wide angle) {
  wide square = angle * angle;
#ifdef DOUBLE
  // Taylor's series, from the last terms that matter.
  dvec2 squares = dvec2(square), sums = 1 / dvec2(20922789888000.0LF, 355687428096000.0LF);
  sums = fma(sums, squares, -1 / dvec2(87178291200.0LF, 1307674368000.0LF));
  sums = fma(sums, squares, 1 / dvec2(479001600.0LF, 6227020800.0LF));
  sums = fma(sums, squares, -1 / dvec2(3628800, 39916800));
  sums = fma(sums, squares, 1 / dvec2(40320, 362880));
  sums = fma(sums, squares, -1 / dvec2(720, 5040));
  sums = fma(sums, squares, 1 / dvec2(24, 120));
  sums = fma(sums, squares, -1 / dvec2(2, 6));
#else
  // Least-squares fits at Chebyshev points, good to 5e-9.
  vec2 sums = vec2(fma(fma(fma(2.4435125e-05, square, -0.00138873353), square, 0.0416666461), square, -0.5),
                   fma(fma(-0.000194928065, square, 0.0083319525), square, -0.166666501));
#endif
  return wide_complex(fma(sums.x, square, 1), fma(sums.y * square, angle, angle));
}

// exp(-2 pi i turn / the length that this pass completes). A butterfly needs only a few, and computing them is faster
// than gathering them from a table. The angle is reduced to an eighth of a turn in integers, so nothing is lost.
wide_complex long_twiddle(uint turn) {
  uint quarters = uint(fma(float(turn), float(shift_angle) * (8 / 3.14159265358979), 0.5));
  wide_complex near = near_circle(wide(int(4 * turn - quarters * (shift_count * kernel_length))) * shift_angle);
  wide_complex twiddle = (quarters & 1) != 0 ? -near.yx : wide_complex(near.x, -near.y);
  return (quarters & 2) != 0 ? -twiddle : twiddle;
}
