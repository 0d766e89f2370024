#version 460
#extension GL_GOOGLE_include_directive : require
// Applies the steps that need a whole clip, then the cosine transform of MFCCs. The source has `count` frames.
#include "audio/prelude.glsl"

layout(binding = 3) readonly buffer Summaries { vec2 summaries[]; };

vec2 summary(uint i) { return summaries[clip_number() * (bands + 2) + i]; }

real finished(uint band, uint frame) {
  real value = real_source[source_start() + cell(band, frame, bands, pass.count)];
  if (has_clip_step == 0) return value;
  real peak = summary(bands).x;
  if (clip_range >= 0) value = max_or_nan(value, peak - clip_range);
  if (relative_to_peak != 0) value -= peak;
  if (normalization != 0) value = (value - summary(band).x) * summary(band).y;
  return (value + clip_add) * clip_multiply;
}

void main() {
  uint rows = cepstra > 0 ? (cepstra + 4 * cepstrum_quads - 1) / (4 * cepstrum_quads) : bands;
  if (invocation() >= rows * pass.columns) return;
  uvec2 at = band_and_frame(invocation(), rows, pass.columns);
  uint frames = pass.count;
  if (has_clip_step != 0) frames = uint(summary(bands + 1).x) << 16 | uint(summary(bands + 1).y);
  if (cepstra == 0) {
    real_sink[sink_start() + invocation()] = at.y < frames ? finished(at.x, at.y) : 0;
    return;
  }
  vec4 sums[cepstrum_quads];
  FOR(i, cepstrum_quads) sums[i] = vec4(0);
  for (uint band = 0; band < bands && at.y < frames; ++band) {
    real value = finished(band, at.y);
    FOR(i, cepstrum_quads) sums[i] += value * quad_tables[cosine_table + (band * rows + at.x) * cepstrum_quads + i];
  }
  FOR(i, 4 * cepstrum_quads) {
    uint coefficient = at.x * 4 * cepstrum_quads + i;
    if (coefficient < cepstra) real_sink[sink_start() + cell(coefficient, at.y, cepstra, pass.columns)] = sums[i / 4][i % 4];
  }
}
