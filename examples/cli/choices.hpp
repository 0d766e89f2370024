#pragma once

// The words that flags accept.

#include <chirpvk/audio/mel_options.hpp>
#include <chirpvk/convolve/mode.hpp>
#include <chirpvk/fft/norm.hpp>
#include <chirpvk/image/filters.hpp>

#include <map>
#include <string>

namespace cli {

inline const std::map<std::string, chirpvk::norm> norms{{"backward", chirpvk::norm::backward},
                                                        {"ortho", chirpvk::norm::ortho},
                                                        {"forward", chirpvk::norm::forward},
                                                        {"none", chirpvk::norm::none}};

inline const std::map<std::string, chirpvk::convolution_mode> modes{{"full", chirpvk::convolution_mode::full},
                                                                    {"same", chirpvk::convolution_mode::same},
                                                                    {"valid", chirpvk::convolution_mode::valid}};

inline const std::map<std::string, chirpvk::window> windows{
    {"hann", chirpvk::window::hann},         {"hamming", chirpvk::window::hamming},
    {"blackman", chirpvk::window::blackman}, {"bartlett", chirpvk::window::bartlett},
    {"povey", chirpvk::window::povey},       {"rectangular", chirpvk::window::rectangular}};

inline const std::map<std::string, chirpvk::padding> paddings{{"zeros", chirpvk::padding::zeros},
                                                              {"reflect", chirpvk::padding::reflect},
                                                              {"kaldi", chirpvk::padding::kaldi},
                                                              {"none", chirpvk::padding::none}};

inline const std::map<std::string, chirpvk::gradient> gradients{
    {"x", chirpvk::gradient::x}, {"y", chirpvk::gradient::y}, {"magnitude", chirpvk::gradient::magnitude}};

inline const std::map<std::string, chirpvk::border_mode> borders{{"reflect101", chirpvk::border_mode::reflect101},
                                                                 {"reflect", chirpvk::border_mode::reflect},
                                                                 {"replicate", chirpvk::border_mode::replicate},
                                                                 {"wrap", chirpvk::border_mode::wrap},
                                                                 {"constant", chirpvk::border_mode::constant}};

inline const std::map<std::string, chirpvk::alpha_mode> alphas{{"filtered", chirpvk::alpha_mode::filtered},
                                                               {"straight", chirpvk::alpha_mode::straight},
                                                               {"kept", chirpvk::alpha_mode::kept}};

struct preset {
  chirpvk::mel_options (*make)(const chirpvk::preset_options&);
  bool only_16_khz = false;
  bool resamples_sound = false;  ///< To 16 kHz, unless --rate says otherwise.
  bool hops_half_a_window = false;
};

inline const std::map<std::string, preset> presets{
    {"librosa", {chirpvk::mel_options::librosa}},
    {"torchaudio", {.make = chirpvk::mel_options::torchaudio, .hops_half_a_window = true}},
    {"whisper",
     {[](const chirpvk::preset_options& given) {
        return chirpvk::mel_options::whisper({given.sample_rate, given.mels.value_or(80)});
      },
      true, true}},
    {"kaldi", {chirpvk::mel_options::kaldi, false, true}},
    {"nemo", {chirpvk::mel_options::nemo, true, true}},
    {"parakeet", {chirpvk::mel_options::parakeet, true, true}}};

}  // namespace cli
