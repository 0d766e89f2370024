#pragma once

// Pixels of any type, as the model sees them.

#include <chirpvk/image/pixels.hpp>

#include <random>
#include <span>

#include "oracle/filter_model.hpp"

namespace oracle {

template <class Pixel>
inline constexpr bool is_8_bit = sizeof(chirpvk::detail::channel_of<Pixel>) == 1;
template <class Pixel>
inline constexpr std::size_t channels_of = sizeof(Pixel) / sizeof(chirpvk::detail::channel_of<Pixel>);

template <class Pixel>
colour colour_of(const Pixel& pixel) {
  const auto wide = [](float value) { return double{value}; };
  if constexpr (channels_of<Pixel> == 4) {
    return {wide(pixel.r), wide(pixel.g), wide(pixel.b), wide(pixel.a)};
  } else if constexpr (channels_of<Pixel> == 3) {
    return {wide(pixel.r), wide(pixel.g), wide(pixel.b), 0};
  } else {
    return {wide(pixel)};
  }
}

/// Every channel is even from 0 to `white`.
template <class Pixel>
std::vector<Pixel> random_pixels(std::size_t count, std::uint64_t seed, float white = 255) {
  using channel = chirpvk::detail::channel_of<Pixel>;
  std::vector<Pixel> pixels(count);
  std::mt19937_64 random(seed);
  for (channel& value : std::span(reinterpret_cast<channel*>(pixels.data()), count * channels_of<Pixel>))
    value = static_cast<channel>(static_cast<float>(random() % 65536) / (is_8_bit<Pixel> ? 256 : 65535 / white));
  return pixels;
}

template <class Pixel>
picture picture_of(std::span<const Pixel> pixels, std::size_t width) {
  const auto columns = static_cast<long>(width);
  return {columns, std::ssize(pixels) / columns,
          [=](long x, long y) { return colour_of(pixels[static_cast<std::size_t>(y * columns + x)]); }};
}

}  // namespace oracle
