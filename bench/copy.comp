#version 460
// The floor for one pass: each byte read once and written once.
layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments {
  uvec3 first_group;
  uint count;
};
layout(binding = 0) readonly buffer Source { vec4 source[]; };
layout(binding = 1) writeonly buffer Sink { vec4 sink[]; };

void main() {
  uint i = (gl_WorkGroupID.x + first_group.x) * 256 + gl_LocalInvocationID.x;
  if (i < count) sink[i] = source[i];
}
