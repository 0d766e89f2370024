// What the convolution kernels start with. The one that holds an FFT defines FUSED.
#include "../common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/convolution_arguments.inc"
#ifdef FUSED
#include "chirpvk/plan/shared/pass_arguments.inc"
#endif
}
pass;

#define CHIRPVK_CONSTANT(id, name) layout(constant_id = first_end_id + id) const uint name = 1;
#include "chirpvk/plan/shared/convolution_constants.inc"
#undef CHIRPVK_CONSTANT

#include "../io/plain_buffers.glsl"
layout(binding = 3) readonly buffer Taps { complex taps[]; };
layout(binding = 3) readonly buffer RealTaps { real real_taps[]; };

uint group() { return gl_WorkGroupID.x + pass.first_group.x; }

uvec3 kernel_shape() { return uvec3(pass.kernel_x, pass.kernel_y, pass.kernel_z); }
uvec3 output_shape() { return uvec3(pass.output_x, pass.output_y, pass.output_z); }
uvec3 origin() { return uvec3(pass.origin_x, pass.origin_y, pass.origin_z); }

uvec3 coordinates(uint index, uvec3 shape) {
  return uvec3(index % shape.x, index / shape.x % shape.y, index / shape.x / shape.y);
}

// Positions are signed numbers modulo 2^32. One that is not in the signal stays at or past its length.
uint wrapped(uint position, uint length) {
  return wraps == 0 || position < length ? position : int(position) < 0 ? position + length : position - length;
}

complex read_value(uint address) { return is_real != 0 ? complex(real_source[address], 0) : source[address]; }
