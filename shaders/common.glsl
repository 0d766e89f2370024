// What every shader starts with. DOUBLE or HALF sets the precision of the arithmetic. Tables and scaling are `wide`:
// never less than float.
#extension GL_EXT_control_flow_attributes : require

#ifdef DOUBLE
#define wide double
#define wide_complex dvec2
#define CHIRPVK_WIDE(name) double name;
#else
#define wide float
#define wide_complex vec2
#define CHIRPVK_WIDE(name) float name, name##_padding;
#endif

#ifdef HALF
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define real float16_t
#define complex f16vec2
#else
#define real wide
#define complex wide_complex
#endif

layout(local_size_x_id = 0) in;
const uint threads = gl_WorkGroupSize.x;

// Arrays stay in registers only if every loop over them is unrolled.
#define FOR(i, count) [[unroll]] for (uint i = 0; i < (count); ++i)

#define CHIRPVK_NUMBER(name, value) const uint name = value;
#include "chirpvk/plan/shared/ids.inc"

#define CHIRPVK_UINT(name) uint name;
#define CHIRPVK_INT(name) int name;
#define CHIRPVK_FLOAT(name) float name;

layout(binding = 2) readonly buffer Tables { wide_complex tables[]; };

complex times_minus_i(complex a) { return complex(a.y, -a.x); }

complex multiply(complex a, complex b) { return complex(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x)); }

// sum + a * b in four instructions.
complex multiply_add(complex a, complex b, complex sum) {
  return complex(fma(a.x, b.x, fma(-a.y, b.y, sum.x)), fma(a.x, b.y, fma(a.y, b.x, sum.y)));
}

complex conjugate(complex a) { return complex(a.x, -a.y); }
