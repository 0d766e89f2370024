#pragma once

// From a filter as the user describes it to a checked problem and its program.

#include "chirpvk/exec/limits.hpp"
#include "chirpvk/image/filters.hpp"
#include "chirpvk/plan/image/planner.hpp"

namespace chirpvk::detail {

inline u32 checked_taps(double count) {
  require(count > 0, "the kernel is empty");
  if (count > most_filter_taps) {
    raise(errc::too_large,
          join("a kernel must be at most ", most_filter_taps, " wide and high, but one side is ", count));
  }
  return static_cast<u32>(count);
}

inline float checked_finite(float value, const char* name) {
  require(std::isfinite(value), name, " must be finite, but is ", value);
  return value;
}

inline weight_list checked_weights(const weight_list& weights, bool normalize) {
  double size = 0;
  for (const float weight : weights) size += std::abs(checked_finite(weight, "a weight"));
  require(!normalize || std::abs(sum_of(weights)) > 1e-6 * size,
          "the kernel cannot be normalized: its weights sum to 0");
  return normalize ? divided(weights, sum_of(weights)) : weights;
}

inline weight_list checked_gaussian(double sigma, std::size_t size, bool is_8_bit) {
  require(std::isfinite(sigma) && sigma >= 0, "sigma must be finite and not negative, but is ", sigma);
  require(sigma > 0 || size > 0, "a Gaussian needs a sigma or a size on each axis, but on one both are 0");
  require(size == 0 || size % 2 == 1, "a Gaussian's size must be odd, but is ", size);
  const double wanted = size > 0 ? static_cast<double>(size) : std::nearbyint((is_8_bit ? 6 : 8) * sigma + 1);
  return gaussian_taps(checked_taps(wanted) | 1, sigma);
}

/// A visitor of image_filter.
struct problem_builder {
  bool is_8_bit;

  template <class Given>
  static filter_problem placed(filter_kernel kernel, const Given& given) {
    if (given.anchor) {
      const auto [x, y] = *given.anchor;
      require(x < kernel.width && y < kernel.height, "the anchor must lie in the kernel of ", kernel.width, " x ",
              kernel.height, ", but is (", x, ", ", y, ")");
      kernel.anchor_x = static_cast<u32>(x);
      kernel.anchor_y = static_cast<u32>(y);
    }
    filter_problem problem{std::move(kernel), {.adds_bias = flag(given.bias != 0)}};
    problem.arguments.bias = checked_finite(given.bias, "the bias");
    return problem;
  }

  static filter_problem gradient_of(gradient output, const weight_list& slope, const weight_list& smooth) {
    filter_kernel kernel = output == gradient::y ? separable(smooth, slope) : separable(slope, smooth);
    if (output == gradient::magnitude) {
      kernel.rows.push_back(smooth);
      kernel.columns.push_back(slope);
    }
    return {kernel};
  }

  filter_problem operator()(const custom_kernel& f) const {
    filter_kernel kernel{checked_taps(static_cast<double>(f.width)), checked_taps(static_cast<double>(f.height))};
    require(f.weights.size() == f.width * f.height, "a kernel of ", f.width, " x ", f.height, " needs ",
            f.width * f.height, " weights, but has ", f.weights.size());
    kernel.rows = {checked_weights(f.weights, f.normalize)};
    if (kernel.width == 1) kernel = separable({1}, kernel.rows[0]);
    if (kernel.height == 1 && !kernel.is_separable()) kernel.columns = {{1}};
    return placed(std::move(kernel), f);
  }

  filter_problem operator()(const separable_kernel& f) const {
    require(!f.x.empty() && !f.y.empty(), "the kernel is empty: x has ", f.x.size(), " weights and y ", f.y.size());
    for (const std::size_t size : {f.x.size(), f.y.size()}) checked_taps(static_cast<double>(size));
    return placed(separable(checked_weights(f.x, f.normalize), checked_weights(f.y, f.normalize)), f);
  }

  filter_problem operator()(const gaussian& f) const {
    const weight_list row = checked_gaussian(f.sigma, f.width, is_8_bit);
    return {separable(row, checked_gaussian(f.sigma_y == 0 ? f.sigma : f.sigma_y, f.height, is_8_bit))};
  }

  filter_problem operator()(const box& f) const {
    const auto ones = [](std::size_t size) { return weight_list(checked_taps(static_cast<double>(size)), 1); };
    return (*this)(separable_kernel{.x = ones(f.width), .y = ones(f.height), .normalize = true});
  }

  filter_problem operator()(const sobel& f) const {
    require(f.size % 2 == 1 && f.size <= 7, "a Sobel filter's size must be 1, 3, 5 or 7, but is ", f.size);
    const u32 size = std::max(static_cast<u32>(f.size), 3U);
    return gradient_of(f.output, sobel_taps(size, true),
                       f.size == 1 && f.output == gradient::magnitude ? weight_list{0, 1, 0}
                                                                      : sobel_taps(static_cast<u32>(f.size), false));
  }

