// Images as the signal or the spectrum of a transform.
#include "support/trial.hpp"

namespace images_test {

using namespace testing_support;
using chirpvk::half;
using chirpvk::norm;
using chirpvk::texels;
using sizes = std::vector<std::size_t>;

/// A batch of planes in a buffer of floats, or in an image of floats, halves or bytes.
class planes {
 public:
  planes(const chirpvk::context& ctx, const sizes& shape, std::size_t count, bool is_real, VkFormat format)
      : size_(shape[0] * shape[1]), count_(count), parts_(is_real ? 1 : 2), buffer_(ctx, size_ * count * parts_) {
    if (format == VK_FORMAT_UNDEFINED) return;
    image_.emplace(ctx, format, VkExtent2D{static_cast<std::uint32_t>(shape[1]), static_cast<std::uint32_t>(shape[0])});
    channel_bytes_ = image_->size_bytes() / buffer_.size();
  }

  operator chirpvk::image_view() const { return image_.value(); }
  template <class T>
  operator chirpvk::buffer_view<T>() {
    return buffer_.as<T>();
  }

  void fill_with_noise() {
    const std::vector<float> noise = oracle::noise<float>(buffer_.size(), size_);
    std::vector<std::uint8_t> bytes(noise.size());
    std::ranges::transform(noise, bytes.begin(),
                           [](float value) { return static_cast<std::uint8_t>(128 + 127 * value); });
    if (!image_) return buffer_.upload(noise);
    if (channel_bytes_ == 4) return image_->upload(noise);
    channel_bytes_ == 2 ? image_->upload(std::vector<half>(noise.begin(), noise.end())) : image_->upload(bytes);
  }

  [[nodiscard]] std::vector<std::vector<oracle::precise>> download() const {
    std::vector<float> values;
    const auto take = [&](const auto& read) { values.assign(read.begin(), read.end()); };
    if (!image_ || channel_bytes_ == 4)
      values = image_ ? image_->download<float>() : buffer_.download();
    else
      channel_bytes_ == 2 ? take(image_->download<half>()) : take(image_->download<std::uint8_t>());
    std::vector result(count_, std::vector<oracle::precise>(size_));
    for (std::size_t i = 0; i < count_ * size_; ++i) {
      const oracle::precise value(values[i * parts_], parts_ == 2 ? values[i * parts_ + 1] : 0);
      (image_ ? result[i % count_][i / count_] : result[i / size_][i % size_]) =
          value / (channel_bytes_ == 1 ? 255.0L : 1.0L);
    }
    return result;
  }

  [[nodiscard]] double bound() const { return channel_bytes_ == 4 ? 6e-7 : 1e-3; }

 private:
  std::size_t size_;
  std::size_t count_;
  std::size_t parts_;
  std::size_t channel_bytes_ = 4;
  chirpvk::buffer<float> buffer_;
  std::optional<chirpvk::image> image_;
};

class Images : public device_test {
 protected:
  /// Forward from noise; then, unless the signal is in bytes, back. An undefined format means a buffer.
  template <class Plan>
  void check(const Plan& plan, trial t, std::size_t count, VkFormat signal_format,
             VkFormat spectrum_format = VK_FORMAT_UNDEFINED) {
    SCOPED_TRACE(plan.describe());
    const sizes& shape = t.options.shape;
    const sizes bins{shape[0], t.kind == plan_kind::real ? shape[1] / 2 + 1 : shape[1]};
    planes signal(ctx, shape, count, t.kind != plan_kind::fft, signal_format);
    planes spectrum(ctx, bins, count, t.kind == plan_kind::cosine, spectrum_format);
    const auto compare = [&](const planes& in, const sizes& in_shape, const planes& out) {
      const auto given = in.download();
      const auto found = out.download();
      for (std::size_t i = 0; i < count; ++i) {
        EXPECT_LE(oracle::relative_error(found[i], expected_transform({in_shape, given[i]}, t).values), out.bound())
            << i;
      }
    };
    signal.fill_with_noise();
    run_on_garbage(ctx, 1 << 22, [&](auto& rec) { plan.forward(rec, signal, spectrum); });
    compare(signal, shape, spectrum);
    if (signal_format == VK_FORMAT_R8_UNORM || signal_format == VK_FORMAT_R8G8B8A8_UNORM) return;
    t.inverse = true;
    spectrum.fill_with_noise();
    run_on_garbage(ctx, 1 << 22, [&](auto& rec) { plan.inverse(rec, spectrum, signal); });
    compare(spectrum, bins, signal);
  }

