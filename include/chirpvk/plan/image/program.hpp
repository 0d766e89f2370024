#pragma once

// What the image filter's planner takes and returns, as plain data.

#include <vector>

#include "chirpvk/plan/convolution.hpp"
#include "chirpvk/plan/image/weights.hpp"

namespace chirpvk {

enum class filter_algorithm {
  automatic,
  one_pass,    ///< Sums of products in one dispatch.
  two_passes,  ///< A separable kernel's columns, then its rows, with floats in between.
  fft,         ///< Overlap-save on square tiles.
};

namespace detail {

#define CHIRPVK_NUMBER(name, value) inline constexpr u32 name = value;
#include "chirpvk/plan/shared/filter_ids.inc"
#undef CHIRPVK_NUMBER

#define CHIRPVK_CONSTANT(id, name) u32 name = 0;
struct filter_constants {
#include "chirpvk/plan/shared/filter_constants.inc"
};
#undef CHIRPVK_CONSTANT

/// Where red, green, blue and alpha lie in a pixel.
constexpr u32 channel_order(u32 red, u32 green, u32 blue, u32 alpha) {
  return red | green << 2 | blue << 4 | alpha << 6;
}

struct pixel_format {
  u32 channels = 1;
  u32 channel_bytes = 1;
  u32 order = channel_order(0, 1, 2, 3);
  bool is_image = false;
  bool is_srgb = false;

  [[nodiscard]] constexpr u32 bytes() const { return channels * channel_bytes; }
  /// What a shader's addresses count, and so what offsets and pitches are multiples of.
  [[nodiscard]] constexpr u32 address_bytes() const { return bytes() < scalar_bytes ? 1 : bytes(); }
  friend auto operator<=>(const pixel_format&, const pixel_format&) = default;
};

struct filter_problem {
  filter_kernel kernel{};
  filter_constants constants{};  ///< Those that depend neither on the pass nor on the formats.
  filter_arguments arguments{};
  bool linear_light = false;
};

struct filter_pass {
  u32 threads = 0;
  filter_constants constants{};
  filter_arguments arguments{};
  double cost = 0;  ///< In instructions for each pixel.
};

struct filter_program {
  filter_algorithm algorithm = filter_algorithm::one_pass;
  std::vector<filter_pass> passes{};  ///< One, or one into scratch and one out of it.
  weight_list weights{};              ///< As the passes read them.
  convolution_program tiles{};        ///< Between the passes of the FFT.
  double cost = std::numeric_limits<double>::infinity();
  bool linear_light = false;
};

}  // namespace detail
}  // namespace chirpvk
