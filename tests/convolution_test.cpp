#include "support/reference.hpp"

#include "oracle/convolution.hpp"
#include "sound.hpp"
#include "support/audio.hpp"

namespace convolution_test {

using namespace testing_support;
using chirpvk::convolution_options;
using enum chirpvk::convolution_algorithm;
using enum chirpvk::convolution_mode;
using sizes = std::vector<std::size_t>;

template <class T>
std::vector<T> noise_of(std::size_t count, std::uint64_t seed) {
  const auto noise = oracle::noise<std::conditional_t<std::is_floating_point_v<T>, float, complex>>(count, seed);
  return {noise.begin(), noise.end()};
}

template <class T>
oracle::array item_of(const std::vector<T>& values, const sizes& shape, std::size_t item) {
  const std::size_t size = std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
  const std::span some = std::span(values).subspan(item * size % values.size(), size);
  return {shape, {some.begin(), some.end()}};
}

/// Within 2e-6 of the peak in float. A short result may be small by chance, so it is also allowed what is typical.
template <class T>
void expect_convolved(const std::vector<T>& found, const std::vector<T>& signals, const std::vector<T>& taps,
                      const convolution_options& options, std::size_t count) {
  double gap = 0;
  double peak = std::sqrt(static_cast<double>(
                    std::min(item_of(taps, options.kernel_shape, 0).values.size(), signals.size() / count))) /
                2;
  for (std::size_t item = 0, at = 0; item < count; ++item, at = item * found.size() / count) {
    const oracle::array expected =
        oracle::convolve(item_of(signals, options.shape, item), item_of(taps, options.kernel_shape, item), options.mode,
                         options.correlate);
    for (const oracle::precise& value :
         std::span(expected.values).first(std::min(expected.values.size(), found.size() / count))) {
      const auto difference = static_cast<double>(std::abs(oracle::precise(found[at++]) - value));
      gap = difference <= gap ? gap : std::isnan(difference) ? INFINITY : difference;
      peak = std::max(peak, static_cast<double>(std::abs(value)));
    }
  }
  EXPECT_LE(gap, peak * (sizeof(std::real(T())) == 4 ? 2e-6 : 4e-15));
}

class Convolution : public device_test {
 protected:
  template <class T>
  void check(const convolution_options& options, std::size_t count = 2, std::size_t kernels = 1) {
    using chirpvk::detail::listed;
    const chirpvk::convolution_plan<T> plan(ctx, options);
    SCOPED_TRACE(chirpvk::detail::join(listed(options.shape), " * ", listed(options.kernel_shape), ", mode ",
                                       static_cast<int>(options.mode), options.correlate ? ", correlated, " : ", ",
                                       sizeof(T), " bytes, ", plan.describe()));
    const std::vector<T> signals = noise_of<T>(count * plan.signal_size(), 1);
    const std::vector<T> taps = noise_of<T>(kernels * plan.kernel_size(), 2);
    guarded<T> in(ctx, signals);
    guarded<T> given(ctx, taps);
    guarded<T> out(ctx, count * plan.output_size());
    chirpvk::convolution_kernel<T> kernel(plan, kernels);
    run_on_garbage(ctx, 1 << 22, [&](auto& rec) {
      kernel.assign(rec, given.view());
      plan(rec, in.view(), kernel, out.view());
    });
    EXPECT_EQ(plan.output_shape(),
              oracle::convolve({options.shape}, {options.kernel_shape}, options.mode, false).shape);
    expect_convolved(out.download(), signals, taps, options, count);
  }

