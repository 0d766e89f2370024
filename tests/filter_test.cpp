// Seeded filters, formats and layouts against the model, on every algorithm.
#include "support/pictures.hpp"

namespace filter_test {

using namespace testing_support;
using namespace chirpvk;
using detail::join;

std::vector<float> draw_weights(dice& roll, std::size_t count) {
  std::vector<float> weights(count);
  for (float& weight : weights) weight = (static_cast<float>(roll.between(0, 1000)) - 249.5F) / 500;
  weights[0] += 1;
  return weights;
}

template <class Kernel>
Kernel with_drawn_extras(dice& roll, Kernel kernel, std::size_t width, std::size_t height, float white) {
  if (roll.one_in(2)) kernel.anchor = {roll.between(0, width - 1), roll.between(0, height - 1)};
  if (roll.one_in(3)) kernel.bias = white / 4;
  kernel.normalize = !roll.one_in(4);
  return kernel;
}

image_filter draw_filter(dice& roll, filter_algorithm algorithm, float white) {
  const std::size_t longest = roll.pick({4U, 12U, 40U, 100U});
  const std::size_t width = roll.between(1, longest);
  const std::size_t height = roll.between(1, longest);
  const double sigma = static_cast<double>(width) / 7;
  const bool is_one_pass = algorithm == filter_algorithm::one_pass || algorithm == filter_algorithm::automatic;
  const gradient output = is_one_pass && roll.one_in(2) ? gradient::magnitude : roll.pick({gradient::x, gradient::y});
  switch (roll.between(0, algorithm == filter_algorithm::two_passes ? 5 : is_one_pass ? 10 : 9)) {
    case 0:
      return with_drawn_extras(roll, separable_kernel{draw_weights(roll, width), draw_weights(roll, height)}, width,
                               height, white);
    case 1: return roll.pick<gaussian>({{sigma}, {sigma, 0.9}, {0, 0, width | 1, height | 1}, {sigma, 0, height | 1}});
    case 2: return box{width, height};
    case 3: return sobel{output, roll.pick({1U, 3U, 5U, 7U})};
    case 4: return scharr{output};
    case 5: return unsharp{sigma, roll.pick({1.5F, 0.4F}), roll.pick({0.0F, white / 8})};
    case 6: return roll.pick<image_filter>({sharpen{}, emboss{}});
    case 10: return edges{};
    default:
      return with_drawn_extras(roll, custom_kernel{width, height, draw_weights(roll, width * height)}, width, height,
                               white);
  }
}

filter_options draw_options(dice& roll, float white) {
  return {.border = static_cast<border_mode>(roll.between(0, 4)),
          .border_value = roll.pick<std::array<float, 4>>({{}, {white / 2, white / 3, white, white * 0.75F}}),
          .alpha = static_cast<alpha_mode>(roll.between(0, 3)),
          .linear_light = roll.one_in(4),
          .algorithm = static_cast<filter_algorithm>(roll.between(0, 3))};
}

/// Frames with gaps, in memory whose other bytes are all ones.
struct spread {
  spread(dice& roll, std::size_t pixel_bytes, std::size_t width, std::size_t rows, std::size_t frames)
      : row_bytes(width * pixel_bytes), height(rows), count(frames) {
    const auto gap = [&] { return roll.one_in(2) ? 0 : roll.between(1, 9) * (pixel_bytes == 3 ? 1 : pixel_bytes); };
    offset = gap();
    row_pitch = row_bytes + gap();
    frame_pitch = height * row_pitch + gap();
    bytes.resize(row_start(count * height - 1) + row_bytes, std::byte{0xff});
  }

  [[nodiscard]] std::size_t row_start(std::size_t row) const {
    return offset + row / height * frame_pitch + row % height * row_pitch;
  }

  /// Swaps the rows with those of `packed`.
  void exchange(std::span<std::byte> packed) {
    for (std::size_t row = 0; row < count * height; ++row)
      std::swap_ranges(&packed[row * row_bytes], &packed[row * row_bytes] + row_bytes, &bytes[row_start(row)]);
  }

  template <class Frames, class Memory>
  [[nodiscard]] Frames over(Memory&& memory, std::size_t width) const {
    return {memory, width, height, row_pitch, count, frame_pitch, offset};
  }

  std::size_t row_bytes, height, count, offset, row_pitch, frame_pitch;
  std::vector<std::byte> bytes;
};

class Filters : public device_test {
 protected:
  template <class In, class Out = In>
  void check_draw(std::uint64_t seed) {
    dice roll(seed);
    const float white = is_8_bit<In> || is_8_bit<Out> ? 255 : 1;
    const filter_options options = draw_options(roll, white);
    const image_filter filter = draw_filter(roll, options.algorithm, white);
    const std::size_t width = roll.length(1, 400);
    const std::size_t height = roll.length(1, 90);
    const std::size_t count = roll.between(1, 3);
    const filter_plan<In, Out> plan(ctx, filter, options);
    SCOPED_TRACE(join("seed ", seed, ": filter ", filter.index(), " on ", width, " x ", height, ", ", plan.describe()));

    const std::vector<In> pixels = random_pixels<In>(count * width * height, seed, white);
    std::vector<In> moved = pixels;
    spread in(roll, sizeof(In), width, height, count);
    spread out(roll, sizeof(Out), width, height, count);
    in.exchange(std::as_writable_bytes(std::span(moved)));
    if (roll.one_in(4)) {
      plan(in.over<host_frames<const In>>(in.bytes, width), out.over<host_frames<Out>>(out.bytes, width));
    } else {
      const buffer<std::byte> source(ctx, in.bytes);
      buffer<std::byte> sink(ctx, out.bytes);
      run_on_garbage(ctx, 1 << 20, [&](recorder& rec) {
        plan(rec, in.over<device_frames<const In>>(source, width), out.over<device_frames<Out>>(sink, width));
      });
      out.bytes = sink.download();
    }
    std::vector<Out> found(pixels.size());
    std::ranges::fill(std::as_writable_bytes(std::span(found)), std::byte{0xff});
    out.exchange(std::as_writable_bytes(std::span(found)));
    EXPECT_EQ(std::ranges::count(out.bytes, std::byte{0xff}), std::ssize(out.bytes)) << "written outside the frames";
    for (std::size_t first = 0; first < pixels.size(); first += width * height) {
      expect_filtered<In, Out>(std::span(found).subspan(first, width * height),
                               std::span(pixels).subspan(first, width * height), width, filter, options);
    }
  }

