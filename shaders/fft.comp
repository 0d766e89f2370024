#version 460
#extension GL_GOOGLE_include_directive : require
// One pass of a transform between buffers.
#include "common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/pass_arguments.inc"
}
pass;

#include "core/prelude.glsl"
#include "io/buffers.glsl"
#include "core/fft.glsl"

void main() {
  find_tile();
  transform_tile();
}
