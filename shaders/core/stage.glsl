// Stage number STAGE: get the inputs, combine them, and write the outputs if no stage follows.
// The file is included once a stage, so every bound and branch in it is a specialization constant from the start.
// Passing them as arguments instead makes pipelines several times slower to compile.
#define CHIRPVK_CONSTANT(id, name) \
  layout(constant_id = first_stage_id + STAGE * ids_per_stage + id) const uint THIS(name) = 1;
#include "chirpvk/plan/shared/stage_constants.inc"
#undef CHIRPVK_CONSTANT

#include "butterfly.glsl"
#if STAGE > 0
#include "exchange.glsl"
#endif

#define FOR_BUTTERFLIES FOR(round, THIS(rounds))
#define SITE locate(round, THIS(butterflies), THIS(across))
#define HELD points[round * THIS(radix) + k]

void THIS(run)() {
#if STAGE == 0
  FOR_BUTTERFLIES {
    Cursor from = source_cursor(SITE, THIS(radix));
    FOR(k, THIS(given)) HELD = read_point(from, k, THIS(radix), THIS(given));
  }
#else
  // A second transform has the radices in reverse, so its inputs are already where it needs them.
  if (THIS(restarts) == 0) {
    THIS(exchange)();
  } else {
    FOR_BUTTERFLIES {
      Cursor at = source_cursor(SITE, THIS(radix));
      FOR(k, THIS(radix)) HELD = filter_point(at, k, HELD);
    }
  }
#endif
  if (THIS(radix) > 1) THIS(combine)();
  if (STAGE + 1 != stage_count) return;

  // Without an exchange, a spare invocation could still be reading what its twin is about to write in place.
  if (store_uses_scalars || stage_count == 1) barrier();
  FOR_BUTTERFLIES {
    Site site = SITE;
    Cursor to = sink_cursor(site, THIS(radix));
    // Table loads stay outside the branch, so that they overlap.
    FOR(k, THIS(kept)) HELD = finish_point(to, k, HELD);
    if (!site.live || site.transform > tile.last) continue;
    // The points that are sure to be mirrored share one branch.
    FOR(k, THIS(kept))
      if (folds_output == 0 || 2 * k <= THIS(radix)) write_point(to, k, THIS(radix), THIS(kept), HELD);
    if (folds_output != 0 && !is_own_mirror(to, 0))
      FOR(k, THIS(kept)) {
        if (2 * k > THIS(radix)) store(mirror_of(to, k), conjugate(HELD));
      }
  }
}
#undef FOR_BUTTERFLIES
#undef SITE
#undef HELD
#undef STAGE
#undef THIS
#undef PREVIOUS
