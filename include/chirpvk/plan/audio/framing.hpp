#pragma once

// Where a clip's frames lie, and how many there are.

#include <cstdint>

#include "chirpvk/plan/audio/options.hpp"
#include "chirpvk/plan/numbers.hpp"

namespace chirpvk::detail {

inline std::size_t window_length(const frame_options& options) {
  return options.win_length.value_or(options.window_values.empty() ? options.n_fft : options.window_values.size());
}

inline std::size_t hop_length(const frame_options& options) {
  return options.hop.value_or(std::max<std::size_t>(window_length(options) / 4, 1));
}

/// Made from checked options.
struct framing {
  /// Unless phase matters, a centred window moves to the start of its FFT, where the zeros after it cost nothing.
  framing(const frame_options& options, bool keeps_phase)
      : n_fft(static_cast<u32>(options.n_fft)),
        hop(static_cast<u32>(hop_length(options))),
        span(static_cast<u32>(window_length(options))),
        extent(options.centered_window ? n_fft : span),
        pad(options.pad),
        last(options.last),
        min_samples(options.min_samples),
        frame_multiple(options.frame_multiple) {
    if (pad != padding::none) first_sample = -static_cast<std::int32_t>(extent / 2);
    if (pad == padding::kaldi) first_sample += static_cast<std::int32_t>(hop / 2);
    if (keeps_phase) {
      window_start = (extent - span) / 2;
      span = extent;
    } else {
      first_sample += static_cast<std::int32_t>((extent - span) / 2);
    }
  }

  [[nodiscard]] u32 bins() const { return n_fft / 2 + 1; }
  [[nodiscard]] u64 padded_length(u64 samples) const { return std::max(samples, min_samples); }

  /// Shorter clips cannot be padded.
  [[nodiscard]] u64 shortest_clip() const {
    return pad == padding::reflect_once ? extent / 2 + 1 : pad == padding::reflect ? 1 : 0;
  }

  /// The frames that hold sound, for a length that includes any appended zeros.
  [[nodiscard]] u64 valid_frames(u64 length) const {
    const u64 reach = pad == padding::none ? length : length + u64{extent} / 2 * 2;
    const u64 all = pad == padding::kaldi ? (length + hop / 2) / hop : reach < extent ? 0 : 1 + (reach - extent) / hop;
    return last == last_frame::kept || all == 0 ? all : all - 1;
  }

  /// With the frames of zeros that follow them.
  [[nodiscard]] u64 output_frames(u64 valid) const {
    return round_up(valid + (last == last_frame::zeroed ? 1 : 0), frame_multiple);
  }

  /// The shortest clip that has so many frames, or for Kaldi's padding the one of whole hops.
  [[nodiscard]] u64 samples_for(u64 frames) const {
    if (frames == 0) return 0;
    const u64 all = last == last_frame::kept ? frames : frames + 1;
    return pad == padding::kaldi ? all * hop : (all - 1) * hop + (pad == padding::none ? extent : extent % 2);
  }

  u32 n_fft;
  u32 hop;
  u32 span;    ///< Samples that a frame reads.
  u32 extent;  ///< Samples that a frame is counted to cover.
  u32 window_start = 0;
  std::int32_t first_sample = 0;
  padding pad;
  last_frame last;
  u64 min_samples;
  u64 frame_multiple;
};

}  // namespace chirpvk::detail
