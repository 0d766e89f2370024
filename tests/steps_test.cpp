// The element-wise steps and the permutations.
#include "support/fixture.hpp"

namespace steps_test {

using namespace testing_support;

class Steps : public device_test {
 protected:
  template <class Real>
  void check_arithmetic(double bound) {
    using steps = chirpvk::elementwise<Real>;
    using stored = typename steps::complex;
    const auto widened = [](const std::vector<stored>& values) {
      std::vector<oracle::complex> wide;
      wide.reserve(values.size());
      for (const std::complex<typename steps::real> value : values) wide.emplace_back(value);
      return wide;
    };
    const std::vector<complex> noise = oracle::noise<complex>(std::size_t{3} * 701, 1);
    const std::vector<stored> values(noise.begin(), noise.end());
    const std::vector<oracle::complex> a = widened(values);
    const steps step(ctx);
    guarded<stored> x(ctx, values);
    guarded<stored> y(ctx, values.size());
    const auto expect = [&](auto record, auto element) {
      ctx.run(record);
      std::vector<oracle::complex> expected;
      for (std::size_t i = 0; i < a.size(); ++i) expected.push_back(element(i));
      EXPECT_LT(oracle::relative_error(widened(y.download()), expected), bound);
    };
    expect([&](auto& rec) { step.multiply(rec, x.view(), x.view(), y.view()); }, [&](auto i) { return a[i] * a[i]; });
    expect(
        [&](auto& rec) {
          step.multiply(rec, x.view(), x.view().subview(5, 701), y.view(), {.conjugate = true, .scale = 0.3});
        },
        [&](auto i) { return a[i] * std::conj(a[5 + i % 701]) * 0.3; });
    expect(
        [&](auto& rec) {
          step.scale(rec, x.view(), y.view(), {.conjugate = true, .scale = 0.7});
          step.scale(rec, y.view(), y.view(), {.scale = -2});
        },
        [&](auto i) { return std::conj(a[i]) * -1.4; });

    guarded<typename steps::real> sizes(ctx, values.size());
    ctx.run([&](auto& rec) { step.magnitude(rec, x.view(), sizes.view(), 3); });
    std::vector<double> expected;
    expected.reserve(a.size());
    for (const oracle::complex value : a) expected.push_back(3 * std::abs(value));
    EXPECT_LT(oracle::relative_error(sizes.download(), expected), bound);
  }

  /// Element i of the result of `record`, apart and in place, must be element `origin(i)` of the input.
  template <class T, class Record, class Origin>
  void check_permutation(std::size_t size, Record record, Origin origin) {
    std::vector<T> values(size);
    std::vector<T> expected(size);
    for (std::size_t i = 0; i < size; ++i) {
      values[i] = static_cast<float>(i);
      expected[i] = static_cast<float>(origin(i));
    }
    guarded<T> x(ctx, values);
    guarded<T> y(ctx, size);
    ctx.run([&](auto& rec) {
      record(rec, x.view(), y.view());
      record(rec, x.view(), x.view());
    });
    EXPECT_TRUE(y.download() == expected);
    EXPECT_TRUE(x.download() == expected);
  }

