#version 460
#extension GL_GOOGLE_include_directive : require
// Copies the start of each row, in words, and fills the rest of the sink's row with zeros.
#include "common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/row_arguments.inc"
}
pass;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Sink { uint sink[]; };

// The source's rows may come in blocks.
void main() {
  uint i = (gl_WorkGroupID.x + pass.first_group.x) * threads + gl_LocalInvocationID.x;
  uint row = gl_WorkGroupID.y + pass.first_group.y, position = pass.skipped + i;
  uint from = row * pass.source_distance + position / pass.block * pass.block_distance + position % pass.block;
  if (i < pass.columns)
    sink[pass.sink_offset + row * pass.sink_distance + i] = i < pass.given ? source[pass.source_offset + from] : 0;
}
