#version 460
#extension GL_GOOGLE_include_directive : require
// Where no workgroup can transform a frame: from spectra in scratch to the output, an invocation a value.
#include "audio/prelude.glsl"
#include "audio/clip.glsl"

complex spectrum(uint frame, uint bin) { return source[source_start() + frame * bins + bin]; }

real magnitude_power(complex bin);
real bin_level(uint frame, uint bin) { return magnitude_power(spectrum(frame, bin)); }
#include "audio/levels.glsl"

void main() {
  find_clip();
  uint band = invocation() % bands, frame = invocation() / bands;
  if (frame >= pass.slice_frames) return;
  uint address = address_of(band, pass.first_frame + frame);
  if (pass.first_frame + frame >= clip.frames) write_zero(address);
  else if (bank_step > 0) write_band(band, pass.first_frame, frame, 0, pass.slice_frames);
  else write_bin(address, spectrum(frame, band));
}
