#pragma once

// The outputs of librosa, torchaudio, Whisper, transformers and Kaldi, in the folder CHIRPVK_REFERENCE_DIR.

#include <cstdlib>

#include "npy.hpp"

namespace testing_support {

/// Empty if there is none.
inline cli::path reference_folder() {
  const char* folder = std::getenv("CHIRPVK_REFERENCE_DIR");
  return folder != nullptr ? folder : "";
}

inline std::vector<std::complex<float>> values_of(const cli::array& data) {
  std::vector<std::complex<float>> values(data.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = data.at(i);
  return values;
}

inline std::vector<std::complex<float>> reference(const std::string& name) {
  return values_of(cli::read_npy(reference_folder() / (name + ".npy")));
}

}  // namespace testing_support
