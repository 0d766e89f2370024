#pragma once

// Compares filtered pictures with the model.

#include "oracle/pixels.hpp"
#include "support/fixture.hpp"

namespace testing_support {

using oracle::channels_of;
using oracle::colour_of;
using oracle::is_8_bit;
using oracle::picture_of;
using oracle::random_pixels;

/// How an output holds its values.
struct precision {
  std::size_t channels = 4;
  bool is_8_bit = true;
  double rounding = 0;  ///< Relative to the value.
  double white = 255;
  double levels = 0.5;  ///< That an 8-bit value may be off.
};

/// Sums may be off by 1e-3 in 255, and the output by its own rounding. A long sum is checked at fewer pixels.
inline void expect_modelled(const oracle::picture& found, const oracle::picture& in, const oracle::filter_model& model,
                            const precision& stored) {
  const long pixels = in.width * in.height;
  const long step = pixels * static_cast<long>(model.taps()) / 4'000'000 | 1;
  for (long i = pixels - 1; i >= 0; i -= step) {
    const auto [expected, gain] = model(in, i % in.width, i / in.width);
    const oracle::colour actual = found.at(i % in.width, i / in.width);
    for (std::size_t c = 0; c < stored.channels; ++c) {
      const double value = stored.is_8_bit ? std::clamp(expected[c], 0.0, 255.0) : expected[c];
      const double slack =
          1e-3 / 255 * stored.white * gain + (stored.is_8_bit ? stored.levels : stored.rounding * std::abs(value));
      ASSERT_NEAR(actual[c], value, slack) << "channel " << c << " at " << i % in.width << ", " << i / in.width;
    }
  }
}

template <class In, class Out>
void expect_filtered(std::span<const Out> found, std::span<const In> in, std::size_t width,
                     const chirpvk::image_filter& filter, const chirpvk::filter_options& options = {},
                     double levels = 0.5) {
  const double white = is_8_bit<In> || is_8_bit<Out> ? 255 : 1;
  const bool is_half = sizeof(Out) == 2 * channels_of<Out>;
  expect_modelled(picture_of(found, width), picture_of(in, width),
                  {filter, options, {channels_of<In>, is_8_bit<In>, white}},
                  {channels_of<Out>, is_8_bit<Out>, is_half ? 0x1p-11 : 0, white, levels});
}

}  // namespace testing_support
