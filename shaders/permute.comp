#version 460
#extension GL_GOOGLE_include_directive : require
// Moves elements of one, two or four words within each item: by rotating up to four axes, or by reversing the bits of
// their index.
#include "common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
}
pass;

layout(constant_id = 1) const uint words = 1;
layout(constant_id = 2) const uint reversed_bits = 0;
// Each axis, by the elements that it spans, and that its rotation moves by.
#define DECLARE_AXIS(n) \
  layout(constant_id = 3 + 2 * n) const uint period_##n = 1; \
  layout(constant_id = 4 + 2 * n) const uint shift_##n = 0;
DECLARE_AXIS(0)
DECLARE_AXIS(1)
DECLARE_AXIS(2)
DECLARE_AXIS(3)
#define BUFFERS(type) \
  layout(binding = 0) readonly buffer Source##type { type source_##type[]; }; \
  layout(binding = 1) writeonly buffer Sink##type { type sink_##type[]; };
BUFFERS(uint)
BUFFERS(uvec2)
BUFFERS(uvec4)

// The element that an invocation writes. For a reversal, bits 3 to 5 of its number are the index's highest, so that
// 64 neighbours read whole runs of eight as well as write them.
uint target(uint number) {
  if (reversed_bits < 9) return number;
  const uint high = reversed_bits - 3;
  uint difference = (number >> 3 ^ number >> high) & 7;
  return number ^ difference << 3 ^ difference << high;
}

uint origin(uint i) {
  if (reversed_bits > 0) return i >> reversed_bits << reversed_bits | bitfieldReverse(i) >> (32 - reversed_bits);
#define BACK(n) (i % period_##n < shift_##n ? period_##n - shift_##n : -shift_##n)
  return i + BACK(0) + BACK(1) + BACK(2) + BACK(3);
}

void main() {
  uint first = (gl_WorkGroupID.x + pass.first_group.x) * (threads * invocation_elements) + gl_LocalInvocationID.x;
  uvec4 values[invocation_elements];
  FOR(k, invocation_elements) {
    uint at = pass.source_offset + origin(target(min(first + k * threads, pass.columns - 1)));
    values[k] = words == 1 ? uvec4(source_uint[at]) : words == 2 ? source_uvec2[at].xyxy : source_uvec4[at];
  }
  FOR(k, invocation_elements) {
    if (first + k * threads >= pass.columns) return;
    uint at = pass.sink_offset + target(first + k * threads);
    if (words == 1) sink_uint[at] = values[k].x;
    if (words == 2) sink_uvec2[at] = values[k].xy;
    if (words == 4) sink_uvec4[at] = values[k];
  }
}
