// What a kernel's two ends can see. The includer has declared the push constants as `pass`.
#define CHIRPVK_CONSTANT(id, name) layout(constant_id = id) const uint name = 1;
#include "chirpvk/plan/shared/kernel_constants.inc"
#undef CHIRPVK_CONSTANT

shared real scalars[shared_scalars];

// A point of the input or the output, however many passes the transform takes.
struct Point {
  uint item;     // In the batch.
  uint index;    // In the item.
  uint start;    // The item's address, by the end's layout,
  uint address;  // and the point's.
  uint nth;      // Among its butterfly's points: a constant, so tests on it are free. Only a first can have index 0.
  uint slot;     // Among the points that the invocation stores: a constant too.
};

// An end tells the core an item's layout, so that the core can step through addresses with one addition a point.
struct Layout {
  uint start;
  uint stride;
};

#include "tile.glsl"
