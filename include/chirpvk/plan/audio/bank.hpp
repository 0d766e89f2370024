#pragma once

// Filter banks, stored as each band's run of weights.

#include <cmath>
#include <vector>

#include "chirpvk/plan/audio/options.hpp"
#include "chirpvk/plan/numbers.hpp"

namespace chirpvk::detail {

struct band {
  u32 first_bin = 0;
  double peak_hz = 0;
  std::vector<float> weights{};  ///< The first and the last are not zero.

  /// Adds the next bin's weight.
  void append(u32 bin, float weight) {
    if (weight == 0) return;
    if (weights.empty()) first_bin = bin;
    weights.resize(bin - first_bin);
    weights.push_back(weight);
  }
};

inline double hz_to_mel(double hz, mel_scale scale) {
  if (scale != mel_scale::slaney) return 1127 * std::log1p(hz / 700);
  return hz < 1000 ? 3 * hz / 200 : 15 + 27 * std::log(hz / 1000) / std::log(6.4);
}

inline double mel_to_hz(double mel, mel_scale scale) {
  if (scale != mel_scale::slaney) return 700 * std::expm1(mel / 1127);
  return mel < 15 ? 200 * mel / 3 : 1000 * std::pow(6.4, (mel - 15) / 27);
}

inline double top_frequency(const bank_options& options, std::size_t sample_rate) {
  const double nyquist = static_cast<double>(options.bins_reach_nyquist ? sample_rate / 2 * 2 : sample_rate) / 2;
  return options.fmax > 0 ? options.fmax : nyquist + options.fmax;
}

inline std::vector<band> triangular_bank(const bank_options& options, std::size_t sample_rate, u32 n_fft) {
  // The outer edges are exact, so that rounding gives no weight to a bin that lies on one.
  std::vector<double> edges(options.mels + 2, options.fmin);
  edges.back() = top_frequency(options, sample_rate);
  const double low = hz_to_mel(edges.front(), options.scale);
  const double step = (hz_to_mel(edges.back(), options.scale) - low) / static_cast<double>(options.mels + 1);
  for (u32 i = 1; i <= options.mels; ++i) edges[i] = mel_to_hz(low + i * step, options.scale);

  const auto rate = static_cast<double>(options.bins_reach_nyquist ? sample_rate / 2 * 2 : sample_rate);
  const u32 period = options.bins_reach_nyquist ? n_fft / 2 * 2 : n_fft;
  const auto warp = [&](double hz) { return options.scale == mel_scale::kaldi ? hz_to_mel(hz, options.scale) : hz; };
  std::vector<band> bank(options.mels);
  for (std::size_t m = 0; m < options.mels; ++m) {
    const double left = warp(edges[m]);
    const double peak = warp(edges[m + 1]);
    const double right = warp(edges[m + 2]);
    bank[m].peak_hz = edges[m + 1];
    const double height = options.equal_area ? 2 / (edges[m + 2] - edges[m]) : 1;
    for (auto bin = static_cast<u32>(edges[m] * period / rate); bin <= n_fft / 2; ++bin) {
      const double at = warp(bin * rate / period);
      if (at >= right) break;
      const double rise = std::min((at - left) / (peak - left), (right - at) / (right - peak));
      bank[m].append(bin, static_cast<float>(height * std::max(rise, 0.0)));
    }
  }
  return bank;
}

inline std::vector<band> make_bank(const bank_options& options, std::size_t sample_rate, u32 n_fft) {
  if (options.matrix.empty()) return triangular_bank(options, sample_rate, n_fft);
  const u32 bins = n_fft / 2 + 1;
  std::vector<band> bank(options.mels);
  for (std::size_t i = 0; i < options.matrix.size(); ++i)
    bank[i / bins].append(static_cast<u32>(i % bins), options.matrix[i]);
  for (band& b : bank) {
    const auto peak = std::max_element(b.weights.begin(), b.weights.end()) - b.weights.begin();
    b.peak_hz = static_cast<double>(b.first_bin + peak) * static_cast<double>(sample_rate) / n_fft;
  }
  return bank;
}

}  // namespace chirpvk::detail
