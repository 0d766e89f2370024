// Stores the outputs of the last stage. Its constants are repeated in a slot of their own, so that the module holds
// this code once.
#define STAGE max_stages
#define THIS(name) name##_last
#include "stage_constants.glsl"

void store_results() {
  // Without an exchange, a spare invocation could still be reading what its twin is about to write in place.
  if (store_uses_scalars || stage_count == 1) barrier();
  FOR(round, THIS(rounds)) {
    Site site = SITE(THIS);
    Cursor to = sink_cursor(site, THIS(radix), round);
    // Table loads stay outside the branches, so that they overlap.
    FOR(k, THIS(kept)) HELD = finish_point(to, k, HELD);
    // Each store tests this itself: under one branch around them all, NVIDIA's compiler leaves the rounds rolled in
    // double.
    bool exists = site.live && site.transform <= tile.last;
    FOR(k, THIS(kept))
      if (exists && (folds_output == 0 || 2 * k <= THIS(radix))) write_point(to, k, THIS(radix), THIS(kept), HELD);
    // The points that are sure to be mirrored share one branch.
    if (folds_output != 0 && exists && !is_own_mirror(to, 0))
      FOR(k, THIS(kept)) {
        if (2 * k > THIS(radix)) store(mirror_of(to, k), conjugate(HELD));
      }
  }
}
#undef STAGE
#undef THIS
