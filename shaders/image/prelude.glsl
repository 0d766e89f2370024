// What the parts of the image filter can see.
#include "../common.glsl"
#include "chirpvk/plan/shared/filter_ids.inc"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/filter_arguments.inc"
}
pass;

#define CHIRPVK_CONSTANT(id, name) layout(constant_id = id) const uint name = 1;
#include "chirpvk/plan/shared/filter_constants.inc"
#undef CHIRPVK_CONSTANT

shared uint words[shared_words];

// The part of a frame that the workgroup is in. Without scratch, it is the whole frame.
struct Piece {
  uint frame;
  uvec2 origin;
  uint planes;  // Where it starts in scratch.
} piece;

uvec2 frame_size() { return uvec2(pass.width, pass.height); }
uvec2 piece_size() { return uvec2(pass.piece_width, pass.piece_height); }
uvec2 plane_size() { return uvec2(pass.plane_width, pass.plane_height); }
uint plane_distance() { return pass.plane_width * pass.plane_height; }

void find_piece() {
  uint number = gl_WorkGroupID.z + pass.first_group.z;
  piece = Piece(number, uvec2(0), number * channels * plane_distance());
  if (reads_scratch + writes_scratch == 0) return;
  uvec2 counts = (frame_size() + piece_size() - 1) / piece_size();
  number += pass.columns;
  piece.frame = number / counts.x / counts.y;
  piece.origin = uvec2(number % counts.x, number / counts.x % counts.y) * piece_size();
}

// Every order is its own inverse.
#define REORDERED(v, order) vec4(v[order & 3], v[order >> 2 & 3], v[order >> 4 & 3], v[order >> 6 & 3])

// The sRGB curves, continued past white and mirrored below black.
vec3 linear_from_srgb(vec3 coded) {
  vec3 size = abs(coded) * (1.0 / white),
       curve = white * pow(fma(size, vec3(1 / 1.055), vec3(0.055 / 1.055)), vec3(2.4));
  return mix(mix(curve, -curve, lessThan(coded, vec3(0))), coded * (1 / 12.92), lessThanEqual(size, vec3(0.04045)));
}

vec3 srgb_from_linear(vec3 light) {
  vec3 size = abs(light) * (1.0 / white), curve = white * 1.055 * pow(size, vec3(1 / 2.4)) - white * 0.055;
  return mix(mix(curve, -curve, lessThan(light, vec3(0))), light * 12.92, lessThanEqual(size, vec3(0.0031308)));
}
