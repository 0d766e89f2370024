#version 460
#extension GL_GOOGLE_include_directive : require
// Applies the steps that need a whole clip, then the cosine transform of MFCCs. The source has `count` frames.
#include "audio/prelude.glsl"
#include "audio/summary.glsl"

layout(binding = 3) readonly buffer Summaries { Summary summaries[]; };

Summary summary(uint band) { return summaries[normalization != 0 ? clip_number() * bands + band : clip_number()]; }

real finished(uint band, uint frame) {
  real value =
      real_source[source_start() + (levels_frame_major != 0 ? frame * bands + band : band * pass.count + frame)];
  if (has_clip_step == 0) return value;
  Summary known = summary(band);
  if (clip_range >= 0) value = max_or_nan(value, known.peak - clip_range);
  if (relative_to_peak != 0) value -= known.peak;
  if (normalization != 0) value = (value - known.mean) * known.factor;
  return (value + clip_add) * clip_multiply;
}

// Each invocation takes a few cells, so that their loads are in flight together.
void finish_cells(uint frames) {
  uint first = (gl_WorkGroupID.x + pass.first_group.x) * finished_cells * threads + gl_LocalInvocationID.x;
  uint cells = bands * pass.columns;
  real values[finished_cells];
  FOR(i, finished_cells) {
    uvec2 at = band_and_frame(min(first + i * threads, cells - 1), bands, pass.columns);
    values[i] = at.y < frames && first + i * threads < cells ? finished(at.x, at.y) : 0;
  }
  FOR(i, finished_cells)
    if (first + i * threads < cells) real_sink[sink_start() + first + i * threads] = values[i];
}

// Each invocation takes some coefficients of one frame.
void transform_frame(uint frames) {
  uint rows = (cepstra + 4 * cepstrum_quads - 1) / (4 * cepstrum_quads);
  if (invocation() >= rows * pass.columns) return;
  uvec2 at = band_and_frame(invocation(), rows, pass.columns);
  vec4 sums[cepstrum_quads];
  FOR(i, cepstrum_quads) sums[i] = vec4(0);
  if (at.y < frames)
    for (uint band = 0; band < bands; ++band) {
      real value = finished(band, at.y);
      FOR(i, cepstrum_quads) sums[i] += value * quad_tables[cosine_table + (band * rows + at.x) * cepstrum_quads + i];
    }
  FOR(i, 4 * cepstrum_quads) {
    uint coefficient = at.x * 4 * cepstrum_quads + i;
    if (coefficient < cepstra)
      real_sink[sink_start() + cell(coefficient, at.y, cepstra, pass.columns)] = sums[i / 4][i % 4];
  }
}

void main() {
  uint frames = has_clip_step != 0 ? summary(0).valid_frames : pass.count;
  if (cepstra > 0) transform_frame(frames);
  else finish_cells(frames);
}
