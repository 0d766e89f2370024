#include "support/fixture.hpp"

#include <numbers>

namespace fft_test {

using namespace testing_support;
using plan = chirpvk::fft_plan<float>;

/// Forward out of place, then inverse in place, each against FFTW. Returns the larger error.
double check_plan(const chirpvk::context& ctx, const plan& transform, std::size_t count) {
  SCOPED_TRACE(transform.describe());
  const std::size_t length = transform.length();
  const std::vector<complex> signal = oracle::noise<complex>(length * count, length);
  guarded<complex> in(ctx, signal);
  guarded<complex> out(ctx, signal.size());
  const std::size_t scratch = 4 * sizeof(complex) * signal.size();
  run_on_garbage(ctx, scratch, [&](auto& rec) { transform.forward(rec, in.view(), out.view()); });
  EXPECT_TRUE(in.download() == signal) << "the input changed";
  run_on_garbage(ctx, scratch, [&](auto& rec) { transform.inverse(rec, in.view(), in.view()); });

  // The inverse is the forward transform read backwards.
  std::vector<oracle::complex> expected = oracle::fft({signal.begin(), signal.end()}, length);
  const double forward_error = oracle::relative_error(out.download(), expected);
  for (std::size_t row = 0; row < count; ++row)
    std::ranges::reverse(std::span(expected).subspan(row * length + 1, length - 1));
  const double inverse_error = oracle::relative_error(in.download(), expected, 1 / static_cast<double>(length));
  EXPECT_LE(forward_error, error_bound(transform.describe()));
  EXPECT_LE(inverse_error, error_bound(transform.describe()));
  return std::max(forward_error, inverse_error);
}

/// Enough transforms for several workgroups and a partial one. Each plan lives until the next can share its pipelines.
void check_lengths(const chirpvk::context& ctx, const std::vector<std::size_t>& lengths) {
  std::optional<plan> transform;
  for (const std::size_t length : lengths) {
    transform = plan(ctx, {.shape = {length}});
    const double error = check_plan(ctx, *transform, length > 300000 ? 1 : 10000 / length + 3);
    if (sweeps()) std::printf("error %zu %.3g %.0e\n", length, error, error_bound(transform->describe()));
  }
}

std::vector<std::size_t> lengths_from(std::size_t first, std::size_t count) {
  std::vector<std::size_t> lengths(count);
  std::iota(lengths.begin(), lengths.end(), first);
  return lengths;
}

class FftLengths : public device_test {};

// In two, so that each stays short where a driver compiles slowly.
TEST_F(FftLengths, OneTo64) { check_lengths(ctx, lengths_from(1, 64)); }

TEST_F(FftLengths, From65To128) { check_lengths(ctx, lengths_from(65, 64)); }

TEST_F(FftLengths, BothSidesOfEachChangeOfAlgorithm) {
  std::vector<std::size_t> smooth;
  std::vector<std::size_t> rough;
  for (std::size_t power = 128; power <= std::min<std::size_t>(plan::max_length(ctx), 1 << 22); power *= 2) {
    smooth.insert(smooth.end(), {power / 4 * 3, power});
    // Bluestein's padded length passes a power of two between these.
    for (const std::size_t length : {power / 2 + 3, power - 1}) {
      if (!chirpvk::detail::is_smooth(static_cast<std::uint32_t>(length), 31)) rough.push_back(length);
    }
  }
  for (const auto& family : {smooth, rough})
    check_lengths(ctx, lengths_at_changes(ctx, chirpvk::detail::transform_kind::complex, family));
}

TEST_F(FftLengths, ASeededSample) {
  dice dice(spy::has_minimum_limits() ? 11 : 12);
  for (int i = 0; i < 10; ++i) check_lengths(ctx, {dice.length(129, 200000)});
}

class Fft : public device_test {};

TEST_F(Fft, TheKernelsThatAGpuGets) {
  check_lengths(open_context(spy::get_proc_addr_as_gpu), {17, 127, 400, 1001, 1024, 8192, 44100});
}

TEST_F(Fft, TheLongestLengths) {
  ASSERT_GE(plan::max_length(ctx), 1U << 22);
  check_lengths(ctx, {1 << 22, (1 << 22) - 3});
}

TEST_F(Fft, BluesteinsRoundingDoesNotAddUpToAGain) {
  const std::vector<complex> signal = oracle::noise<complex>(65537, 1);
  std::vector<complex> spectrum(signal.size());
  plan(ctx, {.shape = {65537}}).forward(signal, spectrum);
  const auto energy = [](const std::vector<complex>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0,
                           [](double sum, oracle::complex z) { return sum + std::norm(z); });
  };
  EXPECT_NEAR(std::sqrt(energy(spectrum) / 65537 / energy(signal)), 1, 1.2e-7);
}

