#pragma once

// The commands, with their flags as given. Each writes its output and says so on standard output, or throws.

#include <optional>
#include <string>

#include "files.hpp"

namespace cli {

struct fft_flags {
  path input{};
  path output{};
  bool inverse = false;
  bool real = false;
  std::optional<std::size_t> length{};
  std::vector<int> axes{-1};
  std::string norm = "backward";
  // For dct only.
  bool is_cosine = false;
  int type = 2;
  bool sine = false;
};

struct convolve_flags {
  path input{};
  path kernel{};
  path output{};
  std::string mode = "full";
};

/// Exactly one filter is given.
struct filter_flags {
  path input{};
  path output{};
  std::vector<double> sigmas{};
  std::vector<double> size{};
  std::optional<std::string> kernel{};
  bool normalize = false;
  float bias = 0;
  std::optional<std::string> sobel{};
  bool edges = false;
  std::optional<double> unsharp{};
  std::optional<float> amount{};
  float threshold = 0;
  bool sharpen = false;
  bool emboss = false;
  std::string border = "reflect101";
  std::optional<std::string> alpha{};
  bool linear_light = false;
};

struct audio_flags {
  path input{};
  path output{};
  std::optional<std::size_t> n_fft{};
  std::optional<std::size_t> hop{};
  std::optional<std::size_t> win_length{};
  std::optional<std::string> window{};
  std::optional<std::string> pad{};
  // For mel only.
  std::string preset = "librosa";
  std::optional<std::size_t> mels{};
  std::optional<std::size_t> rate{};
  std::optional<double> fmin{};
  std::optional<double> fmax{};
  std::optional<std::size_t> mfcc{};
  std::optional<float> lifter{};
};

struct tune_flags {
  path file{};
  std::vector<std::vector<std::size_t>> shapes{};
  bool real = false;
  bool is_double = false;
  bool graphics = false;
};

void run_info(std::optional<std::size_t> length);
/// Also dct.
void run_fft(const fft_flags& flags);
void run_convolve(const convolve_flags& flags);
void run_filter(const filter_flags& flags);
void run_stft(const audio_flags& flags);
void run_mel(const audio_flags& flags);
void run_tune(const tune_flags& flags);

}  // namespace cli
