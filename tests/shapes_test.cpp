// Transforms of several axes and other precisions: known answers, and inputs that broke other libraries.
#include <future>

#include "support/trial.hpp"

namespace shapes_test {

using namespace testing_support;
using chirpvk::half;
using chirpvk::norm;
using enum plan_kind;
using enum storage_pair;

class Pitfalls : public device_test {};

TEST_F(Pitfalls, ScatteredBadLengths) {
  for (const std::size_t length : {3146U, 3718U}) run_trial(ctx, {fft, doubles, {.shape = {length}}});
  for (const std::size_t length : {6110U, 6308U}) run_trial(ctx, {real, doubles, {.shape = {length}}});
  for (const std::size_t length : {8738U, 8806U}) run_trial(ctx, {real, floats, {.shape = {length}}});
  for (const std::size_t length : {1348U, 1208U}) run_trial(ctx, {fft, floats, {.shape = {length, length}}});
  run_trial(ctx, {.kind = cosine, .options = {.shape = {675, 675}}, .type = 1});
}

TEST_F(Pitfalls, RealRowsInPlaceAreRightInABatch) {
  const auto in_place = [](const std::vector<std::size_t>& shape, std::size_t count, bool inverse) {
    return trial{.kind = real,
                 .options = {.shape = shape, .signal = chirpvk::padded_rows(shape)},
                 .count = count,
                 .inverse = inverse,
                 .placed = placement::in_place};
  };
  for (const bool inverse : {false, true}) {
    run_trial(ctx, in_place({13000}, 4, inverse));
    run_trial(ctx, in_place({13090}, 10, inverse));
  }
  run_trial(ctx, in_place({10, 13090}, 1, false));
}

TEST_F(Pitfalls, APaddedPitchWithSeveralPasses) {
  const chirpvk::array_layout pitched{.strides = {1028, 1}};
  run_trial(ctx, {.storage = doubles,
                  .options = {.shape = {4096, 1024}, .axes = {0}, .signal = pitched, .spectrum = pitched},
                  .placed = placement::in_place});
}

TEST_F(Pitfalls, AxesOfLengthOne) {
  for (const plan_kind kind : {fft, real, cosine}) {
    run_trial(ctx, {kind, floats, {.shape = {3, 1, 2, 2}, .axes = {-2, -1}}});
    run_trial(ctx, {kind, floats, {.shape = {3, 1, 2, 1}, .axes = {3, 1}}});
  }
}

TEST_F(Pitfalls, OddRealShapes) {
  for (const std::size_t width : {243U, 135U}) run_trial(ctx, {real, floats, {.shape = {256, width}}});
}

// The spectrum is noise, and so not that of any real signal.
TEST_F(Pitfalls, TheInverseRealTransformTakesAnyInputAndKeepsIt) {
  for (const std::size_t side : {8U, 200U})
    run_trial(ctx, {.kind = real, .options = {.shape = {side, side}}, .inverse = true});
}

TEST_F(Pitfalls, IndicesDoNotOverflow) {
  const auto refuse = [&](const chirpvk::fft_options& options) {
    expect_error(chirpvk::errc::too_large, {"at most"}, [&] { chirpvk::fft_plan<float>(ctx, options); });
  };
  refuse({.shape = {(1 << 28) + 1}});
  refuse({.shape = {1 << 16, 1 << 15}});
  refuse({.shape = {1 << 16, 1 << 16, 1 << 16, 1 << 16}});
  refuse({.shape = {std::size_t{1} << 32, 4}, .axes = {1}});
  refuse({.shape = {4, 4}, .signal = {.strides = {std::size_t{1} << 63, 1}}});
  refuse({.shape = {4}, .spectrum = {.distance = static_cast<std::size_t>(-4)}});
  refuse({.shape = {1 << 20, 1 << 20}, .signal = {.shape = {1, 1}}, .spectrum = {.shape = {1, 1}}});
}

TEST_F(Pitfalls, RealDoublesOnAnEightByteBoundary) {
  run_trial(ctx, {.kind = real, .storage = doubles, .options = {.shape = {96}}, .offset = 1});
}

TEST_F(Pitfalls, HalfPrecisionScalesBeforeItStores) {
  std::vector<chirpvk::complex_half> values;
  double sum = 0;
  for (const float value : oracle::noise<float>(std::size_t{64} * 64 * 64, 1))
    sum += values.emplace_back(std::abs(value)).real;
  ASSERT_GT(sum, 65504);
  for (const bool half_arithmetic : {false, true}) {
    for (const auto& [scaling, divisor] : {std::pair{norm::ortho, 512.0}, {norm::forward, 262144.0}}) {
      std::vector<chirpvk::complex_half> spectrum(values.size());
      chirpvk::fft_plan<half>(ctx, {.shape = {64, 64, 64}, .norm = scaling, .half_arithmetic = half_arithmetic})
          .forward(values, spectrum);
      EXPECT_NEAR(spectrum[0].real * divisor / sum, 1, half_arithmetic ? 4e-3 : 1e-3);
      EXPECT_TRUE(std::ranges::all_of(spectrum, [](complex z) { return std::isfinite(std::abs(z)); }));
    }
  }
  run_trial(ctx, {fft, halves, {.shape = {1280}}});
}

class Shapes : public device_test {};

TEST_F(Shapes, OneLinersGiveNumPysAndSciPysValues) {
  const std::vector<double> values{1, 2, 3, 4, 5, 6};
  const double root = std::sqrt(3.0);
  const std::vector<oracle::complex> spectrum{21, {-3, root}, {-3, -root}, -9, 0, 0};
  EXPECT_LT(oracle::relative_error(chirpvk::fftn(values, {.shape = {2, 3}}), spectrum), 1e-15);
  EXPECT_LT(oracle::relative_error(chirpvk::ifftn(spectrum, {.shape = {2, 3}}), values), 1e-15);
  const std::vector<oracle::complex> half_spectrum = chirpvk::rfftn(values, {.shape = {2, 3}});
  EXPECT_LT(oracle::relative_error(half_spectrum, std::vector<oracle::complex>{21, {-3, root}, -9, 0}), 1e-15);
  EXPECT_LT(oracle::relative_error(chirpvk::irfftn(half_spectrum, {.shape = {2, 3}}), values), 1e-15);
  // numpy.fft.fft([1, 2], n=4)
  EXPECT_EQ(chirpvk::fftn(std::vector<float>{1, 2}, {.shape = {4}, .signal = {.shape = {2}}}),
            (std::vector<complex>{3, {1, -2}, -1, {1, 2}}));
  EXPECT_LT(
      oracle::relative_error(chirpvk::fftn(values, {.shape = {2}}), std::vector{3.0, -1.0, 7.0, -1.0, 11.0, -1.0}),
      1e-15);
  expect_invalid({"no shape"}, [&] { chirpvk::fftn(values, {.axes = {0, 1}}); });
  expect_invalid({"transforms of 8", "has 6"}, [&] { chirpvk::fftn(values, {.shape = {2, 4}}); });
}

TEST_F(Shapes, CosineAndSineTransformsGiveSciPysValues) {
  const std::vector<double> values{1, 2, 4, -3};
  // SciPy 1.18.1's dct and dst of types 1 to 4, with norm="ortho".
  const std::array<std::vector<double>, 8> expected{{
      {2.6476050342100286, 1.4929044958307771, -3.6041902811624302, 2.787693700234704},
      {2.0000000000000004, 2.0719298296065563, -4.0, 2.388955165168771},
      {2.9947688146570806, 1.0010405474607622, -4.001040547460763, 2.005231185342919},
      {3.0269363729302228, -1.2834988311369058, -2.206207011191748, 3.784565704076308},
      {2.865509661124905, 1.6625077511098136, -3.4334901167761984, 2.68999404785583},
      {3.3784927944829324, 1.0, -2.9301512653149677, 3.0000000000000004},
      {2.3837239798258514, 2.070889282145795, -2.929110717854206, 3.383723979825852},
      {1.19483608488407, 4.095499486710623, -3.0887849477323264, 1.502883305940334},

  }};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const chirpvk::dct_options options{.type = static_cast<int>(i % 4 + 1), .sine = i >= 4, .norm = norm::ortho};
    EXPECT_LT(oracle::relative_error(chirpvk::dct(values, options), expected[i]), 1e-14) << i;
    EXPECT_LT(oracle::relative_error(chirpvk::idct(expected[i], options), values), 1e-14) << i;
  }
}

