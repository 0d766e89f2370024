#pragma once

// Refuses impossible audio options, naming each.

#include <algorithm>
#include <cmath>

#include "chirpvk/plan/audio/program.hpp"
#include "chirpvk/vk/error.hpp"

namespace chirpvk::detail {

inline constexpr std::size_t max_frame_length = std::size_t{1} << 20;
inline constexpr std::size_t max_mels = 8192;

inline void check_range(const char* name, std::size_t value, std::size_t least, std::size_t most) {
  require(least <= value && value <= most, name, " must be from ", least, " to ", most, ", but is ", value);
}

inline void check_finite(const char* name, double value) {
  require(std::isfinite(value), name, " must be finite, but is ", value);
}

inline void check_not_negative(const char* name, double value) {
  require(std::isfinite(value) && value >= 0, name, " must be finite and not negative, but is ", value);
}

inline void check(const frame_options& options, bool keeps_phase) {
  check_range("n_fft", options.n_fft, 1, max_frame_length);
  const std::size_t length = window_length(options);
  require(length >= 1 && length <= options.n_fft, "win_length must be from 1 to n_fft (", options.n_fft, "), but is ",
          length);
  require(options.window_values.empty() || options.window_values.size() == length,
          "window_values must have win_length (", length, ") values, but has ", options.window_values.size());
  for (const float value : options.window_values) check_finite("each of window_values", value);
  check_range("hop", hop_length(options), 1, max_frame_length);
  check_range("frame_multiple", options.frame_multiple, 1, max_frame_length);
  check_range("min_samples", options.min_samples, 0, std::size_t{1} << 30);
  check_finite("gain", options.gain);
  check_finite("preemphasis", options.preemphasis);
  check_finite("frame_preemphasis", options.frame_preemphasis);
  const bool reads_past_window = keeps_phase && options.centered_window && length < options.n_fft;
  require(!reads_past_window || (!options.remove_mean && options.frame_preemphasis == 0),
          "with complex output and a short window, remove_mean and frame_preemphasis need centered_window off");
}

inline void check(const bank_options& options, std::size_t sample_rate, std::size_t n_fft) {
  require(sample_rate > 0, "sample_rate must be given");
  check_range("mels", options.mels, 1, max_mels);
  if (!options.matrix.empty()) {
    require(options.matrix.size() == options.mels * (n_fft / 2 + 1),
            "the bank's matrix must have mels x (n_fft / 2 + 1) = ", options.mels, " x ", n_fft / 2 + 1,
            " weights, but has ", options.matrix.size());
    for (const float weight : options.matrix) check_finite("each weight of the bank's matrix", weight);
    return;
  }
  require(n_fft >= 2, "n_fft must be at least 2 for a mel bank, but is ", n_fft);
  check_not_negative("fmin", options.fmin);
  check_finite("fmax", options.fmax);
  const double nyquist = static_cast<double>(sample_rate) / 2;
  const double top = top_frequency(options, sample_rate);
  require(top <= nyquist, "fmax must be at most Nyquist (", nyquist, " Hz), but is ", top);
  require(options.fmin < top, "fmin must be below fmax (", top, " Hz), but is ", options.fmin);
}

inline void check(const log_options& options) {
  check_not_negative("the log's floor", options.floor);
  check_not_negative("the log's offset", options.offset);
}

inline void check(const clip_options& options) {
  if (options.range) check_not_negative("range (top_db)", *options.range);
  check_finite("add", options.add);
  check_finite("multiply", options.multiply);
  require(options.normalize == normalization::none || (!options.range && !options.relative_to_peak),
          "normalize cannot be combined with range or relative_to_peak");
}

}  // namespace chirpvk::detail
