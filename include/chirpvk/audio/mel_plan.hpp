#pragma once

#include "chirpvk/audio/audio_plan.hpp"
#include "chirpvk/audio/mel_options.hpp"

namespace chirpvk {

namespace detail {

inline audio_problem checked_problem(const mel_options& options) {
  check(options.frames, false);
  require(std::isfinite(options.power) && options.power > 0, "power must be finite and above 0, but is ",
          options.power);
  check(options.bank, options.sample_rate, options.frames.n_fft);
  check(options.log);
  check(options.clip);
  require(options.mfcc <= options.bank.mels, "mfcc must be at most mels (", options.bank.mels, "), but is ",
          options.mfcc);
  require(options.mfcc == 0 || options.log.scale != log_scale::none, "mfcc needs a log scale");
  check_not_negative("lifter", options.lifter);
  require(options.lifter == 0 || options.mfcc > 0, "lifter needs mfcc");
  return {.frames = options.frames,
          .layout = options.layout,
          .exponent = options.power,
          .bank = make_bank(options.bank, options.sample_rate, static_cast<u32>(options.frames.n_fft)),
          .log = options.log,
          .clip = options.clip,
          .cepstra = static_cast<u32>(options.mfcc),
          .lifter = options.lifter};
}

}  // namespace detail

/// Mel spectrograms, filter bank features and MFCCs. See audio_plan for the calls.
template <class Real>
class mel_plan : public audio_plan {
  static_assert(std::is_same_v<Real, float>, "mel_plan supports float");

 public:
  /// Compiles pipelines and uploads tables. Blocks.
  mel_plan(const context& ctx, const mel_options& options) : audio_plan(ctx, detail::checked_problem(options)) {}

  using audio_plan::operator();

  /// On host memory, into a new vector. Blocks.
  template <detail::host_samples In>
  [[nodiscard]] std::vector<Real> operator()(const In& samples, const clip_batch& clips = {}) const {
    std::vector<Real> features(output_size(std::ranges::size(samples), clips));
    (*this)(samples, features, clips);
    return features;
  }

  /// The bands that no bin falls in, which are always silent: a sign of too many mels for n_fft.
  [[nodiscard]] std::vector<std::size_t> empty_bands() const {
    std::vector<std::size_t> empty;
    for (std::size_t m = 0; m < problem().bank.size(); ++m) {
      if (problem().bank[m].weights.empty()) empty.push_back(m);
    }
    return empty;
  }

  /// Where each band peaks, in Hz.
  [[nodiscard]] std::vector<double> band_frequencies() const {
    std::vector<double> peaks;
    for (const detail::band& band : problem().bank) peaks.push_back(band.peak_hz);
    return peaks;
  }

  /// A row of n_fft / 2 + 1 weights for each band.
  [[nodiscard]] std::vector<Real> filter_bank() const {
    const std::size_t bins = problem().frames.n_fft / 2 + 1;
    std::vector<Real> matrix(problem().bank.size() * bins);
    for (std::size_t m = 0; m < problem().bank.size(); ++m) {
      const detail::band& band = problem().bank[m];
      std::copy(band.weights.begin(), band.weights.end(), &matrix[m * bins + band.first_bin]);
    }
    return matrix;
  }
};

}  // namespace chirpvk
