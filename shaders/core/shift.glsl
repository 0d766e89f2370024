// A later pass of a long transform is just more stages of it, so the twiddles between passes cost no extra product:
// they shift the phase of the stages' own.
uint shifted_phase(uint transform, uint phase) {
  return column_of(transform) * pass.shift_column_stride + tile.row * pass.shift_row_stride + phase * pass.shift_count;
}

// exp(-2 pi i turn / the length that this pass completes). A butterfly needs only a few, and computing them is faster
// than gathering them from a table. The angle is reduced to an eighth of a turn in integers, so nothing is lost.
complex long_twiddle(uint turn) {
  uint quarters = uint(fma(real(turn), pass.shift_angle * (8 / 3.14159265358979), 0.5));
  real angle = real(int(4 * turn - quarters * (pass.shift_count * kernel_length))) * pass.shift_angle;
  real square = angle * angle;
  // Least-squares fits at Chebyshev points, good to 5e-9.
  real sine = fma(fma(fma(-0.000194928065, square, 0.0083319525), square, -0.166666501) * square, angle, angle);
  real cosine =
      fma(fma(fma(fma(2.4435125e-05, square, -0.00138873353), square, 0.0416666461), square, -0.5), square, 1);
  complex twiddle = (quarters & 1) != 0 ? complex(-sine, -cosine) : complex(cosine, -sine);
  return (quarters & 2) != 0 ? -twiddle : twiddle;
}
