// The store of the fused STFT: straight to the output, or to shared memory for the filter bank.
const bool store_uses_scalars = bank_step > 0;
const uint level_pitch = bins | 1;

real bin_level(uint frame, uint bin) { return scalars[min(frame, tile_transforms - 1) * level_pitch + bin]; }
#include "../audio/levels.glsl"

Layout sink_layout(uint frame) {
  if (bank_step > 0) return Layout((frame - tile.first) * level_pitch, 1);
  return frame_major != 0 ? Layout(sink_start() + frame * bins, 1) : Layout(sink_start() + frame, pass.columns);
}

void store(Point at, complex value) {
  if (bank_step > 0) scalars[at.address] = magnitude_power(value);
  else write_bin(at.address, value);
}

void apply_bank() {
  const uint lanes = (tile_transforms + bank_frames - 1) / bank_frames;
  barrier();
  [[dont_unroll]] for (uint job = gl_LocalInvocationID.x; job < bands * lanes; job += threads) {
    uvec2 at = band_and_frame(job, bands, lanes);
    write_band(at.x, tile.first, at.y, lanes, tile.last + 1);
  }
}

// Zeroes the tile's frames that lie past the clip's end.
void write_padding() {
  if (tile.first + tile.last < clip.frames) return;
  [[dont_unroll]] for (uint job = gl_LocalInvocationID.x; job < bands * tile_transforms; job += threads) {
    uvec2 at = band_and_frame(job, bands, tile_transforms);
    if (at.y <= tile.last && tile.first + at.y >= clip.frames) write_zero(address_of(at.x, tile.first + at.y));
  }
}
