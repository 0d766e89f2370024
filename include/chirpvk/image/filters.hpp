#pragma once

// What a filter_plan can do. Values are in the pixels' own units: 0 to 255 if either end is 8-bit.

#include <array>
#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

#include "chirpvk/plan/image/program.hpp"

namespace chirpvk {

/// Correlates, like OpenCV's filter2D: the kernel is not flipped.
struct custom_kernel {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<float> weights{};  ///< Row after row.
  std::optional<std::array<std::size_t, 2>>
      anchor{};  ///< The (x, y) that lies on the output. By default, half the size.
  float bias = 0;
  bool normalize = false;  ///< Divides the weights by their sum.
};

/// The same with the weights x[i] * y[j].
struct separable_kernel {
  std::vector<float> x{};
  std::vector<float> y{};
  std::optional<std::array<std::size_t, 2>> anchor{};
  float bias = 0;
  bool normalize = false;
};

/// As in OpenCV, a size or a sigma of 0 follows from the other.
struct gaussian {
  double sigma = 0;
  double sigma_y = 0;     ///< 0: the same as `sigma`.
  std::size_t width = 0;  ///< Odd.
  std::size_t height = width;
};

/// The mean of a rectangle.
struct box {
  std::size_t width = 3;
  std::size_t height = width;
};

enum class gradient { x, y, magnitude };

/// Unscaled, and positive where brightness rises to the right or downwards.
struct sobel {
  gradient output = gradient::magnitude;
  std::size_t size = 3;  ///< 1, 3, 5 or 7. Size 1 does not smooth.
};

/// The same, smoothed by (3 10 3).
struct scharr {
  gradient output = gradient::magnitude;
};

/// Grey and opaque: the root mean square of the three colours' Sobel magnitudes.
struct edges {};

/// Adds `amount` times the difference from a Gaussian blur, unless that is less than `threshold`.
struct unsharp {
  double sigma = 0;
  float amount = 1.5F;
  float threshold = 0;
  std::size_t size = 0;  ///< The Gaussian's.
};

/// (0 -1 0), (-1 5 -1), (0 -1 0).
struct sharpen {};

/// (-2 -1 0), (-1 1 1), (0 1 2).
struct emboss {};

using image_filter =
    std::variant<custom_kernel, separable_kernel, gaussian, box, sobel, scharr, edges, unsharp, sharpen, emboss>;

/// What lies to the left of the pixels a b c d.
enum class border_mode {
  reflect101 = detail::border_reflect101,  ///< c b
  reflect = detail::border_reflect,        ///< b a
  replicate = detail::border_replicate,    ///< a a
  wrap = detail::border_wrap,              ///< c d
  constant = detail::border_constant,
};

enum class alpha_mode {
  automatic,  ///< `filtered` if the weights sum to 1 and there is no bias, else `kept`.
  filtered,   ///< Like a colour, as OpenCV does. Right for opaque and for premultiplied pixels.
  straight,   ///< Colours are multiplied by alpha, filtered as by `automatic`, and divided by the new alpha.
  kept,       ///< Copied from the input.
};

struct filter_options {
  border_mode border = border_mode::reflect101;
  std::array<float, 4> border_value{};  ///< Of a constant border: red or grey, green, blue, alpha.
  alpha_mode alpha = alpha_mode::automatic;
  bool linear_light = false;  ///< The colours are sRGB: decode, filter, and encode them.
  filter_algorithm algorithm = filter_algorithm::automatic;
};

}  // namespace chirpvk
