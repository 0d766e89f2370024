#include "support/fixture.hpp"

namespace real_fft_test {

using namespace testing_support;
using plan = chirpvk::real_fft_plan<float>;

/// The spectra to invert are noise, so DC and Nyquist have imaginary parts to ignore.
void check_length(const chirpvk::context& ctx, std::size_t length) {
  const plan transform(ctx, {.shape = {length}});
  SCOPED_TRACE(transform.describe());
  const std::size_t count = length > 300000 ? 1 : 10000 / length + 4;
  const std::vector<float> signal = oracle::noise<float>(length * count, length);
  const std::vector<complex> spectra = oracle::noise<complex>(transform.bins() * count, length);
  guarded<float> signal_in(ctx, signal);
  guarded<complex> spectra_in(ctx, spectra);
  guarded<float> signal_out(ctx, signal.size());
  guarded<complex> spectra_out(ctx, spectra.size());
  run_on_garbage(ctx, 32 * signal.size(),
                 [&](auto& rec) { transform.forward(rec, signal_in.view(), spectra_out.view()); });
  run_on_garbage(ctx, 32 * signal.size(),
                 [&](auto& rec) { transform.inverse(rec, spectra_in.view(), signal_out.view()); });

  const double bound = error_bound(transform.describe());
  EXPECT_LE(oracle::relative_error(spectra_out.download(), oracle::rfft({signal.begin(), signal.end()}, length)),
            bound);
  EXPECT_LE(oracle::relative_error(signal_out.download(), oracle::irfft({spectra.begin(), spectra.end()}, length),
                                   1 / static_cast<double>(length)),
            bound);
  EXPECT_TRUE(signal_in.download() == signal && spectra_in.download() == spectra) << "an input changed";
}

class RealFft : public device_test {};

TEST_F(RealFft, ShortLengths) {
  for (const std::size_t length : {1U, 2U, 3U, 4U, 5U, 6U, 8U, 9U, 15U, 16U, 31U, 37U, 74U, 100U, 105U})
    check_length(ctx, length);
}

TEST_F(RealFft, BothSidesOfEachChangeOfAlgorithm) {
  const std::vector<std::size_t> smooth{1001, 4096, 6561, 16384, 19683, 48000, 177147, 1 << 22};
  for (const std::size_t length : lengths_at_changes(ctx, chirpvk::detail::transform_kind::real_to_half, smooth))
    check_length(ctx, length);
}

TEST_F(RealFft, LengthsThatBrokeOtherLibraries) {
  for (const std::size_t length : {8738U, 8806U, 13000U}) check_length(ctx, length);
}

TEST_F(RealFft, TheKernelsThatAGpuGets) {
  const chirpvk::context gpu = open_context(spy::get_proc_addr_as_gpu);
  for (const std::size_t length : {30U, 2048U}) check_length(gpu, length);
}

TEST_F(RealFft, ThreePasses) {
  // A planner picks these only for lengths that take too long here, so the factors are given.
  using namespace chirpvk::detail;
  const std::vector<float> signal = oracle::noise<float>(std::size_t{2} * 1260, 1);
  const chirpvk::buffer<float> in(ctx, signal);
  const chirpvk::buffer<complex> half(ctx, std::size_t{2} * 631);
  const chirpvk::buffer<float> back(ctx, signal.size());
  const auto batch_of = [&](const auto& data) {
    const auto element_bytes = static_cast<u32>(sizeof(typename std::remove_cvref_t<decltype(data)>::value_type));
    return batch{region_of(data.view(), ctx.handles().device, ""), element_bytes, static_cast<u32>(data.size() / 2)};
  };
  for (const std::vector<u32>& factors : {std::vector<u32>{14, 6, 15}, {15, 7, 12}}) {
    for (const bool inverse : {false, true}) {
      program forced =
          stockham_program({1260, inverse ? transform_kind::half_to_real : transform_kind::real_to_half}, factors);
      for (pass& p : forced.passes) p.shape = best_shape(p.task, limits_of(*ctx.device())).shape;
      const executable ready(ctx, forced, table(), {});
      run_on_garbage(ctx, 1 << 20, [&](auto& rec) {
        std::vector<dispatch> dispatches;
        ready.append(dispatches,
                     {{inverse ? batch_of(half) : batch_of(in)},
                      {inverse ? batch_of(back) : batch_of(half)},
                      {2, 1, 1},
                      inverse},
                     rec.scratch(ready.scratch_bytes({2, 1, 1})));
        rec.record(dispatches);
      });
    }
    EXPECT_LE(oracle::relative_error(half.download(), oracle::rfft({signal.begin(), signal.end()}, 1260)), 6e-7);
    EXPECT_LE(oracle::relative_error(back.download(), signal, 1260), 6e-7);
  }
}

TEST_F(RealFft, TheInverseIgnoresImaginaryDcAndNyquistWhateverTheyAre) {
  for (const std::size_t length : {8U, 74U, 8192U, 48000U}) {
    const plan transform(ctx, {.shape = {length}});
    std::vector<complex> spectrum = oracle::noise<complex>(transform.bins(), 1);
    std::vector<float> clean(length);
    std::vector<float> dirty(length);
    transform.inverse(spectrum, clean);
    spectrum.front().imag(1e30F);
    spectrum.back().imag(NAN);
    transform.inverse(spectrum, dirty);
    EXPECT_TRUE(clean == dirty) << length;
  }
}

TEST_F(RealFft, ALoudRowDoesNotTouchAQuietOne) {
  std::vector<float> rows = oracle::noise<float>(210, 1);
  std::fill_n(rows.begin(), 105, 1e20F);
  std::vector<complex> spectra(106);
  plan(ctx, {.shape = {105}}).forward(rows, spectra);
  EXPECT_LE(oracle::relative_error(std::span(spectra).last(53), oracle::rfft({rows.begin() + 105, rows.end()}, 105)),
            4e-7);
}

TEST_F(RealFft, OneLiners) {
  const std::vector<float> signal{1, 2, 3, 4, 5};
  const std::vector<complex> spectrum = chirpvk::rfft(signal, chirpvk::norm::ortho);
  EXPECT_LT(oracle::relative_error(spectrum, oracle::rfft({1, 2, 3, 4, 5}, 5), 1 / std::sqrt(5.0)), 4e-7);
  EXPECT_LT(oracle::relative_error(chirpvk::irfft(spectrum, 5, chirpvk::norm::ortho), signal), 4e-7);
  EXPECT_LT(oracle::relative_error(chirpvk::fft(signal), oracle::fft({1, 2, 3, 4, 5}, 5)), 4e-7);
  expect_invalid({"4 bins", "has 3"}, [&] { chirpvk::irfft(spectrum, 6); });
}

class RealFftSweep : public device_test, public testing::WithParamInterface<std::size_t> {};

TEST_P(RealFftSweep, MatchesFftw) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  check_length(ctx, GetParam() <= 64
                        ? GetParam()
                        : dice(GetParam()).length(65, std::min<std::size_t>(plan::max_length(ctx), 1 << 24)));
}

INSTANTIATE_TEST_SUITE_P(Sweep, RealFftSweep, testing::Range<std::size_t>(1, 161));

}  // namespace real_fft_test
