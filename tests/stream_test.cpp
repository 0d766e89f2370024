#include "support/audio.hpp"

namespace stream_test {

using namespace testing_support;
using chirpvk::mel_options;

template <class Value, class Sample, class NextSize>
std::vector<Value> stream_all(chirpvk::audio_stream& stream, const std::vector<Sample>& clip, NextSize next_size) {
  std::vector<Value> all;
  const auto append = [&](const std::vector<Value>& block) { all.insert(all.end(), block.begin(), block.end()); };
  for (std::size_t at = 0, size = 0; at < clip.size(); at += size) {
    size = std::min<std::size_t>(next_size(), clip.size() - at);
    append(stream.push<Value>(std::span(clip).subspan(at, size)));
  }
  append(stream.flush<Value>());
  return all;
}

class Stream : public device_test {};

TEST_F(Stream, PresetsEqualOneShotForAnyChunks) {
  std::vector<float> clip = oracle::noise<float>(8030, 1);
  const std::vector<std::int16_t> integers = to_int16(clip);
  dice dice(1);
  for (const mel_options& options : {mel_options::whisper({16000}), mel_options::kaldi({16000}),
                                     mel_options::nemo({16000}), mel_options::librosa_mfcc({16000})}) {
    const chirpvk::mel_plan<float> plan(ctx, options);
    chirpvk::audio_stream stream(plan);
    const auto finished = [&](const std::vector<float>& frames) {
      return stream.needs_finish() ? stream.finish(frames) : frames;
    };
    const std::vector<float> expected = plan(clip);
    EXPECT_TRUE(finished(stream_all<float>(stream, clip, [] { return 2560U; })) == expected);
    EXPECT_TRUE(finished(stream_all<float>(stream, integers, [&] { return dice.between(0, 700); })) == expected);
    const std::vector<float> start(clip.begin(), clip.begin() + 700);
    EXPECT_TRUE(finished(stream_all<float>(stream, start, [] { return 1U; })) == plan(start));
  }
}

TEST_F(Stream, RandomFramingsEqualOneShot) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    dice dice(seed + (spy::has_minimum_limits() ? 100 : 0));
    chirpvk::stft_options options{.frames = random_frames(dice, seed == 0 ? 20000 : dice.pick({7U, 8U, 15U, 16U})),
                                  .layout = chirpvk::layout::frame_major};
    if (options.frames.remove_mean || options.frames.frame_preemphasis != 0) options.frames.centered_window = false;
    const chirpvk::stft_plan<float> plan(ctx, options);
    chirpvk::audio_stream stream(plan);
    const std::size_t n_fft = options.frames.n_fft;
    for (int round = 0; round < (seed == 0 ? 1 : 8); ++round) {
      const std::size_t shortest = options.frames.pad == chirpvk::padding::reflect_once ? n_fft : 1;
      const std::vector<float> clip = oracle::noise<float>(dice.between(shortest, dice.pick({1U, 8U}) * n_fft), seed);
      std::vector<complex> expected(plan.output_size(clip.size()));
      plan(clip, expected);
      expected.resize(plan.valid_frames(clip.size()) * plan.width());
      const std::size_t largest = dice.pick<std::size_t>({n_fft / 7, n_fft, 3 * n_fft});
      EXPECT_TRUE(stream_all<complex>(stream, clip, [&] { return dice.between(0, largest); }) == expected)
          << "seed " << seed << ", round " << round;
    }
  }
}

