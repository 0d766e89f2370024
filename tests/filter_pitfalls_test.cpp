// What broke other libraries' filters, bad input, and OpenCV's own outputs.
#include "support/pictures.hpp"
#include "support/reference.hpp"

namespace filter_pitfalls_test {

using namespace testing_support;
using namespace chirpvk;

constexpr std::array all_borders{border_mode::reflect101, border_mode::reflect, border_mode::replicate,
                                 border_mode::constant, border_mode::wrap};

class FilterPitfalls : public device_test {
 protected:
  template <class In, class Out = In>
  std::vector<Out> filtered(const std::vector<In>& pixels, std::size_t width, const image_filter& filter,
                            const filter_options& options = {}) {
    return filter_plan<In, Out>(ctx, filter, options)({pixels, width, pixels.size() / width});
  }
};

TEST_F(FilterPitfalls, BlurWiderThanTheImage) {
  const std::vector<rgba8> photo = random_pixels<rgba8>(std::size_t{500} * 350, 1);
  const std::vector<rgba8> blurred = filtered(photo, 500, gaussian{250});
  expect_filtered<rgba8, rgba8>(blurred, photo, 500, gaussian{250});
  for (const border_mode border : all_borders) {
    const filter_plan<float> plan(ctx, gaussian{3}, {border});
    for (std::size_t size = 0; size < 36; ++size) {
      const std::size_t width = size % 6 + 1;
      const std::vector<float> tiny = random_pixels<float>(width * (size / 6 + 1), size, 1);
      expect_filtered<float, float>(plan({tiny, width, size / 6 + 1}), tiny, width, gaussian{3}, {border});
    }
  }
}

TEST_F(FilterPitfalls, FlatGreysAreUnchanged) {
  std::vector<std::uint8_t> greys(std::size_t{256} * 15);
  for (std::size_t i = 0; i < greys.size(); ++i) greys[i] = static_cast<std::uint8_t>(i / 15);
  const host_frames<const std::uint8_t> frames{.memory = greys, .width = 5, .height = 3, .count = 256};
  for (const bool linear_light : {false, true}) {
    for (const auto algorithm : {filter_algorithm::one_pass, filter_algorithm::two_passes, filter_algorithm::fft}) {
      EXPECT_EQ(
          filter_plan<std::uint8_t>(ctx, gaussian{1.1}, {.linear_light = linear_light, .algorithm = algorithm})(frames),
          greys);
    }
  }
}

TEST_F(FilterPitfalls, TheLongestSumsStayAccurate) {
  const std::vector<float> flat(6, 0.93F);
  const custom_kernel tall{.width = 2, .height = 32767, .weights = std::vector<float>(65534, 1), .normalize = true};
  for (const image_filter& longest : std::initializer_list<image_filter>{box{65535, 1}, box{1, 65535}, tall}) {
    for (const float value : filtered(flat, 3, longest)) EXPECT_NEAR(value, 0.93F, 1e-3 / 255);
  }
}

TEST_F(FilterPitfalls, StraightAlphaLeavesNoHalo) {
  std::vector<rgba8> disc(961);
  for (int i = 0; i < 961; ++i)
    disc.begin()[i] = std::hypot(i % 31 - 15, i / 31 - 15) < 6 ? rgba8{255, 0, 0, 255} : rgba8{0, 255, 0, 0};
  for (const auto algorithm : {filter_algorithm::automatic, filter_algorithm::fft}) {
    const std::vector<rgba8> soft =
        filtered(disc, 31, gaussian{2}, {.alpha = alpha_mode::straight, .algorithm = algorithm});
    EXPECT_GT(std::ranges::count_if(soft, [](rgba8 p) { return p.a > 0 && p.a < 255; }), 200);
    for (const rgba8 p : soft) EXPECT_TRUE(p.a == 0 || (p.r == 255 && p.g == 0)) << +p.r << " " << +p.g;
  }
  const std::vector<rgba8> fading{{200, 200, 200, 0}, {200, 200, 200, 20}, {200, 200, 200, 255}};
  EXPECT_EQ((filtered<rgba8, rgba32f>(fading, 3, sobel{gradient::x}, {.alpha = alpha_mode::straight})[1].r), 800);
  // Dividing by a smaller alpha takes the middle past white.
  const std::vector<rgba8> peak{{0, 0, 0, 255}, {250, 250, 250, 255}, {0, 0, 0, 255}};
  EXPECT_EQ(filtered(peak, 3, sharpen{}, {.alpha = alpha_mode::straight})[1].r, 255);
}

TEST_F(FilterPitfalls, OpaqueImagesStayVisible) {
  std::vector<rgba8> photo = random_pixels<rgba8>(80, 1);
  for (rgba8& pixel : photo) pixel.a = 255;
  const std::initializer_list<image_filter> filters{
      sobel{gradient::x}, edges{}, custom_kernel{2, 1, {1, -1}},
      custom_kernel{.width = 1, .height = 1, .weights = {1}, .bias = -255}};
  for (const image_filter& filter : filters) {
    for (const alpha_mode alpha : {alpha_mode::automatic, alpha_mode::straight}) {
      for (const rgba8 pixel : filtered(photo, 10, filter, {.alpha = alpha})) EXPECT_EQ(pixel.a, 255);
    }
  }
}

TEST_F(FilterPitfalls, Checkerboard) {
  std::vector<rgb8> board(81);
  for (std::size_t i = 1; i < board.size(); i += 2) board[i] = {255, 255, 255};
  for (const rgb8 pixel : filtered(board, 9, gaussian{.width = 3})) EXPECT_EQ(pixel.g, 128);
  for (const rgb8 pixel : filtered(board, 9, gaussian{.width = 3}, {.linear_light = true})) EXPECT_EQ(pixel.g, 188);
}

TEST_F(FilterPitfalls, NanReachesOnlyWhatItFeeds) {
  std::vector<float> frames = random_pixels<float>(200, 1);
  frames[55] = NAN;
  const host_frames<const float> both{.memory = frames, .width = 10, .height = 10, .count = 2};
  const auto is_nan = [](float value) { return std::isnan(value); };
  EXPECT_EQ(std::ranges::count_if(filter_plan<float>(ctx, box{})(both), is_nan), 9);
  EXPECT_EQ(std::ranges::count_if(filter_plan<float>(ctx, sobel{gradient::x, 1})(both), is_nan), 3);
  std::vector<float> row(200);
  row[100] = NAN;
  EXPECT_EQ(std::ranges::count_if(filtered(row, 200, box{67, 1}), is_nan), 67);
  const std::vector<float> tiled = filter_plan<float>(ctx, box{}, {.algorithm = filter_algorithm::fft})(both);
  EXPECT_TRUE(std::isnan(tiled[44]) && std::none_of(tiled.begin() + 100, tiled.end(), is_nan));
}

TEST_F(FilterPitfalls, RectanglesOfOnePicture) {
  std::vector<std::uint8_t> atlas = random_pixels<std::uint8_t>(std::size_t{23} * 9, 1);
  const filter_plan<std::uint8_t> plan(ctx, emboss{});
  const host_frames<std::uint8_t> on_host{atlas, 23, 9};
  buffer<std::uint8_t> memory(ctx, atlas);
  const device_frames<std::uint8_t> whole{memory, 23, 9};
  ctx.run([&](recorder& rec) {
    plan(rec, whole.crop(1, 2, 10, 6), whole.crop(11, 1, 10, 6));
    expect_invalid({"overlap"}, [&] { plan(rec, whole.crop(1, 2, 10, 6), whole.crop(10, 1, 10, 6)); });
    expect_invalid({"in place"}, [&] { plan(rec, whole, whole); });
  });
  std::vector<std::uint8_t> expected = atlas;
  const std::vector<std::uint8_t> part = plan(on_host.crop(1, 2, 10, 6));
  for (std::size_t i = 0; i < part.size(); ++i) expected[(1 + i / 10) * 23 + 11 + i % 10] = part[i];
  EXPECT_EQ(memory.download(), expected);
  plan(on_host.crop(1, 2, 10, 6), on_host.crop(11, 1, 10, 6));
  EXPECT_EQ(atlas, expected);

  const host_frames<std::uint8_t> thirds{expected, 23, 3, 23, 3};
  EXPECT_NO_THROW(plan(thirds.crop(0, 0, 23, 1), thirds.crop(0, 1, 23, 1)));
  expected = atlas;
  plan(on_host, on_host);
  expect_filtered<std::uint8_t, std::uint8_t>(atlas, expected, 23, emboss{});
  expect_invalid({"partly overlap"}, [&] { plan(on_host.crop(0, 0, 9, 9), on_host.crop(1, 0, 9, 9)); });
}

TEST_F(FilterPitfalls, BadFilters) {
  const auto refuses = [&](const char* cause, const image_filter& filter, const filter_options& options = {}) {
    expect_invalid({cause}, [&] { filter_plan<rgba8>(ctx, filter, options); });
  };
  for (const image_filter& empty : std::initializer_list<image_filter>{custom_kernel{}, separable_kernel{{1}}, box{0}})
    refuses("empty", empty);
  for (const double sigma : {-1.0, double{NAN}, double{INFINITY}}) {
    refuses("sigma must be finite and not negative", gaussian{sigma});
    refuses("sigma must be finite and not negative", gaussian{1, sigma});
    refuses("sigma must be finite and not negative", unsharp{sigma});
  }
  refuses("a sigma or a size", gaussian{});
  refuses("odd, but is 4", gaussian{.width = 4});
  refuses("needs 6 weights, but has 5", custom_kernel{3, 2, {1, 2, 3, 4, 5}});
  refuses("a weight must be finite", custom_kernel{1, 1, {NAN}});
  refuses("anchor", custom_kernel{2, 1, {1, 1}, {{0, 1}}});
  refuses("sum to 0", separable_kernel{.x = {1, -1}, .y = {1}, .normalize = true});
  refuses("1, 3, 5 or 7", sobel{.size = 9});
  refuses("threshold", unsharp{1, 1, -1});
  refuses("separable", sharpen{}, {.algorithm = filter_algorithm::two_passes});
  refuses("magnitude", edges{}, {.algorithm = filter_algorithm::fft});
  expect_error(errc::too_large, {"65535"}, [&] { filter_plan<rgba8>(ctx, gaussian{1e30}); });
  expect_error(errc::too_large, {"one pass", "300 x 300"},
               [&] { filter_plan<rgba8>(ctx, box{300}, {.algorithm = filter_algorithm::one_pass}); });
}

TEST_F(FilterPitfalls, BadFrames) {
  const filter_plan<rgba8> plan(ctx, box{});
  const buffer<rgba8> in(ctx, 100);
  buffer<rgba8> out(ctx, 100);
  const image colour(ctx, VK_FORMAT_R8G8B8A8_SRGB, {10, 10});
  const image grey(ctx, VK_FORMAT_R8_UNORM, {10, 10});
  ctx.run([&](recorder& rec) {
    plan(rec, {in, 0, 10}, {out, 0, 10});
    expect_invalid({"row pitch", "40", "10"}, [&] { plan(rec, {in, 10, 10, 10}, {out, 10, 10}); });
    expect_invalid({"multiples", "42"}, [&] { plan(rec, {in, 10, 5}, {out, 10, 5, 42}); });
    expect_invalid({"needs 440 bytes", "has 400"}, [&] { plan(rec, {in, 10, 11}, {out, 10, 11}); });
    expect_invalid({"needs"}, [&] { plan(rec, {in, 1, 3, std::size_t{1} << 63}, {out, 1, 3}); });
    expect_invalid({"10 x 10", "20 x 5"}, [&] { plan(rec, {in, 10, 10}, {out, 20, 5}); });
    expect_invalid({"frame pitch"}, [&] { plan(rec, {in, 5, 5, 20, 2}, {out, 5, 5, 20, 2, 40}); });
    expect_invalid({"channels"}, [&] { plan(rec, grey, colour); });
    expect_invalid({"in place"}, [&] { plan(rec, colour, colour); });
    image_view bare = colour;
    bare.view = std::exchange(bare.unorm_view, VK_NULL_HANDLE);
    expect_invalid({"in place"}, [&] { plan(rec, bare, colour); });
    expect_invalid({"unorm_view"}, [&] { plan(rec, {in, 10, 10}, bare); });
  });
  expect_invalid({"does not fit"}, [&] { static_cast<void>(device_frames<rgba8>{out, 10, 10}.crop(5, 0, 6, 1)); });
}

class OpenCv : public FilterPitfalls {
 protected:
  void SetUp() override {
    if (reference_folder().empty()) GTEST_SKIP() << "set CHIRPVK_REFERENCE_DIR";
  }

