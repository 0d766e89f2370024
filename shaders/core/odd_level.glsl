// One level of a butterfly, from x back to x: DFTs of the odd size ODD that extend sub-transforms of size EXTENDED.
// Its twiddles start at the row FIRST_ROW of the stage's.
if (ODD > 1) {
  // In the loop that makes the other twiddles, these would keep NVIDIA's compiler from unrolling it in double.
  if (THIS(shift_step) > 0)
    FOR(m, ODD / 2)
      twiddle[FIRST_ROW + ODD / 2 + m] = multiply(twiddle[FIRST_ROW + m], twiddle[FIRST_ROW + ODD / 2 - 1]);
  complex y[THIS(radix)];
  FOR(j, THIS(radix) / ODD) {
    uint digit = j % EXTENDED, step = THIS(radix) / (EXTENDED * ODD), target = (j - digit) * ODD + digit;
    // Inputs m and ODD - m meet equal cosines and opposite sines, so z holds their sum and their difference.
    complex z[ODD], total = x[j];
    FOR(m, ODD / 2) {
      uint low = m + 1, high = ODD - low;
      complex a = x[j + low * (THIS(radix) / ODD)], b = x[j + high * (THIS(radix) / ODD)];
      if (!TWIDDLED && digit == 0) {
        z[low] = a + b;
        z[high] = a - b;
      } else {
        a = multiply(a, TWIDDLE(FIRST_ROW + low - 1, digit * low * step));
        z[low] = multiply_add(b, TWIDDLE(FIRST_ROW + high - 1, digit * high * step), a);
        z[high] = fma(complex(2), a, -z[low]);
      }
      total += z[low];
    }
    y[target] = total;
    FOR(k, ODD / 2) {
      complex cosines = x[j], sines;
      FOR(m, ODD / 2) {
        uint turn = (m + 1) * (k + 1) % ODD * (THIS(radix) / ODD);
        complex w = turn == 0 ? complex(1, 0) : root(turn, THIS(radix), THIS(roots));
        cosines = fma(w.xx, z[m + 1], cosines);
        sines = m == 0 ? w.yy * z[ODD - 1] : fma(w.yy, z[ODD - 1 - m], sines);
      }
      y[target + (k + 1) * EXTENDED] = cosines - times_minus_i(sines);
      y[target + (ODD - 1 - k) * EXTENDED] = cosines + times_minus_i(sines);
    }
  }
  END_LEVEL(EXTENDED, ODD)
}
#undef ODD
#undef EXTENDED
#undef FIRST_ROW
