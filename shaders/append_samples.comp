#version 460
#extension GL_GOOGLE_include_directive : require
// Joins a stream's `count` kept samples and its new chunk, as floats.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"

layout(binding = 3) readonly buffer History { real history[]; };

void main() {
  uint i = invocation();
  if (i >= pass.count + pass.clip_length) return;
  real_sink[sink_start() + i] = i < pass.count ? history[i] : stored_sample(source_start() + i - pass.count);
}
