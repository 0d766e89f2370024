#version 460
#extension GL_GOOGLE_include_directive : require
// Samples to spectra or bands in one dispatch. A tile is a run of one clip's frames.
#define FUSED
#include "audio/prelude.glsl"
#include "core/prelude.glsl"
#include "audio/clip.glsl"
#include "io/audio_frames.glsl"
#include "io/audio_levels.glsl"
#include "core/fft.glsl"

void main() {
  find_clip();
  find_tile();
  write_padding();
  if (tile.first >= clip.frames) return;
  tile.last = min(tile.last, clip.frames - 1 - tile.first);
  stage_frames();
  TRANSFORM_TILE();
  if (bank_step > 0) apply_bank();
}
