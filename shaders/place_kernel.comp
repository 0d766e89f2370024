#version 460
#extension GL_GOOGLE_include_directive : require
// Lays kernels out as a convolution reads them: reversed for a correlation, padded with zeros to the output's shape,
// rotated by the origin, and scaled.
#pragma variant place_kernel_double DOUBLE
#include "convolve/prelude.glsl"

void main() {
  uint i = group() * threads + gl_LocalInvocationID.x, item = i / pass.sink_distance;
  if (i >= pass.columns) return;
  uvec3 tap = (coordinates(i % pass.sink_distance, output_shape()) + origin()) % output_shape();
  complex value = complex(0);
  if (all(lessThan(tap, kernel_shape()))) {
    if (correlates != 0) tap = kernel_shape() - 1 - tap;
    value = read_value(pass.source_offset + item * pass.source_distance +
                       (tap.z * pass.kernel_y + tap.y) * pass.kernel_x + tap.x);
    value = (correlates != 0 ? conjugate(value) : value) * pass.scale;
  }
  if (places_reals != 0) real_sink[pass.sink_offset + i] = value.x;
  else sink[pass.sink_offset + i] = value;
}
