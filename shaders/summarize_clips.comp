#version 460
#extension GL_GOOGLE_include_directive : require
// A workgroup merges `count` shares: those of one band for normalization, else all of a clip's.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"
#include "audio/statistics.glsl"
#include "audio/summary.glsl"

layout(binding = 0) readonly buffer Shares { vec4 shares[]; };
layout(binding = 1) writeonly buffer Summaries { Summary summaries[]; };
shared vec4 partial[small_kernel_threads];

void main() {
  find_clip();
  uint group = gl_WorkGroupID.x + pass.first_group.x, id = gl_LocalInvocationID.x;
  vec4 found = no_values;
  for (uint first = id; first < pass.count; first += batch * threads)
    FOR(i, batch) {
      uint number = first + i * threads;
      vec4 share = shares[source_start() + group * pass.count + min(number, pass.count - 1)];
      found = merge(found, number < pass.count ? share : no_values);
    }
  for (uint holders = threads / 2; holders > 0; holders /= 2) {
    if (id >= holders && id < 2 * holders) partial[id] = found;
    barrier();
    if (id < holders) found = merge(found, partial[id + holders]);
  }
  // NeMo's deviation: over count - 1, with a guard. A single frame has none.
  real deviation = sqrt(found.z / max(found.x - 1, 1)) + 1e-5;
  if (id == 0)
    summaries[sink_start() + group] = Summary(found.w, found.y, normalization == 2 ? 1 / deviation : 1, clip.frames);
}
