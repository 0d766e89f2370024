#pragma once

#include "chirpvk/plan/audio/options.hpp"

namespace chirpvk {

enum class stft_output {
  complex,
  magnitude,
  power,
  decibels,  ///< 10 log10(max(power, floor))
};

/// The defaults are those of librosa.stft.
struct stft_options {
  frame_options frames{};
  stft_output output = stft_output::complex;
  float floor = 1e-10F;
  clip_options clip{};  ///< For real output.
  chirpvk::layout layout = chirpvk::layout::band_major;
};

}  // namespace chirpvk
