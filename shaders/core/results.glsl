// Stores the outputs of the last stage. Its constants are repeated in a slot of their own, so that the module holds
// this code once.
#define STAGE max_stages
#define THIS(name) name##_last
#include "stage_constants.glsl"

// One branch around a butterfly's stores is faster. But in double, NVIDIA's compiler then leaves the rounds rolled.
#ifdef DOUBLE
const bool shares_branches = false;
#else
const bool shares_branches = true;
#endif
#define SHARED(condition) (!shares_branches || (condition))
#define EACH(condition) (shares_branches || (condition))

void store_results() {
  // Without an exchange, a spare invocation could still be reading what its twin is about to write in place.
  if (store_uses_scalars || stage_count == 1) barrier();
  FOR(round, THIS(rounds)) {
    Site site = SITE(THIS);
    Cursor to = sink_cursor(site, THIS(radix), round);
    // Table loads stay outside the branches, so that they overlap.
    FOR(k, THIS(kept)) HELD = finish_point(to, k, HELD);
    bool exists = site.live && site.transform <= tile.last;
    if (SHARED(exists)) {
      FOR(k, THIS(kept))
        if (EACH(exists) && (folds_output == 0 || 2 * k <= THIS(radix)))
          write_point(to, k, THIS(radix), THIS(kept), HELD);
      // These points are sure to be mirrored.
      if (folds_output != 0 && SHARED(!is_own_mirror(to, 0)))
        FOR(k, THIS(kept)) {
          if (EACH(exists && !is_own_mirror(to, 0)) && 2 * k > THIS(radix)) store(mirror_of(to, k), conjugate(HELD));
        }
    }
  }
}
#undef SHARED
#undef EACH
#undef STAGE
#undef THIS