  template <class T>
  void check_shift(const chirpvk::fftshift_options& options, const std::vector<bool>& is_shifted) {
    const chirpvk::fftshift_plan<T> plan(ctx, options);
    const std::size_t size =
        std::accumulate(options.shape.begin(), options.shape.end(), std::size_t{3}, std::multiplies<>());
    for (const bool inverse : {false, true}) {
      check_permutation<T>(
          size,
          [&](auto& rec, auto in, auto out) { inverse ? plan.inverse(rec, in, out) : plan.forward(rec, in, out); },
          [&](std::size_t i) {
            std::size_t origin = 0;
            std::size_t step = 1;
            for (std::size_t axis = options.shape.size(); axis-- > 0; step *= options.shape[axis]) {
              const std::size_t n = options.shape[axis];
              origin += (i / step + (!is_shifted[axis] ? 0 : inverse ? n / 2 : n - n / 2)) % n * step;
            }
            return origin + i / step * step;
          });
    }
  }
};

TEST_F(Steps, ProductsConjugatesAndMagnitudes) {
  check_arithmetic<float>(2e-7);
  check_arithmetic<double>(4e-16);
  check_arithmetic<chirpvk::half>(1e-3);
}

TEST_F(Steps, MagnitudesNeitherOverflowNorVanish) {
  const chirpvk::buffer<complex> x(ctx,
                                   std::vector<complex>{{3e30F, -4e30F}, {3e-30F, 4e-30F}, 0, {INFINITY, 1}, {1, NAN}});
  chirpvk::buffer<float> y(ctx, x.size());
  ctx.run([&, step = chirpvk::elementwise<float>(ctx)](auto& rec) { step.magnitude(rec, x, y); });
  const std::vector<float> found = y.download();
  EXPECT_FLOAT_EQ(found[0], 5e30F);
  EXPECT_FLOAT_EQ(found[1], 5e-30F);
  EXPECT_EQ(found[2], 0);
  EXPECT_EQ(found[3], INFINITY);
  EXPECT_TRUE(std::isnan(found[4]));
}

TEST_F(Steps, ProductsPastOneBinding) {
  const std::vector<complex> values = oracle::noise<complex>(17'001'000, 1);
  const chirpvk::buffer<complex> x(ctx, values);
  chirpvk::buffer<complex> y(ctx, values.size());
  const chirpvk::elementwise<float> step(ctx);
  for (const std::size_t period : {std::size_t{1000}, values.size()}) {
    ctx.run([&](auto& rec) { step.multiply(rec, x, x.subview(0, period), y); });
    const std::vector<complex> found = y.download();
    for (std::size_t i = 0; i < values.size(); i += 997)
      ASSERT_LT(std::abs(found[i] - values[i] * values[i % period]), 1e-6) << i;
  }
}

TEST_F(Steps, FftshiftIsNumPys) {
  const chirpvk::buffer<float> frequencies(ctx, std::vector<float>{0, 1, 2, -2, -1});
  chirpvk::buffer<float> sorted(ctx, 5);
  ctx.run([&, plan = chirpvk::fftshift_plan<float>(ctx, {.shape = {5}})](auto& rec) {
    plan.forward(rec, frequencies, sorted);
  });
  EXPECT_EQ(sorted.download(), (std::vector<float>{-2, -1, 0, 1, 2}));
  check_shift<complex>({.shape = {30, 47}}, {true, true});
  check_shift<std::complex<double>>({.shape = {5, 1, 4, 7}, .axes = {-1, 0, 1}}, {true, true, false, true});
  check_shift<float>({.shape = {3, 2, 5, 3, 4}}, std::vector(5, true));
}

TEST_F(Steps, BitReversal) {
  for (const std::size_t bits : {0U, 3U, 9U, 14U}) {
    const std::size_t length = std::size_t{1} << bits;
    check_permutation<complex>(3 * length, chirpvk::bit_reversal_plan<complex>(ctx, length), [&](std::size_t i) {
      std::size_t reversed = i >> bits;
      for (std::size_t bit = 0; bit < bits; ++bit) reversed = 2 * reversed + (i >> bit & 1);
      return reversed;
    });
  }
}

TEST_F(Steps, BadCallsAreNamed) {
  chirpvk::buffer<complex> x(ctx, 12);
  const chirpvk::elementwise<float> step(ctx);
  const chirpvk::fftshift_plan<complex> shift(ctx, {.shape = {4}});
  const auto refuse = [&](std::initializer_list<std::string> words, auto record) {
    expect_invalid(words, [&] { ctx.run(record); });
  };
  refuse({"repeat", "12", "has 5"}, [&](auto& rec) { step.multiply(rec, x, x.subview(0, 5), x); });
  refuse({"partly overlap"}, [&](auto& rec) { step.multiply(rec, x, x.subview(0, 4), x); });
  refuse({"partly overlap"}, [&](auto& rec) { step.magnitude(rec, x, x.as<float>().subview(0, 12)); });
  refuse({"output must have 4", "has 8"}, [&](auto& rec) { step.scale(rec, x.subview(0, 4), x.subview(4, 8), {}); });
  refuse({"whole number", "has 6"}, [&](auto& rec) { shift.forward(rec, x.subview(0, 6), x.subview(6, 6)); });
  refuse({"partly overlap"}, [&](auto& rec) { shift.forward(rec, x.subview(0, 8), x.subview(4, 8)); });
  expect_invalid({"power of two", "12"}, [&] { chirpvk::bit_reversal_plan<float>(ctx, 12); });
  expect_invalid({"repeated"}, [&] { chirpvk::fftshift_plan<float>(ctx, {.shape = {4}, .axes = {0, 0}}); });
}

}  // namespace steps_test
