#version 460
#extension GL_GOOGLE_include_directive : require
// Where no workgroup can transform a frame: writes each windowed frame to scratch, a workgroup a frame.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"

shared real sums[mean_lanes + 1];

uint frame_in_slice() { return gl_WorkGroupID.x + pass.first_group.x; }

real frame_sample(uint frame, uint n) {
  return padded_sample(folded(pass.first_sample + int((pass.first_frame + frame_in_slice()) * hop + n)));
}
#define FRAMES 1
#define SUM(i) sums[i]
#include "audio/frame.glsl"

void main() {
  find_clip();
  if (removes_mean != 0) find_means();
  for (uint n = gl_LocalInvocationID.x; n < n_fft; n += threads) {
    real_sink[sink_start() + frame_in_slice() * n_fft + n] =
        n < frame_span
            ? frame_value(0, frame_sample(0, n), frame_sample(0, max(n, 1) - 1)) * real_tables[window_table + n]
            : 0;
  }
}
