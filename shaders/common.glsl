// What every shader starts with.
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0) in;
const uint threads = gl_WorkGroupSize.x;

// Arrays stay in registers only if every loop over them is unrolled.
#define FOR(i, count) [[unroll]] for (uint i = 0; i < (count); ++i)

#define CHIRPVK_NUMBER(name, value) const uint name = value;
#include "chirpvk/plan/shared/ids.inc"

#define CHIRPVK_UINT(name) uint name;
#define CHIRPVK_INT(name) int name;
#define CHIRPVK_FLOAT(name) float name;

#define real float
#define complex vec2

layout(binding = 2) readonly buffer Tables { complex tables[]; };

complex multiply(complex a, complex b) { return complex(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x)); }

// sum + a * b in four instructions.
complex multiply_add(complex a, complex b, complex sum) {
  return complex(fma(a.x, b.x, fma(-a.y, b.y, sum.x)), fma(a.x, b.y, fma(a.y, b.x, sum.y)));
}

complex times_minus_i(complex a) { return complex(a.y, -a.x); }

complex conjugate(complex a) { return complex(a.x, -a.y); }
