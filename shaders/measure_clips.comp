#version 460
#extension GL_GOOGLE_include_directive : require
// The first step towards a clip's statistics: each band's frames are dealt out to `count` invocations.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"
#include "audio/statistics.glsl"

void main() {
  find_clip();
  if (invocation() >= bands * pass.count) return;
  uvec2 at = band_and_frame(invocation(), bands, pass.count);
  vec4 found = no_values;
  for (uint frame = at.y; frame < clip.frames; frame += pass.count) {
    real value = real_source[source_start() + cell(at.x, frame, bands, pass.columns)];
    found = merge(found, vec4(1, value, 0, value));
  }
  quad_sink[sink_start() + at.y * bands + at.x] = found;
}