TEST_F(Stream, RecordedPushesWriteFrameAfterFrameForABandMajorPlan) {
  const mel_options options{.sample_rate = 16000,
                            .frames = {.n_fft = 64, .hop = 16},
                            .bank = {.mels = 6},
                            .log = {chirpvk::log_scale::ln},
                            .mfcc = 4};
  const chirpvk::mel_plan<float> plan(ctx, options);
  const std::vector<float> clip = oracle::noise<float>(1000, 1);
  const std::vector<float> expected = plan(clip);
  guarded<float> in(ctx, clip);
  guarded<float> out(ctx, expected.size());
  chirpvk::audio_stream stream(plan);
  ASSERT_EQ(stream.width(), 4U);
  std::size_t frames = 0;
  run_on_garbage(ctx, 1 << 16, [&](chirpvk::recorder& rec) {
    const auto rest = [&] { return out.view().subview(4 * frames, expected.size() - 4 * frames); };
    for (std::size_t at = 0; at < 1000; at += 125) frames += stream.push(rec, in.view().subview(at, 125), rest());
    frames += stream.flush(rec, rest());
  });
  EXPECT_EQ(frames, 63U);
  const std::vector<float> actual = out.download();
  for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_EQ(actual[i], expected[i % 4 * 63 + i / 4]);
}

TEST_F(Stream, EachChunkCostsTheSameAndFramesComeAtOnce) {
  chirpvk::audio_stream stream(chirpvk::mel_plan<float>(ctx, mel_options::kaldi({16000})));
  const std::vector<float> chunk = oracle::noise<float>(2560, 1);
  EXPECT_EQ(stream.push(chunk).size(), 14 * stream.width());
  EXPECT_EQ(stream.push(chunk).size(), 16 * stream.width());
  for (int i = 0; i < 100; ++i) {
    spy::calls = {};
    ASSERT_EQ(stream.push(chunk).size(), 16 * stream.width());
    ASSERT_EQ(std::tuple(spy::calls.dispatches, spy::calls.submissions, spy::calls.allocations), std::tuple(2, 1, 0));
  }
}

TEST_F(Stream, ARunThatThrowsTakesItsPushesBack) {
  const chirpvk::mel_plan<float> plan(ctx, mel_options::kaldi({16000}));
  const std::vector<float> clip = oracle::noise<float>(2000, 1);
  const chirpvk::buffer<float> in(ctx, clip);
  chirpvk::buffer<float> out(ctx, plan.output_size(2000));
  chirpvk::audio_stream stream(plan);
  std::vector<float> frames = stream.push(std::span(clip).first(500));
  expect_invalid({"at least"}, [&] {
    ctx.run([&](chirpvk::recorder& rec) {
      stream.push(rec, in.subview(500, 500), out);
      stream.push(rec, in.subview(1000, 1000), out.subview(0, 1));
    });
  });
  for (const float value : stream.push(std::span(clip).last(1500))) frames.push_back(value);
  EXPECT_TRUE(frames == plan(clip));
}

TEST_F(Stream, AHostChunkMayHaveMoreFramesThanTheDeviceHolds) {
  const chirpvk::stft_plan<float> plan(ctx, {.frames = {.n_fft = 16, .hop = 1, .pad = chirpvk::padding::none}});
  const std::vector<float> clip = oracle::noise<float>(2'000'015, 1);
  const std::vector<complex> block = chirpvk::audio_stream(plan).push<complex>(clip);
  ASSERT_EQ(block.size(), 9U * 2'000'000);
  std::vector<complex> frame(9);
  for (const std::size_t t : {0U, 1'000'000U, 1'999'999U}) {
    plan(std::span(clip).subspan(t, 16), frame);
    for (std::size_t bin = 0; bin < 9; ++bin) EXPECT_EQ(block[9 * t + bin], frame[bin]);
  }
}

TEST_F(Stream, AClipTooShortToFlushCanGoOn) {
  const chirpvk::mel_plan<float> plan(ctx, mel_options::torchaudio({16000}));
  chirpvk::audio_stream stream(plan);
  const std::vector<float> clip = oracle::noise<float>(201, 1);
  EXPECT_TRUE(stream.push(std::span(clip).first(200)).empty());
  expect_invalid({"at least 201"}, [&] { static_cast<void>(stream.flush()); });
  EXPECT_EQ(stream.push(std::span(clip).last(1)).size() + stream.flush().size(), plan.output_size(201));
  static_cast<void>(stream.push(clip));
  stream.reset();
  EXPECT_EQ(stream.frames_from_push(200), 0U);
}

}  // namespace stream_test