  void check_draws(std::uint64_t first, std::uint64_t count) {
    const std::array checks{&Filters::check_draw<rgba8>,
                            &Filters::check_draw<rgba32f>,
                            &Filters::check_draw<std::uint8_t>,
                            &Filters::check_draw<rgba16f>,
                            &Filters::check_draw<bgra8, abgr8>,
                            &Filters::check_draw<float>,
                            &Filters::check_draw<rgb8>,
                            &Filters::check_draw<half>,
                            &Filters::check_draw<abgr8, rgba32f>,
                            &Filters::check_draw<std::uint8_t, float>,
                            &Filters::check_draw<bgr8, bgra<half>>,
                            &Filters::check_draw<abgr<float>, bgr8>};
    for (std::uint64_t seed = first; seed < first + count; ++seed) (this->*checks[seed % checks.size()])(seed);
  }

  /// Through images at either end or both, whose texels have the bytes of `Pixel`.
  template <class Pixel>
  void check_images(VkFormat format, const image_filter& filter, const filter_options& options = {}) {
    constexpr std::uint32_t width = 139;
    constexpr std::uint32_t height = 21;
    const std::vector<Pixel> pixels = random_pixels<Pixel>(std::size_t{width} * height, 1, 1);
    const filter_plan<Pixel> plan(ctx, filter, options);
    image in(ctx, format, {width, height});
    in.upload(pixels);
    const image between(ctx, format, {width, height});
    const image from_buffer(ctx, format, {width, height});
    const buffer<Pixel> source(ctx, pixels);
    guarded<Pixel> to_buffer(ctx, pixels.size());
    ctx.run([&](recorder& rec) {
      plan(rec, in, between);
      plan(rec, {source, width, height}, from_buffer);
      plan(rec, in, {to_buffer.view(), width, height});
    });
    filter_options modelled = options;
    // The device decodes an sRGB format itself, and need not do so exactly.
    const bool is_srgb = format == VK_FORMAT_R8G8B8A8_SRGB;
    modelled.linear_light |= is_srgb;
    for (const auto& found : {between.download<Pixel>(), from_buffer.download<Pixel>(), to_buffer.download()})
      expect_filtered<Pixel, Pixel>(found, pixels, width, filter, modelled, is_srgb ? 1 : 0.5);
  }
};

TEST_F(Filters, DrawsMatchTheModel) { check_draws(spy::has_minimum_limits() ? 100 : 0, 48); }

TEST_F(Filters, Sweep) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  check_draws(std::strtoull(std::getenv("CHIRPVK_SWEEP"), nullptr, 10) * 1000, 120);
}

TEST_F(Filters, ImagesOfEachFormat) {
  check_images<rgba8>(VK_FORMAT_R8G8B8A8_UNORM, unsharp{1}, {.border = border_mode::wrap});
  check_images<std::uint8_t>(VK_FORMAT_R8_UNORM, emboss{}, {.linear_light = true});
  check_images<rgba16f>(VK_FORMAT_R16G16B16A16_SFLOAT, gaussian{2}, {.algorithm = filter_algorithm::two_passes});
  check_images<rgba32f>(VK_FORMAT_R32G32B32A32_SFLOAT, scharr{gradient::y}, {.algorithm = filter_algorithm::fft});
  check_images<float>(VK_FORMAT_R32_SFLOAT, edges{});
  check_images<rgba8>(VK_FORMAT_R8G8B8A8_SRGB, box{2, 3}, {border_mode::constant, {100, 50, 200, 255}});
}

TEST_F(Filters, AnImageKeepsItsChannelsAndItsScale) {
  const std::vector<bgra8> pixels = random_pixels<bgra8>(600, 1);
  image in(ctx, VK_FORMAT_B8G8R8A8_UNORM, {30, 20});
  in.upload(pixels);
  const image packed(ctx, VK_FORMAT_B10G11R11_UFLOAT_PACK32, {30, 20});
  buffer<rgba32f> out(ctx, pixels.size());
  const filter_plan<rgba16f> blur(ctx, box{});
  const filter_plan<rgba8, rgba32f> copy(ctx, box{1});
  ctx.run([&](recorder& rec) {
    blur(rec, in, packed);
    copy(rec, packed, {out, 30, 20});
  });
  const std::vector<rgba32f> found = out.download();
  // Blue has five bits of mantissa, and may be cut short.
  expect_modelled(picture_of<rgba32f>(found, 30), picture_of<bgra8>(pixels, 30), {box{}, {}, {.channels = 3}},
                  {.is_8_bit = false, .rounding = 0x1p-5});
}

}  // namespace filter_test
