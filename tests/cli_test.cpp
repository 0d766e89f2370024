// The command line on sound and arrays.
#include "support/cli.hpp"

#include <stb_image.h>

#include "oracle/arrays.hpp"
#include "sound.hpp"

namespace cli_test {

using namespace testing_support;

TEST_F(Cli, Info) {
  ASSERT_EQ(run("info --length 1000"), 0);
  for (const char* line : {"Device:", "Longest FFT:", "1000 points in 1 pass"})
    EXPECT_NE(contents(folder / ".out").find(line), std::string::npos);
  expect_failure("info", "no device matches \"abacus\"", "CHIRPVK_DEVICE=abacus");
  expect_failure("info", "driver", "VK_DRIVER_FILES=none.json VK_ICD_FILENAMES=none.json");
}

TEST_F(Cli, FftOfArrays) {
  cli::write_npy(folder / "x.npy", cli::make_array({2, 5, 400}, sound));
  const cli::array spectra = result_of("fft x.npy --norm ortho");
  EXPECT_EQ(spectra.summary(), "complex64 (2, 5, 400)");
  EXPECT_LT(oracle::relative_error(values_of(spectra), oracle::fft({sound.begin(), sound.end()}, 400), 0.05), 4e-7);
  EXPECT_LT(oracle::relative_error(values_of(result_of("fft --inverse --norm ortho out.npy")), sound), 4e-7);
  EXPECT_EQ(result_of("fft x.npy --real").summary(), "complex64 (2, 5, 201)");
  EXPECT_LT(oracle::relative_error(result_of("fft --real --inverse --length 400 out.npy").values, sound), 4e-7);

  cli::write_npy(folder / "x.npy", cli::make_array({2, 3}, std::vector<float>{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(values_of(result_of("fft x.npy --length 2")), (std::vector<complex>{3, -1, 9, -1}));
  EXPECT_EQ(values_of(result_of("fft x.npy --length 4"))[6], complex(5));
}

TEST_F(Cli, AxesInDoublePrecision) {
  const std::vector<double> values(sound.begin(), sound.end());
  cli::write_npy(folder / "x.npy", cli::array_of<double>{{4, 25, 40}, values});
  const auto doubles_of = [&](const std::string& arguments, const std::string& summary) {
    EXPECT_EQ(run(arguments + " out.npy"), 0) << contents(folder / ".err");
    EXPECT_TRUE(cli::holds_doubles(folder / "out.npy"));
    const cli::array_of<double> result = cli::read_npy<double>(folder / "out.npy");
    EXPECT_EQ(result.summary(), summary);
    std::vector<oracle::complex> found;
    for (std::size_t i = 0; i < result.size(); ++i) found.push_back(result.at(i));
    return found;
  };
  const std::vector<std::size_t> plane{25, 40};
  EXPECT_LT(oracle::relative_error(doubles_of("fft x.npy --axes=-2,-1", "complex128 (4, 25, 40)"),
                                   oracle::fft({values.begin(), values.end()}, plane)),
            1e-15);
  const oracle::array given{{4, 25, 40}, {values.begin(), values.end()}};
  EXPECT_LT(oracle::relative_error(doubles_of("fft --real --axes 2,0 x.npy", "complex128 (3, 25, 40)"),
                                   oracle::rfft(oracle::fft(given, 2, false), 0).values),
            1e-15);
  EXPECT_LT(oracle::relative_error(
                doubles_of("fft --real --inverse --length 4 --axes 2,0 out.npy", "float64 (4, 25, 40)"), values),
            1e-15);
  EXPECT_LT(oracle::relative_error(doubles_of("dct x.npy --type 3 --sine --axes 1", "float64 (4, 25, 40)"),
                                   oracle::dct(given, 1, 3, true, false).values),
            1e-15);
  EXPECT_LT(oracle::relative_error(doubles_of("dct out.npy --type 3 --sine --axes 1 --inverse", "float64 (4, 25, 40)"),
                                   values),
            1e-15);
  for (const char* command : {"fft x.npy out.png --axes 1,2", "fft x.npy out.png --real --axes 2,1",
                              "dct x.npy out.png", "fft x.npy out.png --axes 0"}) {
    EXPECT_EQ(run(command), 0) << contents(folder / ".err");
  }
  expect_failure("fft x.npy bad.npy --axes 3", "no axis 3");
  expect_failure("dct x.npy bad.npy --axes 0,-3", "axis 0 is repeated");
  expect_failure("dct x.npy bad.npy --type 5", "--type");
}

TEST_F(Cli, ConvolveArrays) {
  cli::write_npy(folder / "x.npy", cli::make_array({2, 3}, std::vector<float>{1, 2, 3, 4, 5, 6}));
  cli::write_npy(folder / "row.npy", cli::make_array({2}, std::vector<complex>{1, {0, 1}}));
  cli::write_npy(folder / "plane.npy", cli::array_of<double>{{2, 2}, {1, 0, 0, -1}});
  EXPECT_LT(oracle::relative_error(values_of(result_of("convolve x.npy row.npy")),
                                   std::vector<complex>{1, {2, 1}, {3, 2}, {0, 3}, 4, {5, 4}, {6, 5}, {0, 6}}),
            1e-6);
  const cli::array valid = result_of("convolve --mode valid x.npy plane.npy");
  EXPECT_TRUE(cli::holds_doubles(folder / "out.npy"));
  EXPECT_EQ(valid.shape, (std::vector<std::size_t>{1, 2}));
  EXPECT_LT(oracle::relative_error(valid.values, std::vector{4.0, 4.0}), 1e-6);
  cli::write_npy(folder / "none.npy", cli::make_array({0}, std::vector<float>()));
  expect_failure("convolve x.npy none.npy bad.npy", "kernel is empty");
  expect_failure("convolve row.npy plane.npy bad.npy", "no more than the signal");
  expect_failure("convolve x.npy row.npy bad.wav", "no sample rate");
  expect_failure("convolve x.npy row.npy bad.png", ".npy or .wav");
}

TEST_F(Cli, ConvolveSound) {
  // The left ear hears half, one sample late, and the right a quarter, two late.
  save_sound("x.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, sound);
  save_sound("ears.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, {0, 0, 0.5, 0, 0, 0.25}, 2);
  ASSERT_EQ(run("convolve x.wav ears.wav out.wav --mode same"), 0) << contents(folder / ".err");
  const cli::array heard = cli::sound_file(folder / "out.wav").read_channels();
  ASSERT_EQ(heard.shape, (std::vector<std::size_t>{2, 4000}));
  for (std::size_t i = 1; i < 4000; ++i) {
    ASSERT_NEAR(heard.values[i], sound[i] / 2, 1e-6) << i;
    ASSERT_NEAR(heard.values[4000 + i], sound[i - 1] / 4, 1e-6) << i;
  }

  // A response at another rate keeps its delay and its gain.
  std::vector<float> late(3000);
  late[1500] = 0.5;
  save_sound("late.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, late, 1, 48000);
  save_sound("flat.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, std::vector<float>(2000, 0.5));
  const cli::array flat = result_of("convolve flat.wav late.wav");
  ASSERT_EQ(flat.size(), 2999U);
  EXPECT_NEAR(flat.values[300], 0, 1e-3);
  EXPECT_NEAR(flat.values[1500], 0.25, 1e-3);
  // Also when all of it lies at its edges.
  for (const int rate : {8000, 44100}) {
    save_sound("one.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, {0.5}, 1, rate);
    EXPECT_NEAR(result_of("convolve flat.wav one.wav").values.at(1000), 0.25, 1e-3) << rate;
  }
}

TEST_F(Cli, ConvolveTakesAnArrayAsSound) {
  save_sound("half.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, {0.5F});
  save_npy("pcm.npy", "'descr': '<i2', 'fortran_order': False, 'shape': (4000,)",
           {reinterpret_cast<const char*>(pcm.data()), 8000});
  std::vector<float> halved = sound;
  for (float& sample : halved) sample /= 2;
  for (const char* files : {"pcm.npy half.wav", "half.wav pcm.npy"})
    EXPECT_LT(largest_gap(result_of("convolve "s + files).values, halved), 1e-6) << files;
  cli::write_npy(folder / "stereo.npy", cli::make_array({100, 2}, std::vector<float>(200)));
  expect_failure("convolve stereo.npy half.wav bad.wav", "(sample, channel)");
  save_npy("wide.npy", "'descr': '<i4', 'fortran_order': False, 'shape': (1,)", "1234");
  expect_failure("convolve wide.npy half.wav bad.wav", "floating point or int16");
}

TEST_F(Cli, ArraysAsNumPySavesThem) {
  const auto read = [&](const std::string& fields, const std::string& data) {
    save_npy("x.npy", fields, data);
    return cli::read_npy(folder / "x.npy").values;
  };
  const std::vector<float> expected{1, 2, 3, -4, 5, 6};
  EXPECT_EQ(read("'descr': '|i1', 'fortran_order': True, 'shape': (2, 3), ", "\1\xfc\2\5\3\6"), expected);
  EXPECT_EQ(read("'shape': (6L,), 'fortran_order': False, 'descr': '>i2'", "\0\1\0\2\0\3\xff\xfc\0\5\0\6"s), expected);
  EXPECT_EQ(read("'descr': '<f2', 'fortran_order': False, 'shape': (6,)", "\0\x3c\0\x40\0\x42\0\xc4\0\x45\0\x46"s),
            expected);
  EXPECT_EQ(read("'descr': '>c16', 'fortran_order': False, 'shape': (1,)", "\x3f\xf0\0\0\0\0\0\0\xc0\0\0\0\0\0\0\0"s),
            (std::vector<float>{1, -2}));
}

/// Any outcome but a crash, a huge allocation or a foreign exception will do.
TEST_F(Cli, DamagedArraysAreReadOrRefused) {
  save_npy("x.npy", "'descr': '>c8', 'fortran_order': True, 'shape': (2, 1, 3), ", std::string(48, '\1'));
  const std::string whole = contents(folder / "x.npy");
  dice roll(1);
  int read = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string damaged = whole;
    for (std::size_t edits = roll.between(1, 3); edits > 0 && !damaged.empty(); --edits) {
      damaged.replace(roll.between(0, damaged.size() - 1), roll.pick<std::size_t>({0, 1, 1, 200}),
                      roll.pick({""s, "0"s, "9999999999"s, ","s, std::string(1, static_cast<char>(trial))}));
    }
    save("x.npy", damaged);
    try {
      const cli::array found = cli::read_npy(folder / "x.npy");
      ASSERT_EQ(found.size(),
                std::accumulate(found.shape.begin(), found.shape.end(), std::size_t{1}, std::multiplies()));
      ++read;
    } catch (const std::runtime_error& refusal) {
      ASSERT_NE(std::string(refusal.what()).find("x.npy: "), std::string::npos) << refusal.what();
    }
  }
  EXPECT_GT(read, 100);
}

TEST_F(Cli, SoundAsPeopleSaveIt) {
  const std::string command = "stft --n-fft 64 ";
  save_sound("clean.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, sound);
  const cli::array clean = result_of(command + "clean.wav");
  EXPECT_EQ(clean.summary(), "complex64 (33, 251)");
  EXPECT_LT(oracle::relative_error(values_of(clean),
                                   oracle::flatten(oracle::stft({.frames = {.n_fft = 64}}, sound), 33, 251, {})),
            4e-7);

  save_sound("24.WAV", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, sound);
  save_sound("float.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, sound);
  save_sound("x.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, sound);
  const std::string tag = "TAG" + std::string(125, ' ');
  save("tagged.flac", contents(folder / "x.flac") + tag);
  std::vector<float> stereo;
  for (const float sample : sound) stereo.insert(stereo.end(), 2, sample);
  save_sound("stereo.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, stereo, 2);
  // As ffmpeg writes to a pipe: a LIST chunk before the data, and no sizes.
  const std::string plain = contents(folder / "clean.wav");
  save("piped.wav", "RIFF\xff\xff\xff\xff" + plain.substr(8, 28) +
                        "LIST\x10\0\0\0INFOISFT\4\0\0\0abc\0data\xff\xff\xff\xff"s + plain.substr(44));
  save_npy("pcm.npy", "'descr': '<i2', 'fortran_order': False, 'shape': (4000,)",
           {reinterpret_cast<const char*>(pcm.data()), 8000});
  for (const char* name : {"24.WAV", "float.wav", "x.flac", "tagged.flac", "stereo.wav", "piped.wav", "pcm.npy"}) {
    EXPECT_TRUE(result_of(command + name).values == clean.values) << name;
  }
  EXPECT_EQ(result_of("fft stereo.wav").summary(), "complex64 (2, 4000)");
}

TEST_F(Cli, NoPartOfAnOggIsSkipped) {
  const std::string command = "stft --n-fft 16 --hop 1000 ";
  for (const int codec : {SF_FORMAT_VORBIS, SF_FORMAT_OPUS}) {
    save_sound("x.ogg", SF_FORMAT_OGG | codec, oracle::noise<float>(200000, 1));
    const std::string whole = contents(folder / "x.ogg");
    save("tagged.ogg", whole + "TAG" + std::string(125, ' '));
    EXPECT_EQ(result_of(command + "tagged.ogg").shape.back(), 201U);
    save("cut.ogg", whole.substr(0, whole.size() * 3 / 4));
    EXPECT_GT(result_of(command + "cut.ogg").shape.back(), 100U);
    save("hole.ogg", std::string(whole).replace(whole.size() / 2, 100, 100, '\0'));
    expect_failure(command + "hole.ogg bad.npy", "part of the sound is missing");
    const std::size_t page = whole.find("OggS", whole.size() / 2);
    save("skip.ogg", whole.substr(0, page) + whole.substr(whole.find("OggS", page + 1)));
    expect_failure(command + "skip.ogg bad.npy", "part of the sound is missing");
    save_sound("x.ogg", SF_FORMAT_OGG | codec, sound);
    save("two.ogg", whole + contents(folder / "x.ogg"));
    expect_failure(command + "two.ogg bad.npy", "several Ogg streams");
  }
}

TEST_F(Cli, AnMp3ThatDoesNotStateItsLengthIsReadToTheEnd) {
  // Loud, then silent: its first frames make it look much shorter than it is. It also ends in mid-frame.
  std::vector<float> samples = oracle::noise<float>(20000, 1);
  samples.resize(400000);
  save_sound("x.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, samples, 1, 44100);
  const std::string whole = contents(folder / "x.mp3");
  ASSERT_NE(whole.find("Xing"), std::string::npos);
  save("x.mp3", whole.substr(0, whole.size() - 50).substr(whole.find("\xff\xfb", whole.find("Xing"))));
  EXPECT_GE(result_of("stft x.mp3 --n-fft 16 --hop 1000").shape.back(), 400U);
}

TEST_F(Cli, APresetResamplesToItsOwnRate) {
  const auto chord = [](int rate) {
    std::vector<float> samples(static_cast<std::size_t>(rate));
    for (std::size_t n = 0; n < samples.size(); ++n) {
      const double time = static_cast<double>(n) / rate;
      for (int tone = 1; tone < 70; ++tone)
        samples[n] +=
            static_cast<float>(0.02 * std::sin(std::numbers::pi * time) * std::sin(tone * (600 * time + tone)));
    }
    return samples;
  };
  save_sound("16.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, chord(16000));
  save_sound("44.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, chord(44100), 1, 44100);
  cli::write_npy(folder / "44.npy", cli::make_array({1, 44100}, chord(44100)));
  const cli::array native = result_of("mel --preset whisper 16.wav");
  EXPECT_EQ(native.summary(), "float32 (80, 100)");
  // The bands below 6.6 kHz, where the chord lies, and away from the quiet ends.
  for (const char* other : {"44.wav", "44.npy --rate 44100"}) {
    const cli::array resampled = result_of("mel --preset whisper "s + other);
    ASSERT_EQ(resampled.size(), native.size());
    for (std::size_t band = 2; band < 74; ++band) {
      EXPECT_LT(largest_gap(std::span(resampled.values).subspan(100 * band + 20, 60),
                            std::span(native.values).subspan(100 * band + 20, 60)),
                2e-3)
          << band;
    }
  }
}

TEST_F(Cli, FlagsOverrideThePreset) {
  cli::write_npy(folder / "x.npy", cli::make_array({2, 2000}, sound));
  // Each original has its own rule for the hop.
  EXPECT_EQ(result_of("mel x.npy --rate 8000 --mels 4 --n-fft 128").summary(), "float32 (2, 4, 4)");
  EXPECT_EQ(result_of("mel x.npy --rate 8000 --mels 4 --n-fft 128 --preset torchaudio").summary(),
            "float32 (2, 4, 32)");
  chirpvk::mel_options options = chirpvk::mel_options::librosa_mfcc({8000, 20});
  options.frames = {
      .n_fft = 128, .hop = 50, .win_length = 100, .window = chirpvk::window::hamming, .pad = chirpvk::padding::none};
  options.bank.fmin = 100;
  options.bank.fmax = 3000;
  options.mfcc = 13;
  options.lifter = 22;
  const cli::array result = result_of(
      "mel x.npy --rate 8000 --mels 20 --n-fft 128 --hop 050 --win-length 100 --window hamming --pad none --fmin 100 "
      "--fmax 3000 --mfcc 13 --lifter 22");
  ASSERT_EQ(result.summary(), "float32 (2, 13, 38)");
  EXPECT_LT(largest_gap(std::span(result.values).last(result.size() / 2),
                        oracle::flatten(oracle::mel(options, std::span(sound).last(2000)), 13, 38, {})),
            1e-2);
}

TEST_F(Cli, PresetsGiveTheOriginalsArrays) {
  if (reference_folder().empty()) GTEST_SKIP() << "set CHIRPVK_REFERENCE_DIR";
  fs::copy_file(reference_folder() / "speech.wav", folder / "x.wav");
  for (const auto& [flags, name, tolerance] : {std::tuple{"--preset whisper --mels 128", "whisper_128", 2e-4},
                                               {"--preset parakeet", "parakeet_80", 2e-3},
                                               {"--preset kaldi --mels 80", "fbank_80_int16_scale", 5e-2},
                                               {"--mfcc 20", "mfcc", 1e-2}}) {
    const cli::array result = result_of("mel x.wav "s + flags);
    EXPECT_EQ(result.shape, cli::read_npy(reference_folder() / (name + ".npy"s)).shape) << name;
    EXPECT_LE(largest_gap(result.values, reference(name)), tolerance) << name;
  }
}

TEST_F(Cli, ALongFileShowsProgress) {
  save_sound("long.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, oracle::noise<float>(9'000'000, 1));
  EXPECT_EQ(result_of("stft long.wav --n-fft 16 --hop 10000").summary(), "complex64 (9, 901)");
  EXPECT_TRUE(contents(folder / ".err").ends_with("long.wav: 100%\n"));
  save_sound("long.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, oracle::noise<float>(9'000'000, 1));
  fs::resize_file(folder / "long.flac", fs::file_size(folder / "long.flac") / 2);
  EXPECT_EQ(run("stft long.flac out.npy --n-fft 16 --hop 10000"), 1);
  EXPECT_NE(contents(folder / ".err").find("%\nchirpvk: long.flac: damaged"), std::string::npos);
}

TEST_F(Cli, PicturesShowATone) {
  for (std::size_t n = 0; n < sound.size(); ++n)
    sound[n] = static_cast<float>(0.5 * std::sin(std::numbers::pi / 4 * static_cast<double>(n)));
  save_sound("tone.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, sound);
  // 2 kHz: a quarter of the way along a linear axis, and 56% along the mel scale.
  for (const auto& [command, x, y, is_line] : {std::tuple{"fft", 365, 150, true},
                                               {"stft --n-fft 64", 600, 409, false},
                                               {"mel --n-fft 64 --mels 16", 600, 275, false}}) {
    ASSERT_EQ(run(command + " tone.wav out.PNG"s), 0) << contents(folder / ".err");
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> grey(
        stbi_load((folder / "out.PNG").c_str(), &width, &height, nullptr, 1), stbi_image_free);
    ASSERT_EQ(std::pair(width, height), std::pair(1280, 600));
    EXPECT_EQ(grey.get()[y * width + x] > 150, !is_line) << command;
    EXPECT_EQ(grey.get()[110 * width + 800] > 150, is_line) << command;
  }
}

TEST_F(Cli, BadCalls) {
  save_sound("x.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, sound);
  cli::write_npy(folder / "z.npy", cli::make_array({2}, std::vector<complex>(2)));
  cli::write_npy(folder / "x.npy", cli::make_array({100}, std::vector<float>(100)));
  expect_failure("", "give a command");
  expect_failure("transmogrify a b", "transmogrify is not a command");
  expect_failure("fft x.wav", "OUT");
  expect_failure("fft nothing.wav out.npy", "nothing.wav: no such file");
  expect_failure("fft x.wav out.txt", ".npy or .png");
  expect_failure("fft x.wav nowhere/out.npy", "folder does not exist");
  expect_failure("fft x.wav out.npy --length -4", "--length");
  expect_failure("fft x.wav out.npy --length 0", "at least 1");
  expect_failure("fft x.wav out.npy --length 99999999999", "at most");
  expect_failure("fft x.wav out.npy --norm sideways", "--norm");
  expect_failure("fft x.wav out.npy --axes ''", "after --axes is empty");
  expect_failure("tune '' 2", "after tune is empty");
  expect_failure("fft z.npy out.npy --real", "needs real input");
  expect_failure("dct z.npy out.npy", "needs real input");
  expect_failure("fft z.npy out.npy --real --inverse", "needs --length");
  expect_failure("stft z.npy out.npy", "floating point or int16");
  expect_failure("stft x.wav out.npy --hop 0", "hop");
  expect_failure("stft x.wav out.npy --n-fft 256 --win-length 400", "win_length");
  expect_failure("mel x.wav out.npy --fmax 9000", "Nyquist");
  expect_failure("mel x.npy out.npy", "--rate");
  cli::write_npy(folder / "stereo.npy", cli::make_array({2000, 2}, sound));
  expect_failure("mel stereo.npy out.npy --rate 16000", "(sample, channel)");
  expect_failure("mel x.npy out.npy --rate 16000 --preset kaldi", "too short");
  expect_failure("mel x.wav out.npy --preset whisper --rate 8000", "16000");
}

TEST_F(Cli, BadFiles) {
  save("out.npy", "an earlier result");
  const auto refuse = [&](const std::string& fields, const std::string& cause) {
    save_npy("x.npy", fields, "12345678");
    expect_failure("fft x.npy out.npy", cause);
  };
  refuse("'descr': '<f4', 'fortran_order': False, 'shape': (3,)", "cut short");
  refuse("'descr': '<f4', 'fortran_order': False, 'shape': (4294967296, 4294967296)", "cut short");
  refuse("'descr': '<f4', 'fortran_order': False, 'shape': (99999999999999999999,)", "absurd");
  refuse("'descr': '<f4', 'fortran_order': False, 'shape': (-1,)", "shape");
  refuse("'descr': '<f4', 'fortran_order': False, 'shape': (0, 3)", "nothing to transform");
  refuse("'descr': '<f4', 'fortran_order': False, 'shape': ()", "nothing to transform");
  refuse("'descr': '<U1', 'fortran_order': False, 'shape': (2,)", "<U1");
  refuse("'descr': [('a', '<f4')], 'fortran_order': False, 'shape': (2,)", "descr");
  save("x.npy", "1,2,3");
  expect_failure("fft x.npy out.npy", "not a .npy");
  save("x.wav", "RIFF");
  expect_failure("mel x.wav out.npy", "cannot be read as sound");
  save_sound("x.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, sound);
  expect_failure("mel /dev/stdin out.npy", "is a pipe", "cat x.mp3 |");
  fs::resize_file(folder / "x.mp3", 30);
  expect_failure("mel x.mp3 out.npy", "cut short");
  save_sound("x.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, {});
  expect_failure("stft x.wav out.npy --n-fft 16", "no samples");
  EXPECT_EQ(contents(folder / "out.npy"), "an earlier result");
}

}  // namespace cli_test
