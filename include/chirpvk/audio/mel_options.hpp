#pragma once

// A mel front end's options, and the presets that reproduce other libraries' front ends.

#include <bit>
#include <cstddef>
#include <optional>

#include "chirpvk/plan/audio/options.hpp"
#include "chirpvk/vk/error.hpp"

namespace chirpvk {

struct preset_options {
  std::size_t sample_rate = 0;        ///< Of the samples that the plan will get. Required.
  std::optional<std::size_t> mels{};  ///< By default the original's.
};

struct whisper_options {
  std::size_t sample_rate = 0;
  std::size_t mels = 80;    ///< 128 for the large-v3 and turbo models.
  bool pad_to_30s = false;  ///< Appends zeros to shorter clips. Longer ones are not cut.
};

/// The steps run in the order of the members. The defaults are those of librosa.feature.melspectrogram.
struct mel_options {
  std::size_t sample_rate = 0;  ///< Required.
  frame_options frames{};
  float power = 2;  ///< Of each bin's magnitude.
  bank_options bank{};
  log_options log{};
  clip_options clip{};
  std::size_t mfcc = 0;  ///< Above 0: so many coefficients of the orthonormal DCT-II over the bands.
  float lifter = 0;      ///< Above 0: coefficient k is multiplied by 1 + lifter / 2 * sin(pi (k + 1) / lifter).
  chirpvk::layout layout = chirpvk::layout::band_major;

  /// librosa.feature.melspectrogram. Its hop, unlike that of librosa.stft, does not follow the window.
  static mel_options librosa(const preset_options& given) {
    return {.sample_rate = given.sample_rate, .frames = {.hop = 512}, .bank = {.mels = given.mels.value_or(128)}};
  }

  /// librosa.feature.mfcc
  static mel_options librosa_mfcc(const preset_options& given) {
    mel_options options = librosa(given);
    options.log.scale = log_scale::decibels;
    options.clip.range = 80.0F;
    options.mfcc = 20;
    return options;
  }

  /// torchaudio.transforms.MelSpectrogram
  static mel_options torchaudio(const preset_options& given) {
    return {.sample_rate = given.sample_rate,
            .frames = {.n_fft = 400, .hop = 200, .pad = padding::reflect_once},
            .bank = {.mels = given.mels.value_or(128),
                     .scale = mel_scale::htk,
                     .equal_area = false,
                     .bins_reach_nyquist = true}};
  }

  /// whisper.log_mel_spectrogram, with the clamp taken for each clip.
  static mel_options whisper(const whisper_options& given) {
    require_16_khz("Whisper", given.sample_rate);
    return {.sample_rate = given.sample_rate,
            .frames = {.n_fft = 400,
                       .hop = 160,
                       .pad = padding::reflect_once,
                       .min_samples = given.pad_to_30s ? 30 * given.sample_rate : 0,
                       .last = last_frame::dropped},
            .bank = {.mels = given.mels},
            .log = {.scale = log_scale::log10},
            .clip = {.range = 8.0F, .add = 4, .multiply = 0.25F}};
  }

  /// Kaldi's compute-fbank-feats without dither: 25 ms every 10 ms at any rate, on samples scaled to +-32768.
  static mel_options kaldi(const preset_options& given) {
    detail::require(given.sample_rate >= 100 && given.sample_rate <= 10'000'000,
                    "the Kaldi preset needs a sample_rate from 100 to 10000000, but it is ", given.sample_rate);
    const std::size_t length = given.sample_rate / 40;
    return {.sample_rate = given.sample_rate,
            .frames = {.n_fft = std::bit_ceil(length),
                       .hop = given.sample_rate / 100,
                       .win_length = length,
                       .window = window::povey,
                       .periodic = false,
                       .centered_window = false,
                       .pad = padding::none,
                       .gain = 32768,
                       .remove_mean = true,
                       .frame_preemphasis = 0.97F},
            .bank = {.mels = given.mels.value_or(23), .fmin = 20, .scale = mel_scale::kaldi, .equal_area = false},
            .log = {.scale = log_scale::ln, .floor = 0x1p-23F},
            .layout = chirpvk::layout::frame_major};
  }

  /// NeMo 2's AudioToMelSpectrogramPreprocessor at inference.
  static mel_options nemo(const preset_options& given) {
    require_16_khz("NeMo", given.sample_rate);
    return {.sample_rate = given.sample_rate,
            .frames = {.n_fft = 512,
                       .hop = 160,
                       .win_length = 320,
                       .periodic = false,
                       .last = last_frame::zeroed,
                       .frame_multiple = 16,
                       .preemphasis = 0.97F},
            .bank = {.mels = given.mels.value_or(64)},
            .log = {.scale = log_scale::ln, .floor = 0, .offset = 0x1p-24F},
            .clip = {.normalize = normalization::mean_and_deviation}};
  }

  /// The ParakeetFeatureExtractor of transformers.
  static mel_options parakeet(const preset_options& given) {
    require_16_khz("Parakeet", given.sample_rate);
    mel_options options = nemo({given.sample_rate, given.mels.value_or(80)});
    options.frames.win_length = 400;
    options.frames.frame_multiple = 1;
    options.layout = chirpvk::layout::frame_major;
    return options;
  }

 private:
  static void require_16_khz(const char* preset, std::size_t sample_rate) {
    detail::require(sample_rate == 16000, "the ", preset, " preset needs a sample_rate of 16000, but it is ",
                    sample_rate);
  }
};

}  // namespace chirpvk
