#version 460
#extension GL_GOOGLE_include_directive : require
// The end of the inverse STFT, an invocation for each of `count` samples: the windowed frames that cover a sample,
// over their squared windows. Frame 0 of the slice starts at first_sample.
#include "audio/prelude.glsl"

void main() {
  if (invocation() >= pass.count) return;
  int position = int(invocation()) - pass.first_sample;
  real sum = 0, weight = 0;
  if (position >= 0) {
    uint at = uint(position), end = min(at / hop + 1, pass.slice_frames);
    for (uint frame = at < frame_span ? 0 : (at - frame_span) / hop + 1; frame < end; ++frame) {
      real window = real_tables[window_table + at - frame * hop];
      sum = fma(window, real_source[source_start() + frame * n_fft + at - frame * hop], sum);
      weight = fma(window, window, weight);
    }
  }
  real_sink[sink_start() + invocation()] = weight > 1.17549435e-38 ? sum / weight : sum;
}