  template <template <class...> class Plan, class... Storage>
  void check(const sizes& shape, std::size_t count, VkFormat signal_format,
             VkFormat spectrum_format = VK_FORMAT_UNDEFINED) {
    const chirpvk::fft_options options{.shape = shape, .norm = norm::ortho};
    const bool is_real = std::is_same_v<Plan<Storage...>, chirpvk::real_fft_plan<Storage...>>;
    check(Plan<Storage...>(ctx, options), {is_real ? plan_kind::real : plan_kind::fft, {}, options}, count,
          signal_format, spectrum_format);
  }
};

TEST_F(Images, OneChannelIsReal) {
  check<chirpvk::real_fft_plan, texels<1>, float>({90, 135}, 1, VK_FORMAT_R8_UNORM);
  check<chirpvk::real_fft_plan, texels<1>, texels<2>>({64, 100}, 1, VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT);
  check<chirpvk::real_fft_plan, float, texels<2>>({1, 37}, 1, VK_FORMAT_UNDEFINED, VK_FORMAT_R16G16_SFLOAT);
}

TEST_F(Images, TwoChannelsAreComplex) {
  check<chirpvk::fft_plan, texels<2>, texels<2>>({16, 12}, 1, VK_FORMAT_R16G16_SFLOAT, VK_FORMAT_R32G32_SFLOAT);
  check<chirpvk::fft_plan, texels<2>, float>({67, 80}, 1, VK_FORMAT_R32G32_SFLOAT);
}

TEST_F(Images, FourChannelsAreTwoComplexTransforms) {
  check<chirpvk::fft_plan, texels<4>, texels<4>>({96, 60}, 2, VK_FORMAT_R32G32B32A32_SFLOAT,
                                                 VK_FORMAT_R16G16B16A16_SFLOAT);
  check<chirpvk::fft_plan, texels<4>, float>({8, 8}, 2, VK_FORMAT_R32G32B32A32_SFLOAT);
}

TEST_F(Images, FourChannelsAreFourRealTransforms) {
  check<chirpvk::real_fft_plan, texels<4>, float>({75, 64}, 4, VK_FORMAT_R8G8B8A8_UNORM);
  check<chirpvk::real_fft_plan, texels<4>, float>({50, 111}, 4, VK_FORMAT_R32G32B32A32_SFLOAT);
  const chirpvk::dct_plan<texels<4>, float> cosines(ctx, {.shape = {20, 30}});
  check(cosines, {plan_kind::cosine, {}, {.shape = {20, 30}}}, 4, VK_FORMAT_R32G32B32A32_SFLOAT);
}

TEST_F(Images, AxesThatTakeSeveralPasses) {
  check<chirpvk::fft_plan, texels<4>, texels<4>>({4099, 9}, 2, VK_FORMAT_R32G32B32A32_SFLOAT,
                                                 VK_FORMAT_R32G32B32A32_SFLOAT);
  check<chirpvk::real_fft_plan, texels<2>, texels<4>>({3, 4000}, 2, VK_FORMAT_R32G32_SFLOAT,
                                                      VK_FORMAT_R32G32B32A32_SFLOAT);
}

TEST_F(Images, BytesComeBackExactlyThroughAPaddedTransform) {
  std::vector<std::uint8_t> bytes(std::size_t{4} * 70 * 50);
  std::iota(bytes.begin(), bytes.end(), 0);
  chirpvk::image picture(ctx, VK_FORMAT_R8G8B8A8_UNORM, {70, 50});
  const chirpvk::image back(ctx, VK_FORMAT_R8G8B8A8_UNORM, {70, 50});
  picture.upload(bytes);
  const chirpvk::real_fft_plan<texels<4>, float> plan(ctx, {.shape = {64, 96}, .signal = {.shape = {50, 70}}});
  chirpvk::buffer<complex> spectra(ctx, plan.spectrum_size(4));
  ctx.run([&](auto& rec) {
    plan.forward(rec, picture, spectra);
    plan.inverse(rec, spectra, back);
  });
  EXPECT_EQ(back.download<std::uint8_t>(), bytes);
}

TEST_F(Images, AnImageCanBeItsOwnOutput) {
  for (const std::uint32_t side : {8U, 80U}) {
    const std::vector<float> values = oracle::noise<float>(std::size_t{4} * side * side, 1);
    chirpvk::image picture(ctx, VK_FORMAT_R32G32B32A32_SFLOAT, {side, side});
    picture.upload(values);
    const chirpvk::fft_plan<texels<4>> plan(ctx, {.shape = {side, side}});
    ctx.run([&](auto& rec) {
      plan.forward(rec, picture, picture);
      plan.inverse(rec, picture, picture);
    });
    EXPECT_LT(oracle::relative_error(picture.download<float>(), values), 6e-7);
  }
}

TEST_F(Images, BadImagesAreNamed) {
  const chirpvk::real_fft_plan<texels<1>, float> plan(ctx, {.shape = {4, 6}});
  chirpvk::buffer<complex> spectrum(ctx, 32);
  const chirpvk::image good(ctx, VK_FORMAT_R32_SFLOAT, {6, 4});
  const auto refuse = [&](std::initializer_list<std::string> words, auto change, std::size_t bins = 16) {
    chirpvk::image_view view = good;
    change(view);
    expect_invalid(words, [&] { ctx.run([&](auto& rec) { plan.inverse(rec, spectrum.subview(0, bins), view); }); });
  };
  refuse({"6 wide and 4 high", "4 x 6"}, [](auto& view) { view.extent = {4, 6}; });
  refuse({"1 channel,", "has 4"}, [](auto& view) { view.format = VK_FORMAT_R8G8B8A8_UNORM; });
  refuse({"normalized or floating-point"}, [](auto& view) { view.format = VK_FORMAT_R32_UINT; });
  refuse({"GENERAL"}, [](auto& view) { view.layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL; });
  refuse({"no image view"}, [](auto& view) { view.view = VK_NULL_HANDLE; });
  refuse(
      {"input must have 16", "has 32"}, [](auto&) {}, 32);
  expect_invalid({"(height, width)"}, [&] { chirpvk::fft_plan<texels<2>>(ctx, {.shape = {8}}); });
  expect_invalid({"no strides"}, [&] {
    chirpvk::fft_plan<texels<2>>(ctx, {.shape = {8, 8}, .signal = {.strides = {8, 1}}});
  });
  expect_error(chirpvk::errc::too_large, {"image's channels", "at most"}, [&] {
    chirpvk::real_fft_plan<texels<4>, float>(ctx, {.shape = {8, 8}, .spectrum = {.distance = 1 << 27}});
  });
  expect_invalid({"at least 1 x 1"}, [&] { chirpvk::image(ctx, VK_FORMAT_R8_UNORM, {0, 4}); });
  expect_invalid({"has 24 bytes", "given 3"}, [&] {
    chirpvk::image(ctx, VK_FORMAT_R8_UNORM, {6, 4}).upload(std::array<char, 3>());
  });
}

}  // namespace images_test
