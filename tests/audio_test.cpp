// Seeded random options, batches and sample types against the plain model.
#include "support/audio.hpp"

namespace audio_test {

using namespace testing_support;
using chirpvk::log_scale;
using chirpvk::stft_output;

/// Mostly small, sometimes prime, and now and then too large for a workgroup.
std::size_t random_n_fft(dice& dice, std::uint64_t seed) {
  if (seed % 8 == 7) return dice.pick({20000U, 32768U});
  return dice.one_in(4) ? dice.between(16, 130) : dice.pick({16U, 25U, 63U, 64U, 100U, 256U, 400U, 441U, 512U});
}

chirpvk::clip_options random_clip_steps(dice& dice) {
  chirpvk::clip_options clip;
  const std::size_t kind = dice.between(0, 5);
  if (kind == 0 || kind == 1) clip.range = 3.0F;
  clip.relative_to_peak = kind == 1;
  if (kind == 2) clip.normalize = chirpvk::normalization::mean;
  if (kind == 3) clip.normalize = chirpvk::normalization::mean_and_deviation;
  if (kind < 4 && dice.one_in(2)) std::tie(clip.add, clip.multiply) = std::pair(4.0F, 0.25F);
  return clip;
}

/// Runs a random batch, recorded and from the host, and compares each clip with `model`.
template <class Value, class Model>
void check_batch(const chirpvk::context& ctx, dice& dice, const chirpvk::audio_plan& plan,
                 const chirpvk::frame_options& frames, chirpvk::layout layout, double tolerance, Model model) {
  SCOPED_TRACE(plan.describe());
  std::vector<std::size_t> lengths(dice.between(1, 4));
  const std::size_t shortest = frames.n_fft + 6 * plan.hop();
  const std::size_t longest = shortest + (frames.n_fft > 1000 ? 3 : 150) * plan.hop();
  for (std::size_t& length : lengths) length = dice.between(shortest, longest);
  chirpvk::clip_batch clips{.lengths = lengths, .stride = dice.one_in(2) ? longest + 1 : 0};
  if (dice.one_in(3)) {
    std::ranges::fill(lengths, lengths[0]);
    clips = {.count = lengths.size()};
  }
  const std::size_t total = clips.stride > 0 ? clips.stride * lengths.size()
                                             : std::accumulate(lengths.begin(), lengths.end(), std::size_t{0});
  std::vector<float> samples = oracle::noise<float>(total, 5);
  const std::vector<std::int16_t> integers = to_int16(samples);

  const std::vector<Value> out = run_guarded<Value>(ctx, plan, samples, clips);
  std::vector<Value> from_host(out.size());
  plan(integers, from_host, clips);
  EXPECT_TRUE(from_host == out);
  EXPECT_TRUE(run_guarded<Value>(ctx, plan, integers, clips) == out);

  const std::size_t count = plan.frames(*std::ranges::max_element(lengths));
  for (std::size_t clip = 0, start = 0; clip < lengths.size(); start += std::max(clips.stride, lengths[clip++])) {
    const oracle::frames rows = model(std::span(samples).subspan(start, lengths[clip]));
    ASSERT_EQ(plan.valid_frames(lengths[clip]), rows.size());
    const std::vector<oracle::complex> expected = oracle::flatten(rows, plan.width(), count, layout);
    EXPECT_LE(largest_gap(std::span(out).subspan(clip * expected.size(), expected.size()), expected),
              tolerance * std::max(peak_of(expected), 1.0))
        << "clip " << clip;
  }
}

void check_random_stft(const chirpvk::context& ctx, std::uint64_t seed) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  dice dice(seed);
  chirpvk::stft_options options{.frames = random_frames(dice, random_n_fft(dice, seed)),
                                .output = static_cast<stft_output>(seed % 4),
                                .layout = static_cast<chirpvk::layout>(dice.between(0, 1))};
  // A floor well above the rounding noise, which a logarithm would magnify without bound.
  options.floor = 1e-4F * static_cast<float>(options.frames.n_fft) * options.frames.gain * options.frames.gain;
  if (options.output == stft_output::decibels) options.clip = random_clip_steps(dice);
  if (options.output == stft_output::complex && (options.frames.remove_mean || options.frames.frame_preemphasis != 0)) {
    options.frames.centered_window = false;
  }
  if (options.clip.normalize == chirpvk::normalization::mean_and_deviation)
    options.clip.normalize = chirpvk::normalization::mean;
  const chirpvk::stft_plan<float> plan(ctx, options);
  const auto model = [&](std::span<const float> clip) { return oracle::stft(options, clip); };
  if (options.output == stft_output::complex)
    return check_batch<complex>(ctx, dice, plan, options.frames, options.layout, 2e-6, model);
  check_batch<float>(ctx, dice, plan, options.frames, options.layout,
                     options.output == stft_output::decibels ? 1e-4 : 2e-6, model);
}

