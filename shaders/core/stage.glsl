// Stage number STAGE: get the inputs, and combine them.
// The file is included once a stage, so every bound and branch in it is a specialization constant from the start.
// Passing them as arguments instead makes pipelines several times slower to compile.
#include "stage_constants.glsl"

#include "butterfly.glsl"
#if STAGE > 0
#include "exchange.glsl"
#endif

void THIS(run)() {
#if STAGE == 0
  FOR(round, THIS(rounds)) {
    Cursor from = source_cursor(SITE(THIS), THIS(radix));
    FOR(k, THIS(given)) HELD = read_point(from, k, THIS(radix), THIS(given));
  }
#else
  // A second transform has the radices in reverse, so its inputs are already where it needs them.
  if (THIS(restarts) == 0) THIS(exchange)();
#if 2 * STAGE <= 6
  else
    FOR(round, THIS(rounds)) {
      Site site = SITE(THIS);
      uint first = SPECTRUM_START(item_of(site.transform)) + spectrum_index(site);
      FOR(k, THIS(radix)) HELD = filtered(HELD, first + k * (kernel_length / THIS(radix) * source_point_stride));
    }
#endif
#endif
  if (THIS(radix) > 1) THIS(combine)();
}
#undef STAGE
#undef THIS
#undef PREVIOUS
