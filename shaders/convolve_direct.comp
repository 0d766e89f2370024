#version 460
#extension GL_GOOGLE_include_directive : require
// Sums the products themselves. A workgroup takes a few rows of the output. For each row of the kernel, the signal's
// rows pass through shared memory, and each invocation slides a window in its registers along them.
#pragma variant convolve_direct_double DOUBLE
#include "convolve/prelude.glsl"

const uint segment = row_lanes * direct_outputs, staged = segment + row_taps - 1, unrolled_taps = 8;
const uint width = is_real != 0 ? 1 : 2;
shared real scalars[direct_scalars];

uint row_start;
complex sums[direct_outputs];

void stage(uint i, complex value) {
  scalars[width * (row_start + i)] = value.x;
  if (is_real == 0) scalars[2 * (row_start + i) + 1] = value.y;
}

complex staged_value(uint i) {
  return complex(scalars[width * (row_start + i)], scalars[width * (row_start + i) + width - 1]);
}

// Taps are stored in the order of the convolution, so they run backwards along the window.
#define ADD_TAPS(first, count) \
  FOR(t, count) { \
    uint at = row_end - (first)-t; \
    complex tap = is_real != 0 ? complex(real_taps[at]) : taps[at]; \
    FOR(k, direct_outputs) { \
      complex value = staged_value(lane * direct_outputs + (first) + t + k); \
      sums[k] = is_real != 0 ? fma(value, tap, sums[k]) : multiply_add(value, tap, sums[k]); \
    } \
  }

void main() {
  uint lane = gl_LocalInvocationID.x % row_lanes, tile_row = gl_LocalInvocationID.x / row_lanes;
  uint segments = (pass.output_x + segment - 1) / segment, first = group() % segments * segment;
  uint number = group() / segments * (threads / row_lanes) + tile_row, row = min(number, pass.columns - 1);
  uvec3 place = coordinates(row, uvec3(pass.output_y, pass.output_z, 1));
  uint item = place.z;
  row_start = tile_row * staged;
  FOR(k, direct_outputs) sums[k] = complex(0);

  [[dont_unroll]] for (uint kernel_row = 0; kernel_row < pass.kernel_y * pass.kernel_z; ++kernel_row) {
    uint y = wrapped(place.x + pass.origin_y - kernel_row % pass.kernel_y, pass.signal_y);
    uint z = wrapped(place.y + pass.origin_z - kernel_row / pass.kernel_y, pass.signal_z);
    uint start = pass.source_offset + item * pass.source_distance + (z * pass.signal_y + y) * pass.signal_x;
    complex values[staging_rounds];
    FOR(round, staging_rounds) {
      uint x = wrapped(first + pass.origin_x - (row_taps - 1) + lane + round * row_lanes, pass.signal_x);
      values[round] = complex(0);
      if (x < pass.signal_x && y < pass.signal_y && z < pass.signal_z) values[round] = read_value(start + x);
    }
    barrier();
    FOR(round, staging_rounds)
      if (lane + round * row_lanes < staged) stage(lane + round * row_lanes, values[round]);
    barrier();
    uint row_end = pass.kernel_offset + item * pass.kernel_distance + kernel_row * row_taps + row_taps - 1;
    const uint whole_turns = row_taps / unrolled_taps * unrolled_taps;
    for (uint turn = 0; turn < whole_turns; turn += unrolled_taps) ADD_TAPS(turn, unrolled_taps)
    ADD_TAPS(whole_turns, row_taps % unrolled_taps)
  }

  // Back through shared memory, so that neighbours write neighbours.
  barrier();
  FOR(k, direct_outputs) stage(lane * direct_outputs + k, sums[k]);
  barrier();
  FOR(k, direct_outputs) {
    uint x = lane + k * row_lanes, address = pass.sink_offset + row * pass.output_x + first + x;
    if (number != row || first + x >= pass.output_x) return;
    if (is_real != 0) real_sink[address] = staged_value(x).x;
    else sink[address] = staged_value(x);
  }
}