  filter_problem operator()(const scharr& f) const { return gradient_of(f.output, {-1, 0, 1}, {3, 10, 3}); }

  filter_problem operator()(edges /*unused*/) const { return {(*this)(sobel{}).kernel, {.finds_edges = 1}}; }

  filter_problem operator()(const unsharp& f) const {
    filter_problem problem{(*this)(gaussian{.sigma = f.sigma, .width = f.size}).kernel, {.sharpens = 1}};
    problem.arguments.amount = checked_finite(f.amount, "the amount");
    require(f.threshold >= 0, "the threshold must be 0 or more, but is ", f.threshold);
    problem.arguments.threshold = f.threshold;
    return problem;
  }

  filter_problem operator()(sharpen /*unused*/) const {
    return (*this)(custom_kernel{3, 3, {0, -1, 0, -1, 5, -1, 0, -1, 0}});
  }
  filter_problem operator()(emboss /*unused*/) const {
    return (*this)(custom_kernel{3, 3, {-2, -1, 0, -1, 1, 1, 0, 1, 2}});
  }
};

inline double gain_of(const filter_kernel& kernel) {
  return sum_of(kernel.rows[0]) * (kernel.is_separable() ? sum_of(kernel.columns[0]) : 1);
}

/// Whether filtering leaves a flat image as it is, and so an opaque one opaque.
inline bool preserves_level(const filter_problem& problem) {
  return std::abs(gain_of(problem.kernel) - 1) < 1e-3 && problem.constants.adds_bias == 0;
}

/// Whether every result is a mean of pixels and of the border, and so needs no clamp.
inline bool averages(const filter_problem& problem, const filter_options& options) {
  const filter_kernel& kernel = problem.kernel;
  const auto lies_within = [](const auto& values, float most) {
    return std::ranges::all_of(values, [&](float value) { return value >= 0 && value <= most; });
  };
  return preserves_level(problem) && problem.constants.sharpens + problem.constants.weights_by_alpha == 0 &&
         lies_within(kernel.rows[0], 1) && (!kernel.is_separable() || lies_within(kernel.columns[0], 1)) &&
         lies_within(options.border_value, static_cast<float>(problem.constants.white));
}

inline filter_problem checked_filter(const image_filter& filter, const filter_options& options,
                                     const pixel_format& source, const pixel_format& sink) {
  filter_problem problem = std::visit(problem_builder{source.channel_bytes == 1}, filter);
  filter_constants& c = problem.constants;
  const bool has_alpha = source.channels == 4;
  const bool filters_alpha =
      has_alpha && c.finds_edges == 0 &&
      (options.alpha == alpha_mode::filtered || (options.alpha != alpha_mode::kept && preserves_level(problem)));
  c.channels = filters_alpha ? 4 : std::min(source.channels, 3U);
  c.keeps_alpha = flag(has_alpha && !filters_alpha && c.finds_edges == 0);
  c.weights_by_alpha = flag(has_alpha && options.alpha == alpha_mode::straight);
  // A gradient beside a faint pixel would grow without bound.
  c.divides_by_alpha = flag(c.weights_by_alpha != 0 && std::abs(gain_of(problem.kernel)) >= 1e-3);
  c.white = source.channel_bytes == 1 || sink.channel_bytes == 1 ? 255 : 1;
  c.border = static_cast<u32>(options.border);
  c.saturates = flag(!averages(problem, options));
  filter_arguments& a = problem.arguments;
  for (const float value : options.border_value) checked_finite(value, "the border's value");
  std::tie(a.border_red, a.border_green, a.border_blue, a.border_alpha) = std::tuple_cat(options.border_value);
  problem.linear_light = options.linear_light;
  return problem;
}

inline filter_program checked_program(const device& dev, const filter_problem& problem, filter_algorithm wanted) {
  filter_program planned = plan_filter(problem, wanted, limits_of(dev));
  if (std::isfinite(planned.cost)) return planned;
  const filter_kernel& kernel = problem.kernel;
  require(kernel.rows.size() == 1, "a gradient's magnitude takes one pass, but another algorithm was asked for");
  require(wanted != filter_algorithm::two_passes, "two passes need a separable kernel");
  const std::string limit =
      wanted == filter_algorithm::one_pass
          ? join("one pass takes a kernel of at most ", most_filter_taps, " weights")
          : join("the FFT takes a kernel at most ", best_tile_axis(most_filter_taps, limits_of(dev)).side - 7,
                 " wide and high on this device");
  raise(errc::too_large, join(limit, ", but this one is ", kernel.width, " x ", kernel.height));
}

}  // namespace chirpvk::detail
