// Real speech against the originals' own outputs.
#include "support/reference.hpp"

#include "sound.hpp"
#include "support/audio.hpp"

namespace reference_test {

using namespace testing_support;
using chirpvk::mel_options;

class Reference : public device_test {
 protected:
  void SetUp() override {
    if (reference_folder().empty()) GTEST_SKIP() << "set CHIRPVK_REFERENCE_DIR";
    speech = cli::sound_file(reference_folder() / "speech.wav").read_channels().values;
    ASSERT_EQ(speech.size(), 48003U);
  }

  [[nodiscard]] std::vector<float> first(long samples) const { return {speech.begin(), speech.begin() + samples}; }

  [[nodiscard]] std::vector<float> mel(const mel_options& options) const {
    return run_guarded<float>(ctx, chirpvk::mel_plan<float>(ctx, options), speech);
  }

  template <class Values>
  static void expect_near_peak(const Values& actual, const std::string& name, double share) {
    EXPECT_LE(largest_gap(actual, reference(name)), share * peak_of(reference(name))) << name;
  }

  /// Also in decibels, or quiet bands would go unchecked.
  static void expect_linear_mel(std::vector<float> actual, const std::string& name) {
    expect_near_peak(actual, name, 1e-5);
    std::vector<complex> expected = reference(name);
    const auto decibels = [floor = 1e-8 * peak_of(expected)](double power) {
      return static_cast<float>(10 * std::log10(std::max(power, floor)));
    };
    for (float& value : actual) value = decibels(value);
    for (complex& value : expected) value = decibels(value.real());
    EXPECT_LE(largest_gap(actual, expected), 5e-3) << name;
  }

  /// The originals work in single precision too, so their weakest cells are noisy.
  void expect_fbank(const mel_options& options, const std::string& name) const {
    const std::vector<float> actual = mel(options);
    const std::vector<complex> expected = reference(name);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
      const auto frame = std::span(expected).subspan(i - i % options.bank.mels, options.bank.mels);
      const float peak = std::ranges::max(frame, {}, [](complex value) { return value.real(); }).real();
      ASSERT_NEAR(actual[i], expected[i].real(), expected[i].real() >= peak - 14 ? 2e-3 : 5e-2) << name << " " << i;
    }
  }

  std::vector<float> speech;
};

TEST_F(Reference, LibrosaStft) {
  const chirpvk::stft_plan<float> plain(ctx, {.frames = {.n_fft = 400, .hop = 160}});
  expect_near_peak(run_guarded<complex>(ctx, plain, speech), "stft_400", 2e-6);

  const chirpvk::stft_options options{
      .frames = {.n_fft = 512, .hop = 128, .win_length = 400, .pad = chirpvk::padding::reflect}};
  expect_near_peak(run_guarded<complex>(ctx, chirpvk::stft_plan<float>(ctx, options), first(8000)), "stft_512_win400",
                   2e-6);

  std::vector<complex> low_passed = reference("stft_512_win400");
  std::fill(low_passed.begin() + 40L * 63, low_passed.end(), 0);
  std::vector<float> samples(8000);
  chirpvk::istft_plan<float>(ctx, options)(low_passed, samples);
  expect_near_peak(samples, "istft_lowpassed", 2e-6);
}

TEST_F(Reference, LibrosaMel) {
  mel_options options = mel_options::librosa({16000});
  expect_linear_mel(mel(options), "mel_slaney");
  options.log.scale = chirpvk::log_scale::decibels;
  options.clip = {.range = 80.0F, .relative_to_peak = true};
  EXPECT_LE(largest_gap(mel(options), reference("mel_slaney_db")), 5e-3);
  EXPECT_LE(largest_gap(mel(mel_options::librosa_mfcc({16000})), reference("mfcc")), 1e-2);
  expect_linear_mel(mel({.sample_rate = 16000,
                         .frames = {.n_fft = 512, .hop = 160},
                         .bank = {.mels = 40, .scale = chirpvk::mel_scale::htk, .equal_area = false}}),
                    "mel_htk");
}

TEST_F(Reference, Torchaudio) { expect_linear_mel(mel(mel_options::torchaudio({16000})), "torchaudio_mel"); }

TEST_F(Reference, Whisper) {
  mel_options options = mel_options::whisper({16000});
  const chirpvk::mel_plan<float> whisper(ctx, options);
  expect_near_peak(whisper.filter_bank(), "mel_filters_80", 1e-6);
  EXPECT_LE(largest_gap(whisper(speech), reference("whisper_80")), 2e-4);
  EXPECT_LE(largest_gap(whisper(to_int16(speech)), reference("whisper_80")), 2e-4);
  EXPECT_LE(largest_gap(whisper(first(201)), reference("whisper_80_short")), 2e-4);
  EXPECT_LE(largest_gap(mel(mel_options::whisper({16000, 128})), reference("whisper_128")), 2e-4);

  std::vector<float> loud_and_quiet = first(16000);
  for (std::size_t i = 8000; i < 16000; ++i) loud_and_quiet[i] /= 128;
  EXPECT_LE(largest_gap(whisper(loud_and_quiet, {.count = 2}), reference("whisper_80_batch")), 2e-4);

  options.frames.min_samples = 9600;
  EXPECT_LE(largest_gap(chirpvk::mel_plan<float>(ctx, options)(first(8000)), reference("whisper_80_zero_tail")), 2e-4);
}

TEST_F(Reference, Parakeet) {
  EXPECT_LE(largest_gap(mel(mel_options::parakeet({16000})), reference("parakeet_80")), 2e-3);
}

TEST_F(Reference, Kaldi) {
  mel_options options = mel_options::kaldi({16000, 80});
  expect_fbank(options, "fbank_80_int16_scale");
  options.frames.pad = chirpvk::padding::kaldi;
  expect_fbank(options, "kaldi_fbank_80_nosnip");
  options = mel_options::kaldi({16000});
  options.frames.gain = 1;
  expect_fbank(options, "fbank_23");
}

TEST_F(Reference, SoundFiles) {
  EXPECT_EQ(largest_gap(cli::sound_file(reference_folder() / "wav_f32_mono.wav").read_channels().values,
                        reference("wav_f32_mono")),
            0);
  EXPECT_EQ(
      largest_gap(cli::transposed(cli::sound_file(reference_folder() / "wav_s24_stereo.wav").read_channels()).values,
                  reference("wav_s24_stereo")),
      0);
}

}  // namespace reference_test
