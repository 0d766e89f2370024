// Both ends as lines of arrays, with any strides.
#define CHIRPVK_CONSTANT(id, name) layout(constant_id = first_end_id + id) const uint name = 1;
#include "chirpvk/plan/shared/line_constants.inc"
#undef CHIRPVK_CONSTANT

// An image's planes follow one another through the same shared memory.
const bool load_uses_scalars = image_planes > 1, store_uses_scalars = false;

uint plane;

#include "buffers.glsl"
#include "images.glsl"

uint line_start(uint item, uvec3 distances) {
  uvec2 line = inner_lines > 0 ? uvec2(item % max(inner_lines, 1), item / max(inner_lines, 1)) : uvec2(item, tile.item);
  return line.x * distances.x + (line.y * distances.y + plane * distances.z);
}

Layout source_layout(uint item) {
  uvec3 distances = uvec3(pass.source_distance, pass.source_outer_distance, pass.source_plane_distance);
  return Layout(pass.source_offset + line_start(item, distances), source_stride);
}

Layout sink_layout(uint item) {
  uvec3 distances = uvec3(pass.sink_distance, pass.sink_outer_distance, pass.sink_plane_distance);
  return Layout(pass.sink_offset + line_start(item, distances), sink_stride);
}

bool in_source(uint index) { return source_is_short == 0 || index < pass.source_extent; }

bool in_sink(uint index) { return sink_is_short == 0 || index < pass.sink_extent; }

#include "cosines.glsl"

complex load(Point at) {
  wide_complex value = wide_complex(0);
  if (source_folding != 0) value = read_folded(at);
  else if (in_source(at.index)) value = read_element(at.address);
#ifdef PRODUCT
  // A line lies within one repeat of the factors.
  uint line = (at.start - pass.source_offset + pass.factor_phase) % pass.factor_period + pass.factor_offset;
  if (in_source(at.index))
    value = multiply(value, factors[line + (at.address - at.start)] * complex(1, pass.factor_sign));
#endif
  if (signs_input != 0) value.y *= pass.sign;
#ifdef HALF
  // Sums grow with the root of the length, and would soon overflow. The final scale makes up for this.
  value /= 1 << findMSB(kernel_length) / 2;
#endif
  return complex(value);
}

void store(Point at, complex result) {
  wide_complex value = wide_complex(result);
  if (scales_output != 0) value *= wide_complex(pass.scale, pass.scale * pass.sign);
  if (sink_folding != 0) write_folded(at, value);
  else if (in_sink(at.index)) write_element(at.address, 2 * at.slot, value);
}