TEST_F(Shapes, SmallBlocksTakeOneDispatch) {
  for (const auto& [shape, dispatches] :
       {std::pair{std::vector<std::size_t>{32, 32}, 1}, {{8, 6, 10}, 1}, {{32, 32, 32}, 2}}) {
    const chirpvk::fft_plan<float> plan(ctx, {.shape = shape});
    chirpvk::buffer<complex> data(ctx, plan.signal_size(2));
    const int before = spy::calls.dispatches;
    ctx.run([&](auto& rec) { plan.forward(rec, data, data); });
    EXPECT_EQ(spy::calls.dispatches - before, dispatches) << plan.describe();
  }
}

TEST_F(Shapes, HostCallsLeaveTheGapsToOtherThreads) {
  const chirpvk::fft_plan<float> plan(ctx, {.shape = {64}, .spectrum = {.strides = {2}}});
  const std::vector<complex> ones(std::size_t{64} * 100, 1);
  for (int attempt = 0; attempt < 10; ++attempt) {
    std::vector<complex> channels(2 * ones.size());
    std::future other = std::async(std::launch::async, [&] { plan.forward(ones, std::span(channels).subspan(1)); });
    plan.forward(ones, channels);
    other.get();
    ASSERT_EQ(std::ranges::count(channels, complex(64)), 200);
  }
}

