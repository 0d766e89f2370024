#version 460
#extension GL_GOOGLE_include_directive : require
// One pass of a transform between arrays. The variants differ in what they need of the device or of the bindings.
#pragma variant fft_double DOUBLE
#pragma variant fft_narrow NARROW
#pragma variant fft_half HALF NARROW
#pragma variant fft_product PRODUCT
#pragma variant fft_product_double PRODUCT DOUBLE
#pragma variant fft_from_image FROM_IMAGE
#pragma variant fft_to_image TO_IMAGE
#pragma variant fft_between_images FROM_IMAGE TO_IMAGE
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_shader_16bit_storage : require
#include "common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/pass_arguments.inc"
#include "chirpvk/plan/shared/line_arguments.inc"
#ifdef PRODUCT
#include "chirpvk/plan/shared/factor_arguments.inc"
#endif
}
pass;

#include "core/prelude.glsl"
#include "io/lines.glsl"
#include "core/fft.glsl"

void main() {
  find_tile();
#ifdef TO_IMAGE
  FOR(slot, 2 * held_points) texels[slot] = vec4(0);
#endif
#if defined(FROM_IMAGE) || defined(TO_IMAGE)
  [[dont_unroll]] for (plane = 0; plane < image_planes; ++plane) TRANSFORM_TILE();
#else
  plane = gl_WorkGroupID.z + pass.first_group.z;
  TRANSFORM_TILE();
#endif
}
