#pragma once

#include <cmath>
#include <vector>

#include "chirpvk/plan/audio/framing.hpp"

namespace chirpvk::detail {

/// Sample `n` of a window that falls back to its first value at `period`.
inline double window_value(window shape, u64 n, u64 period) {
  const double cosine = unit_root(n, period).real();
  switch (shape) {
    case window::hann: return 0.5 - 0.5 * cosine;
    case window::hamming: return 0.54 - 0.46 * cosine;
    case window::blackman: return 0.42 - 0.5 * cosine + 0.08 * unit_root(2 * n, period).real();
    case window::bartlett: return 1 - std::abs(2 * static_cast<double>(n) / static_cast<double>(period) - 1);
    case window::povey: return std::pow(0.5 - 0.5 * cosine, 0.85);
    default: return 1;
  }
}

/// The factor for each sample that a frame reads, gain included.
inline std::vector<float> window_table(const frame_options& options, const framing& frames) {
  const std::size_t length = window_length(options);
  std::vector<float> values(frames.span);
  for (std::size_t n = 0; n < length; ++n) {
    double value = 1;
    if (!options.window_values.empty()) {
      value = options.window_values[n];
    } else if (length > 1) {
      value = window_value(options.window, n, options.periodic ? length : length - 1);
    }
    values[frames.window_start + n] = static_cast<float>(value * options.gain);
  }
  return values;
}

}  // namespace chirpvk::detail
