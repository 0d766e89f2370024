// Image filters on buffers, on images and on host memory, beside NPP where it is found.
#include <chirpvk/image.hpp>

#include "filter_case.hpp"
#include "oracle/pixels.hpp"

namespace bench {
namespace {

using chirpvk::detail::join;

constexpr chirpvk::filter_options like_npp{.border = chirpvk::border_mode::replicate,
                                           .alpha = chirpvk::alpha_mode::filtered};

chirpvk::custom_kernel random_kernel(std::size_t side) {
  const std::vector<float> weights = oracle::random_pixels<float>(side * side, side);
  return {side, side, chirpvk::detail::divided(weights, chirpvk::detail::sum_of(weights))};
}

std::vector<filter_case> usual_filters() {
  std::vector<filter_case> cases;
  for (const std::size_t taps : {3U, 5U, 9U, 15U, 31U})
    cases.push_back({join("Gaussian ", taps), chirpvk::gaussian{.width = taps}});
  for (const std::size_t side : {3U, 5U, 9U, 15U, 31U}) cases.push_back({join("custom ", side), random_kernel(side)});
  cases.push_back({"Sobel x", chirpvk::sobel{chirpvk::gradient::x}});
  cases.push_back({"unsharp 9", chirpvk::unsharp{.sigma = 1.4, .size = 9}});
  return cases;
}

enum class place { buffer, image, host };

template <class Pixel>
class filter_trial {
 public:
  filter_trial(rig& on, const filter_case& problem, const chirpvk::filter_options& options)
      : on_(on), problem_(problem), options_(options), plan_(on.ctx, problem.filter, options) {
    const std::vector<Pixel> frame = oracle::random_pixels<Pixel>(problem.width * problem.height, 1);
    for (std::size_t i = 0; i < problem.count; ++i) pixels_.insert(pixels_.end(), frame.begin(), frame.end());
  }

  /// Reports NPP's fastest call beside ours, which it returns.
  double run(benchmark::State& state, place where) {
    const double seconds = where == place::buffer  ? time_buffers()
                           : where == place::image ? time_images()
                                                   : time_host();
    std::string label = plan_.describe();
#ifdef CHIRPVK_WITH_NPP
    std::pair<double, std::string> best{INFINITY, ""};
    if (!on_.ctx.is_software() && where != place::host && options_.alpha == like_npp.alpha && !options_.linear_light) {
      for (const peer_call& call : make_npp(problem_, std::as_bytes(std::span(pixels_)), sizeof(Pixel))) {
        best = std::min(best, {on_.measure(call.work), call.name});
        // Its sums are cut off, not rounded, and in two calls twice.
        if (call.read_pixel) check(call.read_pixel, 2.1, call.name);
      }
    }
    if (std::isfinite(best.first)) {
      state.counters["npp_ms"] = 1000 * best.first;
      state.counters["times_npp"] = best.first / seconds;
      label += join("; NPP: ", best.second);
    }
#endif
    state.SetLabel(label);
    return seconds;
  }

 private:
  template <class Frames, class Memory>
  Frames frames(Memory& memory) const {
    return {.memory = memory, .width = problem_.width, .height = problem_.height, .count = problem_.count};
  }

  /// Some pixels of the last frame, along a diagonal from its last corner to its middle.
  void check(const std::function<void(std::size_t, std::span<std::byte>)>& read, double levels,
             const std::string& who) const {
    constexpr bool is_8_bit = oracle::is_8_bit<Pixel>;
    const oracle::filter_model model(problem_.filter, options_,
                                     {oracle::channels_of<Pixel>, is_8_bit, is_8_bit ? 255. : 1.});
    const oracle::picture in =
        oracle::picture_of<Pixel>(std::span(pixels_).last(problem_.width * problem_.height), problem_.width);
    for (long back = 0; back < in.height / 2; back += 13) {
      Pixel found{};
      read(pixels_.size() - 1 - static_cast<std::size_t>(back * (in.width + 1)),
           std::as_writable_bytes(std::span(&found, 1)));
      const auto [expected, gain] = model(in, in.width - 1 - back, in.height - 1 - back);
      for (std::size_t c = 0; c < oracle::channels_of<Pixel>; ++c) {
        const double value = is_8_bit ? std::clamp(expected[c], 0.0, 255.0) : expected[c];
        const double rounding = is_8_bit ? levels : sizeof(Pixel) == 8 ? std::abs(value) / 2048 : 0;
        if (!(std::abs(oracle::colour_of(found)[c] - value) <= rounding + 1e-3 * gain))
          throw std::runtime_error(join("wrong result from ", who));
      }
    }
  }

