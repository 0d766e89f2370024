#pragma once

#include "oracle/audio_model.hpp"
#include "support/fixture.hpp"

namespace testing_support {

/// The largest distance between two arrays; infinite if their sizes differ, and NaN if a value is.
template <class Actual, class Expected>
double largest_gap(const Actual& actual, const Expected& expected) {
  if (actual.size() != expected.size()) return INFINITY;
  double gap = 0;
  for (std::size_t i = 0; i < actual.size() && !std::isnan(gap); ++i) {
    gap = std::max(std::abs(oracle::complex(actual[i]) - oracle::complex(expected[i])), gap);
  }
  return gap;
}

template <class Values>
double peak_of(const Values& values) {
  return largest_gap(values, std::vector<double>(values.size()));
}

/// Runs a plan on guarded buffers, with garbage in scratch.
template <class Value, class Sample>
std::vector<Value> run_guarded(const chirpvk::context& ctx, const chirpvk::audio_plan& plan,
                               const std::vector<Sample>& samples, const chirpvk::clip_batch& clips = {}) {
  guarded<Sample> in(ctx, samples);
  guarded<Value> out(ctx, plan.output_size(samples.size(), clips));
  run_on_garbage(ctx, 1 << 23, [&](auto& rec) { plan(rec, in.view(), out.view(), clips); });
  return out.download();
}

/// Every option of the framing, at random. `n_fft` is given.
inline chirpvk::frame_options random_frames(dice& dice, std::size_t n_fft) {
  using chirpvk::padding;
  chirpvk::frame_options frames{.n_fft = n_fft};
  if (dice.one_in(2)) frames.win_length = dice.between((n_fft + 1) / 2, n_fft);
  if (!dice.one_in(5)) frames.hop = dice.between(n_fft / 8 + 1, dice.one_in(4) ? 2 * n_fft : n_fft / 2 + 1);
  frames.window = static_cast<chirpvk::window>(dice.between(0, 5));
  frames.periodic = dice.one_in(2);
  if (dice.one_in(5)) frames.window_values = oracle::noise<float>(frames.win_length.value_or(n_fft), 1);
  frames.centered_window = !dice.one_in(3);
  frames.pad = dice.pick({padding::zeros, padding::reflect, padding::reflect_once, padding::kaldi, padding::none});
  frames.min_samples = dice.one_in(5) ? 3 * n_fft : 0;
  frames.last = static_cast<chirpvk::last_frame>(dice.between(0, 2));
  frames.frame_multiple = dice.one_in(4) ? dice.between(2, 16) : 1;
  frames.gain = dice.pick({1.0F, 0.3F, 32768.0F});
  frames.preemphasis = dice.one_in(3) ? 0.5F : 0;
  frames.remove_mean = dice.one_in(3);
  frames.frame_preemphasis = dice.one_in(3) ? 0.6F : 0;
  return frames;
}

/// Also rounds the floats to what the integers stand for.
inline std::vector<std::int16_t> to_int16(std::vector<float>& samples) {
  std::vector<std::int16_t> integers;
  for (float& sample : samples) {
    integers.push_back(static_cast<std::int16_t>(std::min(std::floor(sample * 32768), 32767.0F)));
    sample = static_cast<float>(integers.back()) / 32768;
  }
  return integers;
}

}  // namespace testing_support
