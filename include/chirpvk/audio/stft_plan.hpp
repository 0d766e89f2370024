#pragma once

#include "chirpvk/audio/audio_plan.hpp"
#include "chirpvk/audio/stft_options.hpp"

namespace chirpvk {

namespace detail {

inline audio_problem checked_problem(const stft_options& options) {
  const bool is_complex = options.output == stft_output::complex;
  const log_options log{options.output == stft_output::decibels ? log_scale::decibels : log_scale::none, options.floor};
  check(options.frames, is_complex);
  check(log);
  check(options.clip);
  require(!is_complex || !options.clip.any(), "the clip options need real output, but output is complex");
  const float exponent = options.output == stft_output::magnitude ? 1 : 2;
  return {.frames = options.frames,
          .layout = options.layout,
          .exponent = is_complex ? 0 : exponent,
          .log = log,
          .clip = options.clip};
}

}  // namespace detail

/// The short-time Fourier transform: n_fft / 2 + 1 unscaled bins a frame. See audio_plan for the calls.
template <class Real>
class stft_plan : public audio_plan {
  static_assert(std::is_same_v<Real, float>, "stft_plan supports float");

 public:
  /// Compiles pipelines and uploads tables. Blocks.
  stft_plan(const context& ctx, const stft_options& options) : audio_plan(ctx, detail::checked_problem(options)) {}
};

}  // namespace chirpvk
