#pragma once

// The image filters as plain sums in double, one pixel at a time.

#include <chirpvk/image/filters.hpp>

#include <functional>

namespace oracle {

using colour = std::array<double, 4>;

struct picture {
  long width = 0;
  long height = 0;
  /// Red or grey, green, blue and alpha.
  std::function<colour(long x, long y)> at{};
};

struct pixel_kinds {
  std::size_t channels = 4;  ///< Of the input.
  bool is_8_bit = true;      ///< The input is.
  double white = 255;
};

struct filtered_pixel {
  colour value{};
  double gain = 1;  ///< How much the filter can magnify a rounding error here.
};

class filter_model {
 public:
  filter_model(const chirpvk::image_filter& filter, const chirpvk::filter_options& options, const pixel_kinds& kinds);

  /// Neither rounded nor clamped.
  [[nodiscard]] filtered_pixel operator()(const picture& in, long x, long y) const;

  [[nodiscard]] std::size_t taps() const { return kernels_.front().size(); }

 private:
  [[nodiscard]] colour summand(const picture& in, long x, long y) const;

  chirpvk::image_filter filter_;
  chirpvk::filter_options options_;
  pixel_kinds kinds_;
  std::vector<std::vector<double>> kernels_;
  long width_ = 3;
  std::array<long, 2> anchor_{};
  double bias_ = 0;
};

double linear_light(double srgb, double white);
double srgb(double light, double white);

}  // namespace oracle
