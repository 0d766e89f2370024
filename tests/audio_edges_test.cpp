// Short, silent, spoilt and huge clips.
#include "support/audio.hpp"

namespace audio_edges_test {

using namespace testing_support;
using chirpvk::mel_options;
using mel_plan = chirpvk::mel_plan<float>;

class AudioEdges : public device_test {
 protected:
  void expect_model(const mel_plan& plan, const mel_options& options, const std::vector<float>& clip,
                    double tolerance) {
    const auto expected =
        oracle::flatten(oracle::mel(options, clip), plan.width(), plan.frames(clip.size()), options.layout);
    EXPECT_LE(largest_gap(run_guarded<float>(ctx, plan, clip), expected), tolerance) << clip.size() << " samples";
  }
};

TEST_F(AudioEdges, WhisperOnShortAndSilentClips) {
  mel_options options = mel_options::whisper({.sample_rate = 16000});
  const mel_plan whisper(ctx, options);
  for (const std::size_t length : {0U, 1U, 200U}) {
    expect_invalid({"at least 201", "has " + std::to_string(length)},
                   [&] { static_cast<void>(whisper(std::vector<float>(length))); });
  }
  EXPECT_EQ(whisper.frames(201), 1U);
  expect_model(whisper, options, oracle::noise<float>(201, 1), 2e-4);
  EXPECT_LE(largest_gap(whisper(std::vector<float>(1600)), std::vector(800, -1.5)), 1e-6);

  options = mel_options::whisper({.sample_rate = 16000, .pad_to_30s = true});
  const mel_plan padded(ctx, options);
  EXPECT_EQ(padded.frames(0), 3000U);
  EXPECT_EQ(padded.frames(496000), 3100U);
  for (const std::size_t length : {0U, 1U, 200U}) expect_model(padded, options, oracle::noise<float>(length, 1), 2e-4);
}

TEST_F(AudioEdges, KaldiOnShortAndSilentClips) {
  mel_options options = mel_options::kaldi({.sample_rate = 16000});
  const mel_plan fbank(ctx, options);
  for (const std::size_t length : {0U, 1U, 200U, 201U, 399U}) EXPECT_TRUE(fbank(std::vector<float>(length)).empty());
  EXPECT_LE(largest_gap(fbank(std::vector<float>(400)), std::vector(23, -15.942385)), 1e-5);

  options.frames.pad = chirpvk::padding::kaldi;
  const mel_plan unsnipped(ctx, options);
  for (const std::size_t length : {0U, 1U, 80U, 200U, 201U})
    expect_model(unsnipped, options, oracle::noise<float>(length, 1), 2e-3);
}

TEST_F(AudioEdges, NemoOnShortClipsIsNeverNan) {
  const mel_options options = mel_options::nemo({.sample_rate = 16000});
  const mel_plan nemo(ctx, options);
  // None or one valid frame: no deviation to divide by.
  for (const std::size_t length : {0U, 1U, 200U, 201U}) {
    EXPECT_EQ(run_guarded<float>(ctx, nemo, oracle::noise<float>(length, 1)), std::vector<float>(std::size_t{64} * 16))
        << length;
  }
  EXPECT_EQ(nemo(std::vector<float>(16000)), std::vector<float>(std::size_t{64} * 112));
  EXPECT_EQ(nemo.valid_frames(2560), 16U);
  EXPECT_EQ(nemo.frames(2560), 32U);
  expect_model(nemo, options, oracle::noise<float>(2560, 1), 2e-3);
}

TEST_F(AudioEdges, LibrosasPaddingTakesAnyLength) {
  for (const auto pad : {chirpvk::padding::zeros, chirpvk::padding::reflect}) {
    const chirpvk::stft_options options{.frames = {.n_fft = 64, .pad = pad}};
    const chirpvk::stft_plan<float> stft(ctx, options);
    for (const std::size_t length : {0U, 1U, 2U, 5U, 32U, 33U}) {
      if (length == 0 && pad == chirpvk::padding::reflect) {
        expect_invalid({"at least 1"}, [&] { static_cast<void>(stft.frames(0)); });
        continue;
      }
      const std::vector<float> clip = oracle::noise<float>(length, 1);
      EXPECT_LE(largest_gap(run_guarded<complex>(ctx, stft, clip),
                            oracle::flatten(oracle::stft(options, clip), 33, 1 + length / 16, options.layout)),
                2e-5);
    }
  }
}

TEST_F(AudioEdges, MinSamplesEqualsPaddingByHand) {
  const mel_plan plan(
      ctx,
      {.sample_rate = 16000, .frames = {.n_fft = 16, .min_samples = 64, .preemphasis = 0.97F}, .bank = {.mels = 2}});
  std::vector<float> clip(30, 1);
  const std::vector<float> padded_by_plan = plan(clip);
  clip.resize(64);
  EXPECT_TRUE(padded_by_plan == plan(clip));
}

TEST_F(AudioEdges, TheSmallestFrames) {
  const std::vector<float> clip = oracle::noise<float>(3000, 1);
  for (const std::size_t n_fft : {1U, 2U, 3U}) {
    const chirpvk::stft_options options{.frames = {.n_fft = n_fft, .window = chirpvk::window::hamming}};
    const chirpvk::stft_plan<float> stft(ctx, options);
    EXPECT_LE(
        largest_gap(run_guarded<complex>(ctx, stft, clip),
                    oracle::flatten(oracle::stft(options, clip), stft.width(), stft.frames(3000), options.layout)),
        1e-6);
  }
}

TEST_F(AudioEdges, ClipsOfABatchDoNotAffectEachOther) {
  std::vector<float> batch = oracle::noise<float>(9000, 1);
  for (std::size_t i = 3000; i < 6000; ++i) batch[i] *= 1e-3F;
  batch[6100] = NAN;
  for (const mel_options& options :
       {mel_options::whisper({16000}), mel_options::librosa_mfcc({16000}), mel_options::parakeet({16000})}) {
    const mel_plan plan(ctx, options);
    const std::vector<float> together = plan(batch, {.count = 3});
    const std::size_t each = together.size() / 3;
    for (std::size_t clip = 0; clip < 2; ++clip) {
      EXPECT_EQ(largest_gap(std::span(together).subspan(clip * each, each),
                            plan(std::span(batch).subspan(3000 * clip, 3000))),
                0);
    }
    // A whole-clip step feeds the NaN to every valid value.
    EXPECT_EQ(std::ranges::count_if(std::span(together).last(each), [](float v) { return std::isnan(v); }),
              plan.valid_frames(3000) * plan.width());
  }
}

TEST_F(AudioEdges, ANanReachesExactlyTheFramesThatItFeeds) {
  std::vector<float> clip = oracle::noise<float>(1000, 1);
  clip[100] = NAN;
  const mel_options options{.sample_rate = 16000,
                            .frames = {.n_fft = 64, .hop = 16},
                            .bank = {.mels = 8},
                            .log = {chirpvk::log_scale::decibels}};
  const std::vector<float> levels = mel_plan(ctx, options)(clip);
  for (std::size_t i = 0; i < levels.size(); ++i) EXPECT_EQ(std::isnan(levels[i]), i % 63 >= 5 && i % 63 <= 8) << i;
}

TEST_F(AudioEdges, AMelPlanIsOneDispatch) {
  const mel_plan fbank(ctx, mel_options::kaldi({16000, 80}));
  const chirpvk::buffer<float> samples(ctx, std::vector<float>(32000));
  chirpvk::buffer<float> features(ctx, fbank.output_size(32000, {.count = 2}));
  spy::calls = {};
  ctx.run([&](auto& rec) { fbank(rec, samples, features, {.count = 2}); });
  EXPECT_EQ(spy::calls.dispatches, 1);
}

TEST_F(AudioEdges, EmptyBandsAreReported) {
  const mel_plan plan(ctx, mel_options::torchaudio({16000}));
  EXPECT_EQ(plan.empty_bands(), (std::vector<std::size_t>{0, 3, 6, 13}));
  EXPECT_NEAR(plan.band_frequencies().back(), 7831.7, 0.1);
}

TEST_F(AudioEdges, AUsersMatrixCanWeighTheNyquistBin) {
  const mel_plan plan(ctx,
                      {.sample_rate = 8,
                       .frames = {.n_fft = 8, .window = chirpvk::window::rectangular, .pad = chirpvk::padding::none},
                       .bank = {.mels = 3, .matrix = {0, 0, 0, 0, 1, 1, 1, 1, 1, -1, 0, 0, 0, 0, 0}}});
  EXPECT_EQ(plan(std::vector<float>{1, -1, 1, -1, 1, -1, 1, -1}), (std::vector<float>{64, -64, 0}));
}

TEST_F(AudioEdges, ManyClipsSplitAcrossDispatchesAndBindings) {
  // More clips than a grid has rows, and more samples than the smallest binding.
  const mel_options options{.sample_rate = 16000,
                            .frames = {.n_fft = 16, .hop = 400},
                            .bank = {.mels = 2},
                            .clip = {.relative_to_peak = true}};
  const mel_plan plan(ctx, options);
  chirpvk::clip_batch clips{.lengths = std::vector<std::size_t>(70000, 390), .stride = 490};
  clips.lengths.back() = 480;
  const std::vector<float> samples = oracle::noise<float>(std::size_t{70000} * 490, 1);
  const std::vector<float> features = run_guarded<float>(ctx, plan, samples, clips);
  EXPECT_TRUE(plan(samples, clips) == features);
  for (const std::size_t clip : {0U, 34999U, 35000U, 65536U, 69999U}) {
    const auto expected = oracle::flatten(
        oracle::mel(options, std::span(samples).subspan(clip * 490, clips.lengths[clip])), 2, 2, options.layout);
    EXPECT_LE(largest_gap(std::span(features).subspan(4 * clip, 4), expected), 1e-7) << clip;
  }
}

TEST_F(AudioEdges, ALongClipOfLongFramesPassesThroughScratchInSlices) {
  for (const auto layout : {chirpvk::layout::band_major, chirpvk::layout::frame_major}) {
    const chirpvk::stft_options options{.frames = {.n_fft = 65536, .hop = 16384}, .layout = layout};
    const chirpvk::stft_plan<float> stft(ctx, options);
    const chirpvk::istft_plan<float> inverse(ctx, options);
    const std::vector<float> clip = oracle::noise<float>(std::size_t{16384} * 360, 1);
    const std::vector<complex> spectra = run_guarded<complex>(ctx, stft, clip);
    EXPECT_LE(oracle::relative_error(spectra, oracle::flatten(oracle::stft(options, clip), 32769, 361, layout)), 6e-7);
    ASSERT_EQ(inverse.samples(361), clip.size());
    std::vector<float> back(clip.size());
    inverse(spectra, back);
    EXPECT_LE(largest_gap(back, clip), 2e-6);
  }
}

}  // namespace audio_edges_test
