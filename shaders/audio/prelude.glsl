// What every audio kernel starts with. The one that holds an FFT defines FUSED.
#include "../common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/clip_arguments.inc"
#ifdef FUSED
#include "chirpvk/plan/shared/pass_arguments.inc"
#else
#include "chirpvk/plan/shared/slice_arguments.inc"
#endif
}
pass;

#define CHIRPVK_CONSTANT(id, name) layout(constant_id = first_end_id + id) const uint name = 1;
#define CHIRPVK_REAL_CONSTANT(id, name) layout(constant_id = first_end_id + id) const real name = 1;
#include "chirpvk/plan/shared/audio_constants.inc"
#undef CHIRPVK_CONSTANT
const uint bins = n_fft / 2 + 1;

#include "../io/plain_buffers.glsl"
layout(binding = 2) readonly buffer RealTables { real real_tables[]; };
layout(binding = 2) readonly buffer QuadTables { vec4 quad_tables[]; };

// Grids run along x through one clip, and along y through the clips.
uint clip_number() { return gl_WorkGroupID.y + pass.first_group.y; }
uint invocation() { return (gl_WorkGroupID.x + pass.first_group.x) * threads + gl_LocalInvocationID.x; }
uint source_start() { return pass.source_offset + clip_number() * pass.source_distance; }
uint sink_start() { return pass.sink_offset + clip_number() * pass.sink_distance; }

// Where a value lies in a clip's output, in the plan's layout.
uint cell(uint band, uint frame, uint band_count, uint frame_count) {
  return frame_major != 0 ? frame * band_count + band : band * frame_count + frame;
}

// The band and the frame of a cell.
uvec2 band_and_frame(uint cell, uint band_count, uint frame_count) {
  return frame_major != 0 ? uvec2(cell % band_count, cell / band_count) : uvec2(cell / frame_count, cell % frame_count);
}

// Plain max may drop a NaN, and a spoilt value would then look plausible.
real max_or_nan(real a, real b) { return isnan(a) || a > b ? a : b; }
