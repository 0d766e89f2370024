#pragma once

#include <mpg123.h>
#include <soxr.h>
#include <sndfile.hh>

#include <memory>
#include <span>
#include <vector>

#include "npy.hpp"

namespace cli {

/// Any file that libsndfile opens, as samples between -1 and 1.
class sound_file {
 public:
  explicit sound_file(const path& file);

  [[nodiscard]] std::size_t rate() const { return static_cast<std::size_t>(handle_.samplerate()); }
  /// In each channel, as the header has it; 0 if it does not say.
  [[nodiscard]] std::size_t length() const { return length_; }

  /// The next samples, with the channels averaged. Empty at the end.
  std::vector<float> read_mixed();
  /// All that is left: (samples) for one channel, else (channel, samples).
  array read_channels();

 private:
  [[nodiscard]] std::size_t channels() const { return static_cast<std::size_t>(handle_.channels()); }
  void open_mp3();
  std::vector<float> read_block();

  path file_;

  SndfileHandle handle_;
  std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> mp3_{nullptr, mpg123_delete};
  std::size_t length_ = 0;
  sf_count_t frames_read_ = 0;
};

/// A .npy with sound along its last axis, at the scale of a sound file.
array read_samples(const path& file);

/// In floats, so that nothing clips. `channels` is (samples) or (channel, samples).
void write_wav(const path& file, const array& channels, std::size_t rate);

/// Changes the rate of one channel, a block at a time, at the quality that librosa uses.
class resampler {
 public:
  resampler(std::size_t from, std::size_t to);

  /// An empty block ends the sound, and brings out what is left.
  std::vector<float> operator()(std::span<const float> block);

 private:
  double ratio_;
  std::unique_ptr<soxr, decltype(&soxr_delete)> state_{nullptr, soxr_delete};
};

}  // namespace cli