  template <class T>
  void check_stream(std::size_t length, const chirpvk::fir_options& options, std::size_t samples,
                    std::size_t longest_chunk) {
    const std::vector<T> taps = noise_of<T>(options.kernels * length, 1);
    const std::vector<T> signals = noise_of<T>(options.channels * samples, 2);
    chirpvk::fir_stream stream(ctx, taps, options);
    std::vector<T> spoilt(options.channels * 300, T(NAN));
    stream(spoilt, spoilt);
    stream.reset();
    std::vector<T> found(signals.size());
    dice dice(length);
    for (std::size_t first = 0, count = 0; first < samples; first += count) {
      count = std::min(dice.pick({std::size_t{0}, std::size_t{1}, options.block, dice.between(1, longest_chunk)}),
                       samples - first);
      std::vector<T> chunk(count * options.channels);
      for (std::size_t i = 0; i < chunk.size(); ++i) chunk[i] = signals[i / count * samples + first + i % count];
      guarded<T> on_device(ctx, chunk);
      ctx.run([&](auto& rec) { stream(rec, on_device.view(), on_device.view()); });
      chunk = on_device.download();
      for (std::size_t i = 0; i < chunk.size(); ++i) found[i / count * samples + first + i % count] = chunk[i];
    }
    expect_convolved(found, signals, taps, {{samples}, {length}}, options.channels);
  }
};

TEST_F(Convolution, SeededDrawsOnEveryAlgorithm) {
  const std::uint64_t first = spy::has_minimum_limits() ? 1000 : 2000;
  for (std::uint64_t seed = first; seed < first + (sweeps() ? 300 : 24); ++seed) {
    dice dice(seed);
    convolution_options options{.mode = dice.pick({full, same, valid, circular}),
                                .correlate = dice.one_in(2),
                                .algorithm = std::array{direct, blocks, whole}[seed % 3]};
    const std::size_t rank = options.algorithm == blocks ? 1 : dice.between(1, 3);
    for (std::size_t axis = 0; axis < rank; ++axis) {
      const std::size_t n = options.shape.emplace_back(dice.length(1, std::array{3000U, 70U, 18U}[rank - 1]));
      const std::size_t m = dice.length(1, std::array{options.algorithm == direct ? 128U : 400U, 12U, 6U}[rank - 1]);
      options.kernel_shape.push_back(options.mode == circular || (options.mode == valid && rank > 1) ? std::min(m, n)
                                                                                                     : m);
    }
    const std::size_t count = dice.between(1, 5);
    const std::size_t kernels = dice.one_in(2) ? 1 : count;
    const bool is_complex = dice.one_in(2);
    if (dice.one_in(2)) {
      is_complex ? check<complex>(options, count, kernels) : check<float>(options, count, kernels);
    } else {
      is_complex ? check<std::complex<double>>(options, count, kernels) : check<double>(options, count, kernels);
    }
  }
}

TEST_F(Convolution, ScipysResultsOnSpeech) {
  if (reference_folder().empty()) GTEST_SKIP() << "set CHIRPVK_REFERENCE_DIR";
  const std::vector<float> speech = cli::sound_file(reference_folder() / "speech.wav").read_channels().values;
  for (const auto& [name, taps, samples, mode] : {std::tuple{"conv_full", "fir_257.npy", speech.size(), full},
                                                  {"conv_same", "fir_257_asymmetric.npy", 4001, same},
                                                  {"conv_valid", "fir_257_asymmetric.npy", 4001, valid},
                                                  {"conv_same_short_signal", "fir_257_asymmetric.npy", 100, same}}) {
    for (const auto algorithm : {blocks, whole}) {
      const chirpvk::convolution_plan<float> plan(ctx, {{samples}, {257}, mode, false, algorithm});
      const chirpvk::convolution_kernel kernel(plan, cli::read_npy(reference_folder() / taps).values);
      EXPECT_LE(largest_gap(plan(std::span(speech).first(samples), kernel), reference(name)),
                2e-6 * peak_of(reference(name)))
          << name;
    }
  }
}

TEST_F(Convolution, TheOneLiner) {
  const std::vector<double> signal{1, 2, 3};
  const std::vector<double> kernel{0, 1, 0.5};
  EXPECT_LT(oracle::relative_error(chirpvk::convolve(signal, kernel), std::vector{0.0, 1.0, 2.5, 4.0, 1.5}), 1e-15);
  EXPECT_LT(oracle::relative_error(chirpvk::convolve(signal, kernel, same), std::vector{1.0, 2.5, 4.0}), 1e-15);
  EXPECT_LT(oracle::relative_error(chirpvk::convolve(signal, kernel, {.correlate = true}),
                                   std::vector{0.5, 2.0, 3.5, 3.0, 0.0}),
            1e-15);
  expect_invalid({"kernel is empty"}, [&] { chirpvk::convolve(signal, std::vector<double>()); });
}

TEST_F(Convolution, ANanSpoilsNoOtherSignal) {
  std::vector<float> signals = oracle::noise<float>(3000, 1);
  signals[1100] = NAN;
  for (const auto algorithm : {direct, blocks, whole}) {
    const chirpvk::convolution_plan<float> plan(ctx, {{1000}, {9}, same, false, algorithm});
    const std::vector<float> found = plan(signals, chirpvk::convolution_kernel(plan, oracle::noise<float>(9, 2)));
    for (std::size_t i = 0; i < found.size(); ++i) {
      const bool is_fed = i >= 1096 && i <= 1104;
      if (is_fed || i / 1000 != 1 || algorithm == direct) {
        ASSERT_EQ(std::isnan(found[i]), is_fed) << i;
      }
    }
  }
}

TEST_F(Convolution, TheInverseOfAProduct) {
  const auto check_product = [&]<class T, class Plan>(T, const Plan& forward, const sizes& shape, std::size_t kernels,
                                                      bool conjugate) {
    const std::vector<T> signals = noise_of<T>(forward.signal_size(3), 1);
    std::vector<T> taps(forward.signal_size(kernels));
    const sizes kernel_shape = shape.size() == 1 ? sizes{5} : sizes{1, 5};
    const std::vector<T> some = noise_of<T>(5 * kernels, 2);
    for (std::size_t i = 0; i < some.size(); ++i) taps[forward.signal_size(i / 5) + i % 5] = some[i];
    using bin = typename chirpvk::inverse_product_plan<T>::complex;
    guarded<bin> a(ctx, forward.spectrum_size(3));
    guarded<bin> b(ctx, forward.spectrum_size(kernels));
    guarded<T> out(ctx, signals.size());
    const chirpvk::inverse_product_plan<T> inverse(ctx, {.shape = shape});
    ctx.run([&](auto& rec) {
      forward.forward(rec, chirpvk::buffer<T>(ctx, signals), a.view());
      forward.forward(rec, chirpvk::buffer<T>(ctx, taps), b.view());
      inverse(rec, a.view(), b.view(), out.view(), {conjugate});
    });
    expect_convolved(out.download(), signals, some, {shape, kernel_shape, circular, conjugate}, 3);
  };
  check_product(0.0F, chirpvk::real_fft_plan<float>(ctx, {.shape = {70, 90}}), {70, 90}, 1, true);
  check_product(0.0, chirpvk::real_fft_plan<double>(ctx, {.shape = {8, 10}}), {8, 10}, 1, false);
  check_product(complex(), chirpvk::fft_plan<float>(ctx, {.shape = {20000}}), {20000}, 3, false);
}

TEST_F(Convolution, AStreamEqualsOneShotForAnyChunks) {
  check_stream<float>(1000, {.block = 64, .channels = 2, .kernels = 2}, 3000, 500);
  check_stream<std::complex<double>>(5, {.block = 12, .channels = 3}, 300, 50);
  // Several times round the rings.
  check_stream<float>(7, {.block = 2}, 30000, 20000);
}

TEST_F(Convolution, TapsThatNeverReachedTheDeviceAreNotUsed) {
  const chirpvk::convolution_plan<float> plan(ctx, {{3}, {2}, full, false, direct});
  chirpvk::convolution_kernel<float> kernel(plan, 1);
  const chirpvk::buffer<float> taps(ctx, std::vector<float>{1, 2});
  const std::vector<float> signal{1, 2, 3};
  expect_invalid({"kernel", "has not run yet"}, [&] {
    ctx.run([&](auto& rec) {
      kernel.assign(rec, taps);
      static_cast<void>(plan(signal, kernel));
    });
  });
  expect_invalid({"never assigned"}, [&] { static_cast<void>(plan(signal, kernel)); });
  ctx.run([&](auto& rec) { kernel.assign(rec, taps); });
  EXPECT_EQ(plan(signal, kernel), (std::vector<float>{1, 4, 7, 6}));
}

TEST_F(Convolution, NoChunkOvertakesAnother) {
  chirpvk::fir_stream stream(ctx, std::vector<float>{1, 1, 1}, {.block = 4});
  chirpvk::buffer<float> first(ctx, std::vector<float>{1, 2, 3});
  std::vector<float> second{4, 5, 6};
  ctx.run([&](auto& rec) {
    stream(rec, first, first);
    expect_invalid({"stream", "has not run yet"}, [&] { stream(second, second); });
  });
  stream(second, second);
  EXPECT_LT(oracle::relative_error(second, std::vector{9.0, 12.0, 15.0}), 1e-6);
}

TEST_F(Convolution, BadInputIsNamed) {
  using plan = chirpvk::convolution_plan<float>;
  expect_invalid({"kernel is empty", "(3, 0)"}, [&] { plan(ctx, {{8, 8}, {3, 0}}); });
  expect_invalid({"signal is empty"}, [&] { plan(ctx, {{0}, {3}}); });
  expect_invalid({"1 to 3 axes", "has 4"}, [&] { plan(ctx, {{2, 2, 2, 2}, {1, 1, 1, 1}}); });
  expect_invalid({"as many axes"}, [&] { plan(ctx, {{8, 8}, {3}}); });
  expect_invalid({"valid", "(8, 2)", "(3, 3)"}, [&] { plan(ctx, {{8, 2}, {3, 3}, valid}); });
  expect_invalid({"circular", "must fit"}, [&] { plan(ctx, {{8}, {9}, circular}); });
  expect_error(chirpvk::errc::too_large, {"at most"}, [&] { plan(ctx, {{std::size_t{1} << 40}, {3}}); });
  expect_error(chirpvk::errc::too_large, {"direct", "128"}, [&] { plan(ctx, {{800}, {129}, full, false, direct}); });
  expect_invalid({"one axis"}, [&] { plan(ctx, {{8, 8}, {3, 3}, full, false, blocks}); });

  const plan three(ctx, {{8}, {3}, same});
  std::vector<float> x(24);
  std::vector<float> y(24);
  const chirpvk::convolution_kernel two(three, std::span(x).first(6));
  expect_invalid({"kernel is empty"}, [&] { chirpvk::convolution_kernel(three, std::vector<float>()); });
  expect_invalid({"whole number of kernels of 3", "are 4"},
                 [&] { chirpvk::convolution_kernel(three, std::span(x).first(4)); });
  expect_invalid({"each of the 3 signals", "are 2"}, [&] { three(x, two, y); });
  expect_invalid({"output must have 16"}, [&] { three(std::span(x).first(16), two, y); });
  expect_invalid({"overlap"}, [&] { three(std::span(x).first(16), two, std::span(x).last(16)); });
  expect_invalid({"never assigned"}, [&] { three(x, chirpvk::convolution_kernel<float>(three, 1), y); });
  expect_error(chirpvk::errc::too_large, {"block must be"}, [&] { chirpvk::fir_stream(ctx, x, {.block = 1 << 30}); });
  expect_invalid({"another plan"}, [&] {
    plan(ctx, {{8}, {4}, same})(std::span(x).first(16), two, std::span(y).first(16));
  });

  expect_invalid({"kernel is empty"}, [&] { chirpvk::fir_stream(ctx, std::vector<float>()); });
  expect_invalid({"at least 1"}, [&] { chirpvk::fir_stream(ctx, x, {.block = 0}); });
  expect_invalid({"each of the 3 channels"}, [&] { chirpvk::fir_stream(ctx, x, {.channels = 3, .kernels = 2}); });
  expect_invalid({"5 channels of one length"}, [&] { chirpvk::fir_stream(ctx, x, {.block = 4, .channels = 5})(x, y); });
}

class LargeConvolution : public Convolution {};

TEST_F(LargeConvolution, AwkwardSizes) {
  for (const std::size_t length : {32U, 449U}) check<complex>({{length}, {length}, circular}, 5);
  check<std::complex<double>>({{4096}, {100}, circular, true});
  for (const sizes& shape : {sizes{256, 54}, {512, 128}}) check<float>({shape, {3, 5}, circular, false, whole}, 1);
  check<float>({{3, 4}, {9, 7}, valid});
}

TEST_F(LargeConvolution, BatchesPastOneBindingAndTheStagingMemory) {
  const std::size_t count = 34000;
  const std::vector<float> signals = oracle::noise<float>(count * 1000, 1);
  const chirpvk::buffer<float> in(ctx, signals);
  chirpvk::buffer<float> out(ctx, signals.size());
  std::vector<float> taps(count * 2);
  for (std::size_t item = 0; item < count; ++item) taps[2 * item + 1] = static_cast<float>(item % 7 + 1);
  for (const auto algorithm : {direct, blocks, whole}) {
    const chirpvk::convolution_plan<float> plan(ctx, {{1000}, {2}, same, false, algorithm});
    const chirpvk::convolution_kernel kernel(plan, taps);
    if (algorithm != direct) ctx.run([&](auto& rec) { plan(rec, in, kernel, out); });
    const std::vector<float> found = algorithm == direct ? plan(signals, kernel) : out.download();
    for (std::size_t i = 1; i < found.size(); i += 1000)
      ASSERT_NEAR(found[i], signals[i - 1] * taps[i / 1000 * 2 + 1], 2e-5) << i;
  }
}

TEST_F(LargeConvolution, ATenSecondReverbRunsOnShortBlocks) {
  std::vector<float> response(480000);
  response.front() = 1;
  response.back() = 0.5;
  chirpvk::fir_stream stream(ctx, response);
  const std::vector<float> signal = oracle::noise<float>(response.size() + 1024, 1);
  std::vector<float> found(signal.size());
  stream(std::span(signal).first(response.size()), std::span(found).first(response.size()));
  for (std::size_t first = response.size(); first < signal.size(); first += 256) {
    const int before = spy::calls.dispatches;
    stream(std::span(signal).subspan(first, 256), std::span(found).subspan(first, 256));
    EXPECT_EQ(spy::calls.dispatches - before, 5);
  }
  for (std::size_t i = 0; i < signal.size(); ++i)
    ASSERT_NEAR(found[i], signal[i] + (i >= 479999 ? signal[i - 479999] / 2 : 0), 3e-6) << i;
}

}  // namespace convolution_test