  void check_last(std::span<const Pixel> out) const {
    check([&](std::size_t pixel,
              auto to) { std::memcpy(to.data(), &out[pixel + out.size() - pixels_.size()], to.size()); },
          0.5, "chirpvk");
  }

  double time_buffers() {
    const chirpvk::buffer<Pixel> in(on_.ctx, pixels_);
    chirpvk::buffer<Pixel> out(on_.ctx, pixels_.size());
    on_.spoil(out.handle());
    const double seconds = on_.measure(on_.on_device([&](auto& rec) {
      plan_(rec, frames<chirpvk::device_frames<const Pixel>>(in), frames<chirpvk::device_frames<Pixel>>(out));
    }));
    std::vector<Pixel> last(problem_.width * problem_.height);
    out.download(last, pixels_.size() - last.size());
    check_last(last);
    return seconds;
  }

  /// All the frames are one tall image, as they are for NPP.
  double time_images() {
    const VkFormat format = sizeof(Pixel) == 4 ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R16G16B16A16_SFLOAT;
    const VkExtent2D extent{static_cast<std::uint32_t>(problem_.width),
                            static_cast<std::uint32_t>(problem_.height * problem_.count)};
    chirpvk::image in(on_.ctx, format, extent);
    in.upload(pixels_);
    const chirpvk::image out(on_.ctx, format, extent);
    const double seconds = on_.measure(on_.on_device([&](auto& rec) { plan_(rec, in, out); }));
    check_last(out.download<Pixel>());
    return seconds;
  }

  double time_host() {
    std::vector<Pixel> out(pixels_.size());
    const double seconds = on_.measure([&](int repeats) {
      const double start = seconds_now();
      for (int i = 0; i < repeats; ++i)
        plan_(frames<chirpvk::host_frames<const Pixel>>(pixels_), frames<chirpvk::host_frames<Pixel>>(out));
      return seconds_now() - start;
    });
    check_last(out);
    return seconds;
  }

  rig& on_;
  filter_case problem_;
  chirpvk::filter_options options_;
  chirpvk::filter_plan<Pixel> plan_;
  std::vector<Pixel> pixels_;
};

template <class Pixel>
void add(rig& on, const std::string& kind, filter_case problem, place where = place::buffer,
         const chirpvk::filter_options& options = like_npp) {
  if (on.ctx.is_software()) problem.height /= 16;
  on.add(join("filter ", kind, ": ", problem.name),
         [=, &on](auto& state) { return filter_trial<Pixel>(on, problem, options).run(state, where); });
}

}  // namespace

void add_filter_benchmarks(rig& on) {
  using namespace chirpvk;
  for (const filter_case& usual : usual_filters()) {
    const auto sized = [&](std::size_t width, std::size_t height) {
      return filter_case{usual.name, usual.filter, width, height, 1};
    };
    add<rgba8>(on, "8 x 4K", usual);
    add<rgba8>(on, "1080p", sized(1920, 1080));
    add<rgba8>(on, "1001 x 777", sized(1001, 777));
    add<rgba8>(on, "4K image", sized(3840, 2160), place::image);
    if (usual.name != "Gaussian 3" && usual.name != "Gaussian 15" && usual.name != "custom 5") continue;
    add<std::uint8_t>(on, "grey8", usual);
    add<rgb8>(on, "rgb8", usual);
    add<rgba16f>(on, "rgba16f", usual);
    add<rgba32f>(on, "rgba32f", usual);
    add<rgba8>(on, "linear, straight", usual, place::buffer, {.alpha = alpha_mode::straight, .linear_light = true});
    add<rgba8>(on, "1080p host", sized(1920, 1080), place::host);
  }
  for (const std::size_t taps : {63U, 151U, 601U})
    add<rgba8>(on, "default options", {join("Gaussian ", taps), gaussian{.width = taps}}, place::buffer, {});
  for (const std::size_t side : {21U, 101U})
    add<rgba8>(on, "default options", {join("custom ", side), random_kernel(side)}, place::buffer, {});
  add<rgba8>(on, "default options", {"Sobel magnitude", sobel{}}, place::buffer, {});
}

}  // namespace bench
