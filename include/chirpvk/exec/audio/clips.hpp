#pragma once

// A batch of clips: where each lies, and how many frames it has.

#include <vector>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/plan/audio/framing.hpp"

namespace chirpvk {

/// How a call's samples divide into clips. By default they are one.
/// The output has a block for each clip, as long as the longest needs; frames past a clip's end are zero.
struct clip_batch {
  std::size_t count = 1;               ///< Clips of equal length that fill the input.
  std::vector<std::size_t> lengths{};  ///< Or the length of each. Unless it is empty, `count` is ignored.
  std::size_t stride = 0;              ///< With `lengths`: from one clip's start to the next. 0 if they touch.
};

namespace detail {

/// The valid frames of a clip that is long enough to be padded.
inline u64 checked_frames(const framing& frames, u64 samples, std::size_t number = 0) {
  const u64 padded = frames.padded_length(samples);
  require(padded >= frames.shortest_clip(), "with reflected padding a clip must have at least ", frames.shortest_clip(),
          " samples, but clip ", number, " has ", samples);
  return frames.valid_frames(padded);
}

class clip_list {
 public:
  /// Checks that the clips account for exactly `samples` samples.
  clip_list(const framing& frames, const clip_batch& clips, u64 samples) : count_(clips.count) {
    if (clips.lengths.empty()) {
      require(clips.stride == 0, "a clip_batch with a stride needs lengths");
      require(count_ == 0 ? samples == 0 : samples % count_ == 0, "the input must be ", count_,
              " clips of equal length, but has ", samples, " samples");
      if (count_ > 0) add(frames, 0, samples / count_);
      return;
    }
    count_ = clips.lengths.size();
    u64 start = 0;
    for (const u64 length : clips.lengths) {
      const u64 room = clips.stride > 0 ? clips.stride : length;
      require(length <= room, "a clip of ", length, " samples exceeds the stride of ", room);
      require(room <= samples - start, "the clips need more than the input's ", samples, " samples");
      add(frames, start, length);
      start += room;
    }
    require(start == samples, "the input must have the clips' ", start, " samples, but has ", samples);
  }

  /// A stretch of a stream.
  clip_list(u64 samples, u64 padded_length, u64 frames, std::int32_t first_sample)
      : count_(1), clips_{{0, samples, padded_length, frames}}, frames_(frames), first_sample_(first_sample) {}

  [[nodiscard]] u64 count() const { return count_; }
  /// In each clip's output.
  [[nodiscard]] u64 frames() const { return frames_; }
  [[nodiscard]] bool is_uniform() const { return clips_.size() <= 1; }

  [[nodiscard]] u64 start(u64 number) const { return is_uniform() ? number * clips_[0].samples : clips_[number].start; }
  /// From the first clip's start to the last one's end.
  [[nodiscard]] u64 samples() const { return start(count_ - 1) + clips_.back().samples; }

  /// The most samples from one clip's start to the next, with any appended zeros.
  [[nodiscard]] u64 longest() const {
    u64 most = 0;
    for (std::size_t i = 0; i < clips_.size(); ++i) {
      most = std::max({most, clips_[i].padded_length, i > 0 ? clips_[i].start - clips_[i - 1].start : 0});
    }
    return most;
  }

  /// Some of the clips, counted from the first one's start, with outputs as long as before.
  [[nodiscard]] clip_list part(u64 first, u64 count) const {
    clip_list some(0, 0, frames_, first_sample_);
    some.count_ = count;
    const auto begin = clips_.begin() + static_cast<std::ptrdiff_t>(is_uniform() ? 0 : first);
    some.clips_.assign(begin, begin + static_cast<std::ptrdiff_t>(is_uniform() ? 1 : count));
    for (clip& c : some.clips_) c.start -= begin->start;
    return some;
  }

  // The next two need clips that fit a binding.

  [[nodiscard]] clip_arguments arguments(u32 sample_bytes) const {
    const std::array<u32, 4> first = words(clips_.front());
    return {flag(!is_uniform()), first[1], first[2], first[3], first_sample_, flag(sample_bytes == 2)};
  }

  [[nodiscard]] std::vector<std::array<u32, 4>> table() const {
    std::vector<std::array<u32, 4>> entries(clips_.size());
    std::transform(clips_.begin(), clips_.end(), entries.begin(), words);
    return entries;
  }

 private:
  struct clip {
    u64 start;
    u64 samples;
    u64 padded_length;
    u64 valid_frames;
  };

  static std::array<u32, 4> words(const clip& c) {
    return {static_cast<u32>(c.start), static_cast<u32>(c.samples), static_cast<u32>(c.padded_length),
            static_cast<u32>(c.valid_frames)};
  }

  void add(const framing& frames, u64 start, u64 samples) {
    clips_.push_back({start, samples, frames.padded_length(samples), checked_frames(frames, samples, clips_.size())});
    frames_ = std::max(frames_, frames.output_frames(clips_.back().valid_frames));
    first_sample_ = frames.first_sample;
  }

  u64 count_;
  std::vector<clip> clips_;  ///< Just one if all are alike.
  u64 frames_ = 0;
  std::int32_t first_sample_ = 0;
};

}  // namespace detail
}  // namespace chirpvk