TEST_F(Shapes, AMissingFeatureIsNamed) {
  chirpvk::device_handles plain = ctx.handles();
  plain.features = {};
  const chirpvk::context guest(plain);
  const auto refuse = [&](const char* feature, auto make) {
    expect_error(chirpvk::errc::unsupported, {feature, "features"}, make);
  };
  refuse("shaderFloat64", [&] { chirpvk::fft_plan<double>(guest, {.shape = {8}}); });
  refuse("shaderFloat64", [&] { chirpvk::elementwise<double>{guest}; });
  refuse("storageBuffer16BitAccess", [&] { chirpvk::real_fft_plan<half>(guest, {.shape = {8}}); });
  refuse("WriteWithoutFormat", [&] { chirpvk::fft_plan<chirpvk::texels<2>>(guest, {.shape = {8, 8}}); });
  plain.features.storage16 = true;
  refuse("shaderFloat16",
         [&] { chirpvk::fft_plan<half>(chirpvk::context(plain), {.shape = {8}, .half_arithmetic = true}); });
  // Complex numbers in half precision are whole words.
  run_trial(guest, {fft, halves, {.shape = {8}}});
}

TEST_F(Shapes, BadOptionsAreNamed) {
  const auto refuse = [&](std::initializer_list<std::string> words, const chirpvk::fft_options& options) {
    expect_invalid(words, [&] { chirpvk::real_fft_plan<float>(ctx, options); });
  };
  refuse({"axis 1 is repeated"}, {.shape = {4, 4}, .axes = {1, -1}});
  refuse({"no axis 2", "2 axes"}, {.shape = {4, 4}, .axes = {2}});
  refuse({"no axis -3"}, {.shape = {4, 4}, .axes = {-3}});
  refuse({"signal needs 2 strides", "has 1"}, {.shape = {4, 4}, .signal = {.strides = {1}}});
  refuse({"spectrum's shape (3)", "(4, 3)"}, {.shape = {4, 4}, .spectrum = {.shape = {3}}});
  refuse({"too short", "axis 0, which is not transformed"},
         {.shape = {4, 4}, .axes = {1}, .signal = {.shape = {3, 4}}});
  refuse({"too short"}, {.shape = {4}, .signal = {.shape = {0}}});
  expect_invalid({"half arithmetic"}, [&] { chirpvk::fft_plan<double>(ctx, {.shape = {4}, .half_arithmetic = true}); });
  expect_invalid({"type", "is 5"}, [&] { chirpvk::dct_plan<float>(ctx, {.shape = {4}, .type = 5}); });
  expect_invalid({"type 1", "at least 2"}, [&] { chirpvk::dct_plan<float>(ctx, {.shape = {4, 1}, .type = 1}); });
}

