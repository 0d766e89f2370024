// The butterflies of THIS stage. Each is a small Stockham transform in registers: up to two odd levels, then levels of
// two. The stage's twiddles are folded into those of the levels.
#define TWIDDLED (THIS(done) > THIS(settled) || THIS(shift_step) > 0)
#define TWIDDLE(row, turn) rotate(TWIDDLED ? twiddle[row] : complex(1, 0), turn, THIS(radix), THIS(roots))

// Ends a level that extended sub-transforms of size `from` by a factor. For real inputs half its butterflies only
// repeat the others' outputs, mirrored; nothing reads them, so the compiler drops them.
#define END_LEVEL(from, factor) \
  FOR(k, THIS(radix)) { \
    uint size = (from) * (factor); \
    x[k] = THIS(is_real) != 0 && 2 * (k % (from)) > (from) ? conjugate(y[k + size - 2 * (k % size)]) : y[k]; \
  }

void THIS(combine)() {
  FOR(round, THIS(rounds)) {
    Site site = SITE(THIS);
    const uint odd_rows = THIS(first_odd) + THIS(second_odd) - 2, odd_size = THIS(first_odd) * THIS(second_odd);
    complex twiddle[THIS(radix)];
    const uint phases = THIS(done) / THIS(settled);
    uint phase = site.butterfly % THIS(done) / THIS(settled);
    if (TWIDDLED)
      FOR(row, odd_rows + THIS(twos)) {
        // The power of the butterfly's twiddle that this row holds; plan/tables.hpp lays its rows out alike.
        uint power = row + 1 < THIS(first_odd) ? (row + 1) * (THIS(radix) / THIS(first_odd))
                     : row < odd_rows          ? (row + 2 - THIS(first_odd)) << THIS(twos)
                                               : 1u << (THIS(twos) - 1 - (row - odd_rows));
        // A product is cheaper than a long twiddle, so the second half of an odd level's are left to odd_level.glsl.
        bool is_product = row + 1 < THIS(first_odd) ? row >= THIS(first_odd) / 2
                                                    : row < odd_rows && row + THIS(second_odd) / 2 >= odd_rows;
        if (THIS(shift_step) == 0) twiddle[row] = complex(tables[pass.twiddles + phase + (THIS(table) + row * phases)]);
        else if (!is_product)
          twiddle[row] = complex(long_twiddle(shifted_phase(site.transform, phase) * (power * THIS(shift_step))));
      }

    complex x[THIS(radix)];
    FOR(k, THIS(radix)) x[k] = k < THIS(given) ? points[round * THIS(radix) + k] : complex(0);

#define ODD THIS(first_odd)
#define EXTENDED 1
#define FIRST_ROW 0
#include "odd_level.glsl"
#define ODD THIS(second_odd)
#define EXTENDED THIS(first_odd)
#define FIRST_ROW (THIS(first_odd) - 1)
#include "odd_level.glsl"

    FOR(level, THIS(twos)) {
      uint extended = odd_size << level;
      complex y[THIS(radix)];
      FOR(j, THIS(radix) / 2) {
        uint digit = j % extended, turn = digit * (THIS(radix) / (2 * extended)), target = 2 * j - digit;
        complex a = x[j], b = x[j + THIS(radix) / 2];
        if (!TWIDDLED && 4 * turn % THIS(radix) == 0) {
          b = turn == 0 ? b : times_minus_i(b);
          y[target] = a + b;
          y[target + extended] = a - b;
        } else {
          // a - wb = 2a - (a + wb): six instructions, product included.
          complex sum = multiply_add(b, TWIDDLE(odd_rows + level, turn), a);
          y[target] = sum;
          y[target + extended] = fma(complex(2), a, -sum);
        }
      }
      END_LEVEL(extended, 2)
    }

    FOR(k, THIS(radix)) points[round * THIS(radix) + k] = x[k];
  }
}
#undef TWIDDLED
#undef TWIDDLE
#undef END_LEVEL
