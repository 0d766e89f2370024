// Users' code inside the FFT.
#include <marking_hook.hpp>
#include <plain_hook.hpp>

#include "support/fixture.hpp"

namespace hooks_test {

using namespace testing_support;
using namespace chirpvk;
using marked = std::array<float, 4>;

class Hooks : public device_test {
 protected:
  template <template <class, class> class Plan>
  void check_marking(std::size_t length, std::size_t count, bool on_host) {
    constexpr bool is_real = std::is_same_v<Plan<float, float>, real_fft_plan<float>>;
    const Plan<marking_hook, marking_hook> plan(ctx, {.shape = {length}});
    SCOPED_TRACE(plan.describe());
    std::vector<std::int8_t> samples;
    for (const float value : oracle::noise<float>(length * count, length))
      samples.push_back(static_cast<std::int8_t>(127 * value));
    const std::vector<std::uint16_t> offsets{3, 0, 9};
    guarded<std::uint16_t> extra(ctx, offsets);
    const auto bins = static_cast<std::uint32_t>(plan.spectrum_size());
    std::vector<marked> found(plan.spectrum_size(count));
    if (on_host) {
      plan.forward(samples, found, {0.5F, -2, bins}, extra.view());
    } else {
      guarded<std::int8_t> in(ctx, samples);
      guarded<marked> out(ctx, found.size());
      run_on_garbage(ctx, 1 << 20, [&](recorder& rec) {
        plan.forward(rec, in.view(), out.view(), {0.5F, -2, bins}, extra.view());
      });
      found = out.download();
    }
    for (const std::size_t item : {std::size_t{0}, count - 1}) {
      std::vector<oracle::complex> loaded;
      for (std::size_t i = 0; i < length; ++i)
        loaded.emplace_back((samples[item * length + length - 1 - i] - 2) * 0.5, is_real ? 0 : offsets[i % 3]);
      std::vector<oracle::complex> expected = oracle::fft(loaded, length);
      expected.resize(bins);
      std::vector<complex> spectrum;
      for (std::size_t bin = 0; bin < bins; ++bin) {
        const auto& [re, im, number, index] = found[item * bins + bins - 1 - bin];
        ASSERT_EQ(number, item);
        ASSERT_EQ(index, bin);
        spectrum.emplace_back(re, im);
      }
      EXPECT_LT(oracle::relative_error(spectrum, expected), error_bound(plan.describe()));
    }
  }
};

TEST_F(Hooks, RunInEveryAlgorithm) {
  for (const std::size_t length : {1U, 60U, 101U, 6000U, 4099U}) check_marking<fft_plan>(length, 3, false);
  for (const std::size_t length : {45U, 12000U}) check_marking<real_fft_plan>(length, 2, false);
}

TEST_F(Hooks, ItemsKeepTheirNumbersFromSliceToSlice) { check_marking<fft_plan>(60, 9000, true); }

TEST_F(Hooks, ReachTheEndOfTheLargestBinding) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  check_marking<fft_plan>(64, ctx.device()->binding_bytes() / (64 * sizeof(marked)), false);
}

/// Shows that the other tests would not miss such a read.
TEST_F(Hooks, TheBoundsCheckSeesAReadPastABuffer) {
  if (!spy::checks_bounds()) GTEST_SKIP() << "only with CHIRPVK_TEST_VALIDATION=bounds";
  const fft_plan<marking_hook> plan(ctx, {.shape = {3}});
  const buffer<std::int8_t> in(ctx, 4);
  buffer<marked> out(ctx, 3);
  const buffer<std::uint16_t> one_too_few(ctx, 2);
  std::vector<std::string> problems;
  spy::expected_problems = &problems;
  ctx.run([&](recorder& rec) { plan.forward(rec, in.subview(0, 3), out, {1, 0, 3}, one_too_few); });
  spy::expected_problems = nullptr;
  ASSERT_FALSE(problems.empty());
  EXPECT_NE(problems[0].find("out of bounds"), std::string::npos) << problems[0];
}

TEST_F(Hooks, TheInverseIsScaled) {
  const fft_plan<plain_hook> plan(ctx, {.shape = {24}, .norm = norm::ortho});
  const std::vector<complex> in = oracle::noise<complex>(48, 1);
  std::vector<complex> out(in.size());
  plan.inverse(in, out);
  EXPECT_LT(oracle::relative_error(out, oracle::fft({in.begin(), in.end()}, 24, true), 1 / std::sqrt(24.0)), 4e-7);

  buffer<complex> data(ctx, in);
  const fft_plan<marking_hook> marking(ctx, {.shape = {1}});
  ctx.run([&](recorder& rec) {
    expect_invalid({"in place"}, [&] { plan.forward(rec, data, data); });
    expect_invalid({"whole number"}, [&] { plan.forward(rec, data.subview(0, 23), data.subview(24, 23)); });
    expect_invalid({"needs its extra"}, [&] {
      marking.forward(rec, data.as<std::int8_t>().subview(0, 1), data.as<marked>().subview(1, 1));
    });
  });
  expect_invalid({"one length"}, [&] { fft_plan<plain_hook>(ctx, {.shape = {4, 4}}); });
  expect_error(errc::too_large, {"at most"}, [&] { fft_plan<plain_hook>(ctx, {.shape = {1U << 29}}); });
}

}  // namespace hooks_test
