#version 460
#extension GL_GOOGLE_include_directive : require
// Correlates a tile of an image with a kernel. Each invocation loads a column and, if the kernel is separable, sums
// down it. Then the columns turn into rows in shared memory, and each invocation sums along a span of one row. The
// results turn back into columns, so that at both ends neighbours touch neighbours.
#pragma variant filter_from_image FROM_IMAGE
#pragma variant filter_to_image TO_IMAGE
#pragma variant filter_between_images FROM_IMAGE TO_IMAGE
#extension GL_EXT_samplerless_texture_functions : require
#include "image/prelude.glsl"
#include "image/borders.glsl"
#include "image/source.glsl"
#include "image/finish.glsl"
#include "image/sink.glsl"

#include "image/sums.glsl"
#include "image/results.glsl"

void main() {
  find_piece();
  uvec2 corner = (gl_WorkGroupID.xy + pass.first_group.xy) * uvec2(tile_width, rounds * span);
  uvec2 extent = writes_scratch != 0 ? plane_size() : frame_size();
  if (reads_scratch != 0) {
    extent = min(piece_size(), frame_size() - piece.origin);
    if (any(greaterThanEqual(corner, extent))) return;
  }
  column_top = ivec2(corner + (reads_scratch != 0 ? uvec2(0) : piece.origin) + uvec2(COLUMN, 0)) -
               ivec2(pass.anchor_x, pass.anchor_y);
  outside_pixel = border_pixel();
  if (is_chunked != 0) {
    sum_chunks();
  } else {
    load_column();
    sum_round(0);
  }
  store_round(corner, extent);
  if (rounds == 1 || corner.y + span >= extent.y) return;
  sum_round(1);
  store_round(corner + uvec2(0, span), extent);
}
