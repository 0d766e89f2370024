#version 460
#extension GL_GOOGLE_include_directive : require
// For the inverse STFT: turns a slice of (bin, frame) spectra into (frame, bin).
#include "audio/prelude.glsl"

void main() {
  // Blocks of four by four, so that reads and writes both fill 32-byte sectors.
  uint block = invocation() / 16, blocks_in_row = (bins + 3) / 4;
  uint bin = block % blocks_in_row * 4 + invocation() % 4, frame = block / blocks_in_row * 4 + invocation() / 4 % 4;
  if (bin >= bins || frame >= pass.slice_frames) return;
  sink[sink_start() + frame * bins + bin] = source[source_start() + bin * pass.columns + pass.first_frame + frame];
}
