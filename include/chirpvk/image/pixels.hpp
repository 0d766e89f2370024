#pragma once

// The pixel types. A grey pixel is a plain std::uint8_t, half or float.

#include <cstdint>

#include "chirpvk/fft/half.hpp"
#include "chirpvk/plan/image/program.hpp"

namespace chirpvk {

template <class Channel>
struct rgba {
  Channel r, g, b, a;
};

template <class Channel>
struct bgra {
  Channel b, g, r, a;
};

template <class Channel>
struct abgr {
  Channel a, b, g, r;
};

struct rgb8 {
  std::uint8_t r, g, b;
};

struct bgr8 {
  std::uint8_t b, g, r;
};

using rgba8 = rgba<std::uint8_t>;
using bgra8 = bgra<std::uint8_t>;
using abgr8 = abgr<std::uint8_t>;
using rgba16f = rgba<half>;
using rgba32f = rgba<float>;

namespace detail {

template <class Pixel>
struct channel_type {
  using type = Pixel;
};

template <class Pixel>
requires requires(Pixel pixel) { pixel.r; }
struct channel_type<Pixel> {
  using type = decltype(Pixel::r);
};

template <class Pixel>
using channel_of = typename channel_type<Pixel>::type;

template <class Pixel>
constexpr pixel_format format_of() {
  using channel = channel_of<Pixel>;
  static_assert(
      std::is_same_v<channel, std::uint8_t> || std::is_same_v<channel, half> || std::is_same_v<channel, float>,
      "a pixel's channels must be std::uint8_t, chirpvk::half or float");
  constexpr u32 bytes = sizeof(channel);
  pixel_format format{sizeof(Pixel) / bytes, bytes};
  if (std::is_same_v<Pixel, bgra<channel>> || std::is_same_v<Pixel, bgr8>) format.order = channel_order(2, 1, 0, 3);
  if (std::is_same_v<Pixel, abgr<channel>>) format.order = channel_order(3, 2, 1, 0);
  return format;
}

}  // namespace detail
}  // namespace chirpvk
