// The roots of unity inside butterflies. They arrive as specialization constants, correctly rounded, and become
// immediate operands once the loops are unrolled. The shader's own sin and cos are promised only to 2^-11.
#define ROOTS_8(X, high) X(high, 0) X(high, 1) X(high, 2) X(high, 3) X(high, 4) X(high, 5) X(high, 6) X(high, 7)
#define ROOTS_64(X) \
  ROOTS_8(X, 0) ROOTS_8(X, 1) ROOTS_8(X, 2) ROOTS_8(X, 3) ROOTS_8(X, 4) ROOTS_8(X, 5) ROOTS_8(X, 6) ROOTS_8(X, 7)
#define DECLARE_ROOT(high, low) \
  layout(constant_id = first_real_id + 1 + 16 * high + 2 * low) const wide root_x##high##low = 0; \
  layout(constant_id = first_real_id + 2 + 16 * high + 2 * low) const wide root_y##high##low = 0;
#define LIST_ROOT(high, low) wide_complex(root_x##high##low, root_y##high##low),
ROOTS_64(DECLARE_ROOT)
wide_complex root_pool[] = {ROOTS_64(LIST_ROOT)};

// exp(-2 pi i k / radix) for 0 < k < radix. The pool holds the first half turn, from `first` on.
complex root(uint k, uint radix, uint first) {
  return 2 * k < radix ? complex(root_pool[first + k - 1]) : conjugate(complex(root_pool[first + radix - k - 1]));
}

// z exp(-2 pi i k / radix) for k < radix. Quarter turns are free, so rotations that differ by them share a product.
complex rotate(complex z, uint k, uint radix, uint first) {
  uint sectors = radix % 4 == 0 ? 4 : 2 - radix % 2, sector = radix / sectors;
  if (k % sector != 0) z = multiply(z, root(k % sector, radix, first));
  uint quarters = k / sector * (4 / sectors);
  if (quarters % 2 == 1) z = times_minus_i(z);
  return quarters >= 2 ? -z : z;
}
