#version 460
#extension GL_GOOGLE_include_directive : require
// Products, conjugates and magnitudes of complex numbers.
#pragma variant elementwise_double DOUBLE
#include "common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/elementwise_arguments.inc"
}
pass;

layout(constant_id = 1) const bool is_half = false;

layout(binding = 0) readonly buffer Source { complex source[]; };
layout(binding = 0) readonly buffer HalfSource { uint half_source[]; };
layout(binding = 1) writeonly buffer Sink { complex sink[]; };
layout(binding = 1) writeonly buffer HalfSink { uint half_sink[]; };
layout(binding = 1) writeonly buffer RealSink { real real_sink[]; };
layout(binding = 3) readonly buffer Factors { complex factors[]; };
layout(binding = 3) readonly buffer HalfFactors { uint half_factors[]; };

// The squares of the parts could overflow, or vanish.
real magnitude(complex z) {
#ifdef DOUBLE
  const real large = 1e150LF, step = 4.149515568880993e180LF;  // 2^600
#else
  const real large = 1e18, step = 1.2379400392853803e27;  // 2^90
#endif
  real larger = max(abs(z.x), abs(z.y));
  complex factors = larger > large       ? complex(1 / step, step)
                    : larger < 1 / large ? complex(step, 1 / step)
                                         : complex(1);
  return length(z * factors.x) * factors.y;
}

void main() {
  uint first = (gl_WorkGroupID.x + pass.first_group.x) * (threads * invocation_elements) + gl_LocalInvocationID.x;
  complex values[invocation_elements];
  FOR(k, invocation_elements) {
    uint i = min(first + k * threads, pass.columns - 1), at = pass.source_offset + i;
    values[k] = is_half ? unpackHalf2x16(half_source[at]) : source[at];
    if (pass.factor_count > 0) {
      at = pass.factor_offset + i % pass.factor_count;
      values[k] =
          multiply(values[k], (is_half ? unpackHalf2x16(half_factors[at]) : factors[at]) * complex(1, pass.sign));
    } else {
      values[k].y *= pass.sign;
    }
  }

  FOR(k, invocation_elements) {
    uint i = first + k * threads, at = pass.sink_offset + i;
    if (i >= pass.columns) return;
    if (pass.takes_magnitude != 0) real_sink[at] = magnitude(values[k]) * pass.scale;
    else if (is_half) half_sink[at] = packHalf2x16(vec2(values[k] * pass.scale));
    else sink[at] = values[k] * pass.scale;
  }
}
