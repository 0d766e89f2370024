#include <nppi_filtering_functions.h>

#include <chirpvk/plan/image/weights.hpp>

#include "cuda.hpp"
#include "filter_case.hpp"

namespace bench {
namespace {

NppStreamContext default_stream() {
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0));
  return {nullptr,
          0,
          device.multiProcessorCount,
          device.maxThreadsPerMultiProcessor,
          device.maxThreadsPerBlock,
          device.sharedMemPerBlock,
          device.major,
          device.minor,
          0,
          0};
}

template <class T>
std::shared_ptr<const T> uploaded(const std::vector<T>& values) {
  return std::static_pointer_cast<const T>(cuda_memory(values.size() * sizeof(T), std::as_bytes(std::span(values))));
}

/// NPP's functions for one type of pixel.
#define NPP_FUNCTIONS(name, Channel, suffix, with_floats)                                 \
  struct name {                                                                           \
    using channel = Channel;                                                              \
    static constexpr auto custom = nppiFilterBorder##with_floats##_##suffix##_Ctx;        \
    static constexpr auto rows = nppiFilterRowBorder##with_floats##_##suffix##_Ctx;       \
    static constexpr auto columns = nppiFilterColumnBorder##with_floats##_##suffix##_Ctx; \
    static constexpr auto fixed_gaussian = nppiFilterGaussBorder_##suffix##_Ctx;          \
    static constexpr auto gaussian = nppiFilterGaussAdvancedBorder_##suffix##_Ctx;        \
    static constexpr auto sobel = nppiFilterSobelVertBorder_##suffix##_Ctx;               \
    static constexpr auto unsharp = nppiFilterUnsharpBorder_##suffix##_Ctx;               \
    static constexpr auto unsharp_bytes = nppiFilterUnsharpGetBufferSize_##suffix;        \
  }
NPP_FUNCTIONS(on_grey8, Npp8u, 8u_C1R, 32f);
NPP_FUNCTIONS(on_rgba8, Npp8u, 8u_C4R, 32f);
NPP_FUNCTIONS(on_rgba32f, Npp32f, 32f_C4R, );

template <class Npp>
std::vector<peer_call> calls_of(const filter_case& problem, std::span<const std::byte> pixels,
                                std::size_t pixel_bytes) {
  static const NppStreamContext stream = default_stream();
  const auto frames = [&](std::span<const std::byte> contents) {
    return std::static_pointer_cast<typename Npp::channel>(cuda_memory(pixels.size(), contents));
  };
  const std::shared_ptr in = frames(pixels);
  const std::shared_ptr out = frames({});
  const NppiSize size{static_cast<int>(problem.width), static_cast<int>(problem.height * problem.count)};
  const auto pitch = static_cast<int>(problem.width * pixel_bytes);
  const auto run = [=](auto function, auto from, auto to, auto... kernel) {
    return function(from.get(), pitch, size, {}, to.get(), pitch, size, kernel..., NPP_BORDER_REPLICATE, stream);
  };

  std::vector<peer_call> calls;
  const auto add = [&](const char* name, bool has_our_kernel, auto launch) {
    const auto read = [out](std::size_t pixel, std::span<std::byte> to) {
      const auto* start = reinterpret_cast<const std::byte*>(out.get());
      check(cudaMemcpy(to.data(), start + pixel * to.size(), to.size(), cudaMemcpyDeviceToHost));
    };
    if (launch() == NPP_SUCCESS) calls.push_back({name, on_cuda(launch), {}});
    if (!calls.empty() && calls.back().name == name && has_our_kernel) calls.back().read_pixel = read;
  };
  // NPP convolves, so its weights are ours in reverse.
  const auto add_custom = [&](std::vector<float> weights, int side) {
    std::ranges::reverse(weights);
    const NppiSize shape{side, side};
    const NppiPoint anchor{side / 2, side / 2};
    add("Filter, float weights", true,
        [=, given = uploaded(weights)] { return run(Npp::custom, in, out, given.get(), shape, anchor); });
    if constexpr (std::is_same_v<Npp, on_rgba8>) {
      constexpr Npp32s unit = 1 << 16;
      std::vector<Npp32s> whole(weights.size());
      std::ranges::transform(weights, whole.begin(),
                             [](float w) { return static_cast<Npp32s>(std::lround(w * unit)); });
      add("Filter, integer weights", true, [=, given = uploaded(whole)] {
        return run(nppiFilterBorder_8u_C4R_Ctx, in, out, given.get(), shape, anchor, unit);
      });
    }
  };

  if (const auto* f = std::get_if<chirpvk::custom_kernel>(&problem.filter))
    add_custom(f->weights, static_cast<int>(f->width));
  if (const auto* f = std::get_if<chirpvk::gaussian>(&problem.filter)) {
    using namespace chirpvk::detail;
    const auto taps = static_cast<int>(f->width);
    const weight_list weights = gaussian_taps(static_cast<u32>(taps), 0);
    const std::shared_ptr given = uploaded(weights);
    add("GaussAdvanced", true, [=] { return run(Npp::gaussian, in, out, taps, given.get()); });
    add("Row, then Column", true, [=, between = frames({})] {
      const NppStatus first = run(Npp::rows, in, between, given.get(), taps, taps / 2);
      return first != NPP_SUCCESS ? first : run(Npp::columns, between, out, given.get(), taps, taps / 2);
    });
    const std::map<int, NppiMaskSize> masks{
        {3, NPP_MASK_SIZE_3_X_3}, {5, NPP_MASK_SIZE_5_X_5}, {9, NPP_MASK_SIZE_9_X_9}, {15, NPP_MASK_SIZE_15_X_15}};
    if (masks.contains(taps))
      add("Gauss", false, [=, mask = masks.at(taps)] { return run(Npp::fixed_gaussian, in, out, mask); });
    if (taps <= 5) add_custom(dense_weights(separable(weights, weights)), taps);
  }
  if (std::holds_alternative<chirpvk::sobel>(problem.filter))
    add("SobelVert", false, [=] { return run(Npp::sobel, in, out); });
  if (const auto* f = std::get_if<chirpvk::unsharp>(&problem.filter)) {
    const float radius = static_cast<float>(f->size - 1) / 2;
    const auto sigma = static_cast<float>(f->sigma);
    int bytes = 0;
    Npp::unsharp_bytes(radius, sigma, &bytes);
    add("Unsharp", false, [=, amount = f->amount, scratch = cuda_memory(static_cast<std::size_t>(bytes))] {
      return Npp::unsharp(in.get(), pitch, {}, out.get(), pitch, size, radius, sigma, amount, 0, NPP_BORDER_REPLICATE,
                          static_cast<Npp8u*>(scratch.get()), stream);
    });
  }
  if (calls.empty()) throw std::runtime_error("NPP refused every call");
  return calls;
}

}  // namespace

std::vector<peer_call> make_npp(const filter_case& problem, std::span<const std::byte> pixels,
                                std::size_t pixel_bytes) {
  if (pixel_bytes == 1) return calls_of<on_grey8>(problem, pixels, pixel_bytes);
  if (pixel_bytes == 4) return calls_of<on_rgba8>(problem, pixels, pixel_bytes);
  if (pixel_bytes == 16) return calls_of<on_rgba32f>(problem, pixels, pixel_bytes);
  return {};
}

}  // namespace bench
