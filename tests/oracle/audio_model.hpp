#pragma once

// The audio front end written out plainly in double precision. It shares only the option types with the library.

#include <chirpvk/audio/mel_options.hpp>
#include <chirpvk/audio/stft_options.hpp>

#include "oracle/transforms.hpp"

namespace oracle {

/// A clip's valid frames, each a row.
using frames = std::vector<std::vector<complex>>;

frames stft(const chirpvk::stft_options& options, std::span<const float> clip);
frames mel(const chirpvk::mel_options& options, std::span<const float> clip);
std::vector<double> istft(const chirpvk::frame_options& options, const frames& spectra, std::size_t length);

/// With frames of zeros appended up to `count`.
std::vector<complex> flatten(const frames& rows, std::size_t width, std::size_t count, chirpvk::layout layout);

}  // namespace oracle
