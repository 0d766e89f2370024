// Makes a user's load and store the ends of the core. Between the passes of a long transform lie plain points.
#undef load
#undef store
#undef parameters
#define real float
#define complex vec2
#define wide float
#include "../core/prelude.glsl"

const bool load_uses_scalars = false, store_uses_scalars = false;

Layout source_layout(uint item) { return Layout(pass.source_offset + item * pass.source_distance, 1); }

Layout sink_layout(uint item) { return Layout(pass.sink_offset + item * pass.sink_distance, 1); }

complex load(Point at) {
  if (hooks_load == 0) return uintBitsToFloat(source_pairs[at.address]);
  item_start = at.start;
  if (at.nth == 0) first_index = at.index;
  is_loading = true;
  return hook_load(pass.first_item + at.item, at.index) * vec2(1, loads_reals != 0 ? 0 : pass.sign);
}

void store(Point at, complex value) {
  item_start = at.start;
  if (at.nth == 0) first_index = at.index;
  is_loading = false;
  if (hooks_store == 0) sink_pairs[at.address] = floatBitsToUint(value);
  else hook_store(pass.first_item + at.item, at.index, value * vec2(pass.scale, pass.scale * pass.sign));
}

#include "../core/fft.glsl"

void main() {
  find_tile();
  TRANSFORM_TILE();
}
