#version 460
#extension GL_GOOGLE_include_directive : require
// The first step towards a clip's statistics: each band's frames are dealt out to `count` invocations.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"
#include "audio/statistics.glsl"

layout(binding = 1) writeonly buffer Shares { vec4 shares[]; };

void main() {
  find_clip();
  if (invocation() >= bands * pass.count) return;
  uvec2 at = band_and_frame(invocation(), bands, pass.count);
  vec4 found = no_values;
  for (uint first = at.y; first < clip.frames; first += batch * pass.count)
    FOR(i, batch) {
      uint frame = first + i * pass.count;
      real value = real_source[source_start() + cell(at.x, min(frame, clip.frames - 1), bands, pass.columns)];
      found = merge(found, frame < clip.frames ? vec4(1, value, 0, value) : no_values);
    }
  shares[sink_start() + at.x * pass.count + at.y] = found;
}