void check_random_mel(const chirpvk::context& ctx, std::uint64_t seed) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  dice dice(1000 + seed);
  chirpvk::mel_options options{.sample_rate = dice.pick({8000U, 11025U, 16000U, 44100U}),
                               .frames = random_frames(dice, random_n_fft(dice, seed)),
                               .power = dice.pick({2.0F, 2.0F, 1.0F, 1.5F}),
                               .log = {.scale = static_cast<log_scale>(seed % 4), .offset = dice.pick({0.0F, 1e-3F})},
                               .layout = static_cast<chirpvk::layout>(dice.between(0, 1))};
  const std::size_t bins = options.frames.n_fft / 2 + 1;
  options.bank = {.mels = dice.between(1, std::min<std::size_t>(bins / 8 + 1, 80)),
                  .fmin = dice.pick({0.0, 20.0, 300.0}),
                  .fmax = dice.pick({0.0, -400.0, 3800.0}),
                  .scale = static_cast<chirpvk::mel_scale>(dice.between(0, 2)),
                  .equal_area = dice.one_in(2),
                  .bins_reach_nyquist = dice.one_in(3)};
  if (dice.one_in(5)) {
    options.bank.matrix = oracle::noise<float>(options.bank.mels * bins, 2);
    for (float& weight : options.bank.matrix) weight = std::max(weight, 0.0F);
  }
  if (options.log.scale != log_scale::none) {
    options.clip = random_clip_steps(dice);
    options.mfcc = dice.one_in(2) ? dice.between(1, options.bank.mels) : 0;
    options.lifter = options.mfcc > 0 && dice.one_in(2) ? 22 : 0;
  }
  check_batch<float>(ctx, dice, chirpvk::mel_plan<float>(ctx, options), options.frames, options.layout,
                     options.log.scale == log_scale::none ? 1e-5 : 1e-4,
                     [&](std::span<const float> clip) { return oracle::mel(options, clip); });
}

/// The spectra are noise, so no clip has them, and every part of the formula counts.
void check_random_inverse(const chirpvk::context& ctx, std::uint64_t seed) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  dice dice(2000 + seed);
  const chirpvk::frame_options drawn = random_frames(dice, random_n_fft(dice, seed));
  const chirpvk::stft_options options{
      .frames = {.n_fft = drawn.n_fft,
                 .hop = drawn.hop,
                 .win_length = drawn.win_length,
                 .window = dice.pick({chirpvk::window::hamming, chirpvk::window::rectangular}),
                 .centered_window = drawn.centered_window,
                 .pad = drawn.pad,
                 .gain = drawn.gain},
      .layout = static_cast<chirpvk::layout>(seed % 2)};
  const chirpvk::istft_plan<float> plan(ctx, options);
  const std::size_t bins = drawn.n_fft / 2 + 1;
  const std::size_t frames = dice.between(2, 20);
  const std::size_t clips = dice.between(1, 3);
  const std::size_t length = dice.between(plan.samples(frames) / 2 + 1, plan.samples(frames) + drawn.n_fft);
  std::vector<complex> spectra;
  std::vector<double> expected;
  for (std::size_t clip = 0; clip < clips; ++clip) {
    oracle::frames rows;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const std::vector<complex> row = oracle::noise<complex>(bins, 100 * clip + frame);
      rows.emplace_back(row.begin(), row.end());
    }
    for (const oracle::complex bin : oracle::flatten(rows, bins, frames, options.layout)) spectra.emplace_back(bin);
    for (const double sample : oracle::istft(options.frames, rows, length)) expected.push_back(sample);
  }
  guarded<complex> in(ctx, spectra);
  guarded<float> out(ctx, expected.size());
  run_on_garbage(ctx, 1 << 24, [&](auto& rec) { plan(rec, in.view(), out.view(), clips); });
  EXPECT_LE(largest_gap(out.download(), expected), 2e-6 * peak_of(expected));
}

class Audio : public device_test {
 protected:
  /// The two kinds of limits take different seeds.
  void for_seeds(std::uint64_t count, void (*check)(const chirpvk::context&, std::uint64_t)) {
    for (std::uint64_t seed = 0; seed < count; ++seed) check(ctx, seed + (spy::has_minimum_limits() ? 64 : 0));
  }
};

TEST_F(Audio, RandomStfts) { for_seeds(16, check_random_stft); }
TEST_F(Audio, RandomMels) { for_seeds(24, check_random_mel); }
TEST_F(Audio, RandomInverseStfts) { for_seeds(8, check_random_inverse); }

class AudioSweep : public device_test, public testing::WithParamInterface<std::uint64_t> {};

TEST_P(AudioSweep, MatchesTheModel) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  check_random_stft(ctx, GetParam());
  check_random_mel(ctx, GetParam());
  if (GetParam() % 3 == 0) check_random_inverse(ctx, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Sweep, AudioSweep, testing::Range<std::uint64_t>(128, 224));

}  // namespace audio_test