TEST_F(Fft, SignAndBinOrderAreNumPys) {
  std::vector<complex> tone(12);
  for (std::size_t n = 0; n < 12; ++n)
    tone[n] = std::polar(1.0, 2 * std::numbers::pi * 5 * static_cast<double>(n) / 12);
  std::vector<complex> expected(12);
  expected[5] = 12;
  EXPECT_LT(oracle::relative_error(chirpvk::fft(tone), expected), 4e-7);
  EXPECT_LT(oracle::relative_error(chirpvk::ifft(expected), tone), 4e-7);
  EXPECT_LT(oracle::relative_error(chirpvk::fft(tone, chirpvk::norm::forward), expected, 1.0 / 12), 4e-7);
}

TEST_F(Fft, TheFourScalings) {
  using chirpvk::norm;
  for (const std::size_t length : {60U, 37U, 20000U}) {
    const auto n = static_cast<double>(length);
    const plan keeps_the_pipelines(ctx, {.shape = {length}});
    const std::vector<complex> signal = oracle::noise<complex>(2 * length, 1);
    for (const auto& [scaling, forward, inverse] : {std::tuple{norm::backward, 1.0, 1 / n},
                                                    {norm::ortho, 1 / std::sqrt(n), 1 / std::sqrt(n)},
                                                    {norm::forward, 1 / n, 1.0},
                                                    {norm::none, 1.0, 1.0}}) {
      const plan transform(ctx, {.shape = {length}, .norm = scaling});
      std::vector<complex> out(signal.size());
      transform.forward(signal, out);
      EXPECT_LT(oracle::relative_error(out, oracle::fft({signal.begin(), signal.end()}, length), forward), 6e-7);
      out = signal;
      transform.inverse(out, out);
      EXPECT_LT(oracle::relative_error(out, oracle::fft({signal.begin(), signal.end()}, length, true), inverse), 6e-7);
    }
  }
}

TEST_F(Fft, OnePlanTakesAnyBatchCount) {
  const plan transform(ctx, {.shape = {48}});
  for (const std::size_t count : {0U, 1U, 2U, 33U, 257U}) check_plan(ctx, transform, count);
}

TEST_F(Fft, LargeBatchesSplitAcrossDispatchesAndBindings) {
  // Past the 128 MiB of the smallest binding, and 65,535 workgroups of one transform.
  check_plan(ctx, plan(ctx, {.shape = {256}}), 70001);
  // Past the scratch budget.
  check_plan(ctx, plan(ctx, {.shape = {1 << 16}}), 257);
}

TEST_F(Fft, HostCallsPassMoreThanTheStagingMemory) {
  for (const std::size_t length : {1000U, 3U << 20}) {
    const std::vector<complex> signal = oracle::noise<complex>(length * (5'000'000 / length), 2);
    std::vector<complex> out(signal.size());
    plan(ctx, {.shape = {length}}).forward(signal, out);
    EXPECT_LT(oracle::relative_error(out, oracle::fft({signal.begin(), signal.end()}, length)), 6e-7);
  }
}

TEST_F(Fft, ANanSpoilsOnlyItsOwnTransform) {
  for (const std::size_t length : {16U, 37U, 20000U}) {
    std::vector<complex> rows = oracle::noise<complex>(3 * length, 3);
    rows[length] = rows[2 * length - 1] = {NAN, NAN};
    plan(ctx, {.shape = {length}}).forward(rows, rows);
    for (std::size_t i = 0; i < rows.size(); ++i)
      ASSERT_EQ(std::isnan(rows[i].real()), i / length == 1) << length << " " << i;
  }
}

TEST_F(Fft, ThePlanCacheIsBounded) {
  struct fake_plan {
    std::size_t bytes;
    [[nodiscard]] std::size_t table_bytes() const { return bytes; }
  };
  chirpvk::detail::plan_cache<int, fake_plan> cache;
  int made = 0;
  const auto use = [&](int key, std::size_t bytes = 1) { cache.get(key, [&] { return ++made, fake_plan{bytes}; }); };
  for (int key = 0; key < 16; ++key) use(key);
  use(0);
  use(16);
  use(0);
  EXPECT_EQ(made, 17);
  use(1);
  EXPECT_EQ(made, 18);
  use(99, std::size_t{1} << 30);
  use(99);
  use(1);
  EXPECT_EQ(made, 20);
}

// Every length to 4096 in blocks of 32, then 200 longer ones. GTEST_TOTAL_SHARDS spreads them over processes.
class FftSweep : public device_test, public testing::WithParamInterface<std::size_t> {};

TEST_P(FftSweep, MatchesFftw) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  const std::size_t longest = std::min<std::size_t>(plan::max_length(ctx), 1 << 26);
  const std::size_t number = GetParam();
  if (number < 2) return check_lengths(ctx, {longest - 5 * number});
  check_lengths(
      ctx, number < 200 ? std::vector{dice(number).length(4097, longest)} : lengths_from(32 * (number - 200) + 1, 32));
}

INSTANTIATE_TEST_SUITE_P(Sweep, FftSweep, testing::Range<std::size_t>(0, 328));

}  // namespace fft_test
