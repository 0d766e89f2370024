#version 460
#extension GL_GOOGLE_include_directive : require
// Merges the `count` shares of each band, a workgroup a clip. Writes each band's mean and factor, then the clip's peak
// and its valid frames.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"
#include "audio/statistics.glsl"

layout(binding = 0) readonly buffer QuadSource { vec4 quad_source[]; };
shared real peaks[small_kernel_threads];

void main() {
  find_clip();
  real peak = no_values.w;
  for (uint band = gl_LocalInvocationID.x; band < bands; band += threads) {
    vec4 found = no_values;
    for (uint share = 0; share < pass.count; ++share) found = merge(found, quad_source[source_start() + share * bands + band]);
    peak = max_or_nan(peak, found.w);
    // NeMo's deviation: over count - 1, with a guard. A single frame has none.
    real deviation = sqrt(found.z / max(found.x - 1, 1)) + 1e-5;
    sink[sink_start() + band] = vec2(found.y, normalization == 2 ? 1 / deviation : 1);
  }
  peaks[gl_LocalInvocationID.x] = peak;
  barrier();
  if (gl_LocalInvocationID.x != 0) return;
  for (uint i = 1; i < threads; ++i) peak = max_or_nan(peak, peaks[i]);
  sink[sink_start() + bands] = vec2(peak, 0);
  // In two halves, which floats hold exactly.
  sink[sink_start() + bands + 1] = vec2(clip.frames >> 16, clip.frames & 0xffff);
}