TEST_F(Shapes, BadCallsAreNamed) {
  std::vector<complex> x(64);
  std::vector<complex> y(64);
  const std::span reals(reinterpret_cast<float*>(x.data()), 128);
  const chirpvk::real_fft_plan<float> plain(ctx, {.shape = {4, 6}});
  expect_invalid({"output must have 16", "has 24"}, [&] { plain.forward(reals.first(24), std::span(y).first(24)); });
  expect_invalid({"in place", "24 bytes in one and 32", "pad the real rows"},
                 [&] { plain.forward(reals.first(32), std::span(x).first(16)); });

  const chirpvk::fft_plan<float> crossed(
      ctx, {.shape = {4, 4}, .signal = {.strides = {3, 1}, .distance = 16}, .spectrum = {.strides = {1, 4}}});
  expect_invalid({"output's elements overlap", "(3, 1)"}, [&] { crossed.inverse(y, x); });
  expect_invalid({"in place", "axis 0"}, [&] { crossed.forward(x, x); });
  expect_invalid({"whole number", "13 elements, each 16 after", "has 20"},
                 [&] { crossed.forward(std::span(x).first(20), y); });

  // Frames may overlap as an input, but not as an output.
  const chirpvk::fft_options frames{.shape = {16}, .signal = {.distance = 4}};
  run_trial(ctx, {.options = frames, .count = 4});
  expect_invalid({"overlap", "4 items are 4 apart"},
                 [&] { chirpvk::fft_plan<float>(ctx, frames).inverse(y, std::span(x).first(28)); });

  const chirpvk::fft_plan<chirpvk::split<float>, float> parts(ctx, {.shape = {16}});
  expect_invalid({"16 real parts, but 32"}, [&] {
    parts.forward({reals.first(16), reals.last(32)}, std::span(y).first(16));
  });
  expect_invalid({"real and imaginary parts overlap"}, [&] {
    parts.inverse(std::span(y).first(16), {reals.first(16), reals.subspan(8, 16)});
  });
}

TEST_F(Shapes, HalfRoundsToNearestEven) {
  for (std::uint32_t bits = 0; bits < 0x7c00; ++bits) {
    const auto of = [](std::uint32_t pattern) -> float {
      return std::bit_cast<half>(static_cast<std::uint16_t>(pattern));
    };
    ASSERT_EQ(half(-of(bits)).bits, bits | 0x8000);
    const float middle = (of(bits) + (bits == 0x7bff ? 65536 : of(bits + 1))) / 2;
    ASSERT_EQ(half(middle).bits, bits + bits % 2);
    ASSERT_EQ(half(std::nextafter(middle, 0.0F)).bits, bits);
  }
  EXPECT_EQ(half(1).bits, 0x3c00);
  EXPECT_EQ(half(0x1p-24F).bits, 1);
  EXPECT_EQ(float(half(1e30F)), INFINITY);
  EXPECT_TRUE(std::isnan(float(half(NAN))));
}

class LargeShapes : public Shapes {};

TEST_F(LargeShapes, LongCosineTransforms) {
  for (int type = 1; type <= 4; ++type) {
    for (const std::size_t length : {24000U, 10007U}) {
      run_trial(ctx, {.kind = cosine,
                      .options = {.shape = {length}, .norm = norm::ortho},
                      .type = type,
                      .sine = length % 2 == 0,
                      .count = 2});
    }
  }
}

// On a GPU, the first step of each begins a second axis.
TEST_F(LargeShapes, LongColumnsOfDenseArrays) {
  if (ctx.is_software()) GTEST_SKIP() << "the suite Programs has small cases";
  run_trial(ctx, {fft, floats, {.shape = {1024, 1024}}, 2, false, 5});
  run_trial(ctx, {.options = {.shape = {2704, 735}}, .count = 3, .inverse = true, .placed = placement::in_place});
  run_trial(ctx, {.storage = doubles, .options = {.shape = {128, 128, 128}}, .placed = placement::in_place});
}