  static cli::array load(const std::string& name) { return cli::read_npy(reference_folder() / (name + ".npy")); }

  static custom_kernel kernel(const std::string& name) {
    const cli::array weights = load(name);
    return {weights.shape[1], weights.shape[0], weights.values};
  }

  /// Floats are within `limit`. Bytes are within 1, with a mean error near 0.
  template <class In, class Out = In>
  void expect_match(const std::string& name, const cli::array& input, const image_filter& filter,
                    border_mode border = border_mode::reflect101, double limit = is_8_bit<Out> ? 1 : 1e-3) {
    const std::vector<detail::channel_of<In>> channels(input.values.begin(), input.values.end());
    const std::vector<Out> found = filter_plan<In, Out>(
        ctx, filter, {.border = border, .alpha = alpha_mode::filtered})({channels, input.shape[1], input.shape[0]});
    const std::vector<float> expected = load(name).values;
    ASSERT_EQ(4 * found.size(), expected.size()) << name;
    double sum = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const double gap = colour_of(found[i / 4])[i % 4] - expected[i];
      ASSERT_LE(std::abs(gap), limit) << name << " at " << i;
      sum += gap;
    }
    EXPECT_LT(std::abs(sum) / static_cast<double>(expected.size()), 0.02) << name;
  }
};

