// From a frame's bins to its output values. The includer defines bin_level(frame, bin), which gives the
// magnitude_power of a bin.
layout(binding = 2) readonly buffer Bands { uvec4 band_headers[]; };  // First bin, first pair of weights, their end.

real magnitude_power(complex bin) {
  real power = fma(bin.x, bin.x, bin.y * bin.y);
  return exponent == 2 ? power : exponent == 1 ? sqrt(power) : power == 0 ? 0 : pow(power, exponent / 2);
}

void write_level(uint address, real level) {
  real_sink[address] = log_factor != 0 ? log_factor * log2(max_or_nan(level + log_offset, log_floor)) : level;
}

void write_bin(uint address, complex value) {
  if (exponent != 0) write_level(address, magnitude_power(value));
  else sink[address] = value;
}

// For frames past the clip's end.
void write_zero(uint address) {
  if (exponent != 0) real_sink[address] = 0;
  else sink[address] = complex(0);
}

uint address_of(uint band, uint frame) { return sink_start() + cell(band, frame, bands, pass.columns); }

// Sums one band for bank_frames frames, `step` apart, which share the loads of the weights. Frames count from `origin`,
// and those from `end` on are not written.
void write_band(uint band, uint origin, uint frame, uint step, uint end) {
  uvec4 header = band_headers[band_table + band];
  real sums[bank_frames];
  FOR(i, bank_frames) sums[i] = 0;
  [[dont_unroll]] for (uint pair = header.y, bin = header.x; pair < header.z; pair += bank_step, bin += 2 * bank_step) {
    FOR(j, bank_step) {
      vec2 weights = tables[pair + j];
      FOR(side, 2)
        FOR(i, bank_frames) {
          uint at = bin + (2 * j + side);
          sums[i] =
              fma(weights[side], bin_level(frame + i * step, bank_overruns != 0 ? min(at, bins - 1) : at), sums[i]);
        }
    }
  }
  uint address = address_of(band, origin + frame);
  FOR(i, bank_frames)
    if (frame + i * step < end) write_level(address + cell(0, i * step, bands, 0), sums[i]);
}
