#version 460
#extension GL_GOOGLE_include_directive : require
// Overlap-save in one dispatch: FFT, product and inverse FFT of each block. A real signal's blocks go two at a time, as
// the parts of a complex one. Both are of one item, so items never touch each other.
#pragma variant convolve_blocks_double DOUBLE
#define FUSED
#include "convolve/prelude.glsl"
#include "core/prelude.glsl"

const bool load_uses_scalars = false, store_uses_scalars = false;

// The core's items are the transforms of all signals, one signal after another. Its addresses are positions in one.
uint signal_of(uint item) { return item / pass.transforms; }
uint first_output(uint item) { return item % pass.transforms * pass.hop * (is_real != 0 ? 2 : 1); }

#define SPECTRA taps
#define SPECTRUM_START(item) (pass.kernel_offset + signal_of(item) * pass.kernel_distance)

Layout source_layout(uint item) { return Layout(first_output(item) + pass.origin_x, 1); }

Layout sink_layout(uint item) { return Layout(first_output(item), 1); }

complex load(Point at) {
  uint start = pass.source_offset + signal_of(at.item) * pass.source_distance;
  if (is_whole != 0) return source[start + at.address];
  uint first = wrapped(at.address, pass.signal_x), second = wrapped(at.address + pass.hop, pass.signal_x);
  complex value = complex(0);
  if (first < pass.signal_x) value = read_value(start + first);
  if (is_real != 0 && second < pass.signal_x) value.y = real_source[start + second];
  return value;
}

// The core has swapped the parts, to make its second transform an inverse one.
void store(Point at, complex value) {
  uint address = pass.sink_offset + signal_of(at.item) * pass.sink_distance + at.address;
  if (is_whole == 0 && at.address >= pass.output_x) return;
  if (is_real == 0) {
    sink[address] = value.yx;
  } else {
    real_sink[address] = value.y;
    if (at.address + pass.hop < pass.output_x) real_sink[address + pass.hop] = value.x;
  }
}

#include "core/fft.glsl"

void main() {
  find_tile();
  TRANSFORM_TILE();
}