TEST_F(OpenCv, Borders) {
  const std::array names{"reflect101", "reflect", "replicate", "constant"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto name = [&](const char* start) { return detail::join(start, names[i]); };
    expect_match<rgba8>(name("gauss_u8_"), load("photo"), gaussian{2}, all_borders[i]);
    expect_match<rgba32f>(name("gauss_patch_f32_"), load("patch"), gaussian{2, 0, 13}, all_borders[i]);
    expect_match<rgba32f>(name("gauss_tiny_f32_"), load("tiny"), gaussian{4, 0, 21}, all_borders[i]);
    expect_match<rgba8>(name("filter2d_u8_"), load("photo"), kernel("kernel_5x3"), all_borders[i], 0);
    expect_match<rgba32f>(name("filter2d_patch_f32_"), load("patch"), kernel("kernel_5x3"), all_borders[i]);
    expect_match<rgba8, rgba32f>(name("sobel_x_patch_f32_"), load("patch"), sobel{gradient::x}, all_borders[i], 0);
  }
}

TEST_F(OpenCv, Filters) {
  const cli::array photo = load("photo");
  const cli::array patch = load("patch");
  cli::array cutout = load("cutout");
  expect_match<rgba32f>("gauss_f32", photo, gaussian{2, 0, 13});
  expect_match<rgba32f>("gauss_patch_auto_size_f32", patch, gaussian{2});
  expect_match<rgba8>("gauss_patch_auto_sigma_u8", patch, gaussian{.width = 5});
  expect_match<rgba8>("gauss_cutout_straight_u8", cutout, gaussian{2});
  for (std::size_t i = 0; i < cutout.values.size(); ++i) cutout.values[i] *= cutout.values[i | 3] / 255;
  expect_match<rgba32f>("gauss_cutout_premultiplied_f32", cutout, gaussian{2, 0, 13});
  expect_match<rgba32f>("filter2d_even_patch_f32", patch, kernel("kernel_4x2"));
  expect_match<rgba32f>("separable_patch_f32", patch,
                        separable_kernel{.x = {1, 2, 4, 6, 3}, .y = {-1, 4, 5}, .normalize = true});
  expect_match<rgba8, rgba16f>("sobel_x_i16", photo, sobel{gradient::x}, border_mode::reflect101, 0);
  expect_match<rgba8, rgba32f>("sobel_y_i16", photo, sobel{gradient::y}, border_mode::reflect101, 0);
  expect_match<rgba8>("sobel_x_patch_u8", patch, sobel{gradient::x}, border_mode::reflect101, 0);
  expect_match<rgba8, rgba32f>("sobel_magnitude_f32", photo, sobel{});
  expect_match<rgba8>("unsharp_u8", photo, unsharp{2});
  expect_match<rgba8>("sharpen_u8", photo, sharpen{});
  expect_match<rgba8>("emboss_u8", photo, emboss{});
}

}  // namespace filter_pitfalls_test
