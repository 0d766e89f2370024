// The FFT core: a tile of Stockham transforms held in registers, shaped by specialization constants.
// The includer has included prelude.glsl, and defines the two ends:
//   Layout source_layout(uint item);   complex load(Point at);               const bool load_uses_scalars;
//   Layout sink_layout(uint item);     void store(Point at, complex value);  const bool store_uses_scalars;
// The core fences its exchanges off from an end that uses the shared `scalars`.
#include "points.glsl"
#include "roots.glsl"
#include "shift.glsl"

complex points[held_points];
#define HELD points[round * THIS(radix) + k]

#define STAGE 0
#define THIS(name) name##_0
#include "stage.glsl"
#define STAGE 1
#define THIS(name) name##_1
#define PREVIOUS(name) name##_0
#include "stage.glsl"
#define STAGE 2
#define THIS(name) name##_2
#define PREVIOUS(name) name##_1
#include "stage.glsl"
#define STAGE 3
#define THIS(name) name##_3
#define PREVIOUS(name) name##_2
#include "stage.glsl"
#define STAGE 4
#define THIS(name) name##_4
#define PREVIOUS(name) name##_3
#include "stage.glsl"
#define STAGE 5
#define THIS(name) name##_5
#define PREVIOUS(name) name##_4
#include "stage.glsl"

#include "results.glsl"

// A macro, because NVIDIA's compiler stops unrolling the exchanges once calls nest more than seven deep anywhere in the
// module, even in dead code. A test counts the depth.
#define TRANSFORM_TILE() \
  { \
    run_0(); \
    if (stage_count > 1) run_1(); \
    if (stage_count > 2) run_2(); \
    if (stage_count > 3) run_3(); \
    if (stage_count > 4) run_4(); \
    if (stage_count > 5) run_5(); \
    store_results(); \
  }