/// The scratch memory that recording an inverse takes.
template <class Plan>
std::size_t scratch_bytes_of(const chirpvk::fft_options& options, std::size_t count) {
  const chirpvk::context ctx = open_context();
  const Plan plan(ctx, options);
  const std::size_t before_planning = spy::live_bytes;
  const Plan second(ctx, options);
  // Staging memory may grow by the tables too.
  EXPECT_LE(spy::live_bytes - before_planning, 2 * plan.table_bytes() + 8192);
  EXPECT_LT(plan.table_bytes(), 4U << 20);

  const chirpvk::buffer<complex> in(ctx, plan.spectrum_size(count));
  const chirpvk::buffer<complex> out(ctx, plan.spectrum_size(count));
  std::size_t bytes = 0;
  const auto record_only = [&](chirpvk::recorder& rec) {
    const std::size_t before = spy::live_bytes;
    plan.inverse(rec, {in.handle(), 0, plan.spectrum_size(count)}, {out.handle(), 0, plan.signal_size(count)});
    bytes = spy::live_bytes - before;
    throw std::runtime_error("do not submit");
  };
  EXPECT_THROW(ctx.run(record_only), std::runtime_error);
  return bytes;
}

TEST_F(LargeShapes, APlanHoldsOnlyTablesAndScratchIsBounded) {
  EXPECT_EQ(scratch_bytes_of<chirpvk::fft_plan<float>>({.shape = {300, 400}}, 10), 0U);
  for (const std::size_t bytes :
       {scratch_bytes_of<chirpvk::real_fft_plan<float>>({.shape = {600, 1000}}, 150),
        scratch_bytes_of<chirpvk::fft_plan<half>>({.shape = {10007, 300}}, 14),
        scratch_bytes_of<chirpvk::fft_plan<float>>({.shape = {140, 100003}, .axes = {1}}, 3)}) {
    EXPECT_GT(bytes, 0U);
    EXPECT_LE(bytes, 256U << 20);
  }
}

TEST_F(LargeShapes, BatchesAndLinesPastTheScratchBudget) {
  // The array between the axes is in float, so twice as large as either end.
  const chirpvk::fft_plan<half> plan(ctx, {.shape = {128, 128}, .norm = norm::ortho});
  const std::vector<complex> item = oracle::noise<complex>(plan.signal_size(), 1);
  std::vector<chirpvk::complex_half> items(plan.signal_size(1100));
  std::ranges::copy(item, items.begin());
  std::ranges::copy(item, items.end() - std::ssize(item));
  chirpvk::buffer data(ctx, items);
  ctx.run([&](auto& rec) { plan.forward(rec, data, data); });
  items = data.download();
  const std::vector<oracle::complex> expected =
      oracle::fft({item.begin(), item.end()}, std::vector<std::size_t>{128, 128});
  EXPECT_LT(oracle::relative_error(std::vector<complex>(items.begin(), items.begin() + std::ssize(item)), expected,
                                   1.0 / 128),
            1e-3);
  EXPECT_LT(
      oracle::relative_error(std::vector<complex>(items.end() - std::ssize(item), items.end()), expected, 1.0 / 128),
      1e-3);
  // Bluestein's padded columns need more than the array does.
  run_trial(ctx, {.storage = doubles, .options = {.shape = {4099, 1100}, .axes = {0}}});
}

TEST_F(LargeShapes, WhatFitsABindingIsPlanned) {
  // Aligned rows between the axes would not fit 128 MiB, and nor would padding before cropping.
  EXPECT_EQ(chirpvk::real_fft_plan<float>(ctx, {.shape = {120000, 256}}).bins(), 129U);
  const chirpvk::fft_plan<float> corner(
      ctx, {.shape = {8192, 4096}, .signal = {.shape = {8192, 1}}, .spectrum = {.shape = {2, 4096}}});
  std::vector<complex> spectrum(corner.spectrum_size());
  corner.forward(std::vector<complex>(8192, 1), spectrum);
  std::vector<complex> expected(spectrum.size());
  std::fill_n(expected.begin(), 4096, 8192);
  EXPECT_LT(oracle::relative_error(spectrum, expected), 6e-7);
}

}  // namespace shapes_test
