#pragma once

// Pictures in buffers and in host memory.

#include <ranges>
#include <span>

#include "chirpvk/image/pixels.hpp"
#include "chirpvk/vk/buffer.hpp"

namespace chirpvk {
namespace detail {

template <class Pixel>
using byte_like = std::conditional_t<std::is_const_v<Pixel>, const std::byte, std::byte>;

/// Memory may hold pixels, their channels, or bytes.
template <class Element, class Pixel>
concept holds = (std::is_const_v<Pixel> || !std::is_const_v<Element>)&&(
    std::is_same_v<const Element, const Pixel> || std::is_same_v<const Element, const std::byte> ||
    std::is_same_v<const Element, const channel_of<std::remove_const_t<Pixel>>>);

template <class Pixel>
struct device_pixels : buffer_view<byte_like<Pixel>> {
  template <holds<Pixel> Element>
  device_pixels(const buffer_view<Element>& view) : device_pixels::buffer_view(view.template as<byte_like<Pixel>>()) {}
  template <holds<Pixel> Element>
  device_pixels(chirpvk::buffer<Element>& whole) : device_pixels(whole.view()) {}
  template <class Element>
  requires holds<const Element, Pixel> device_pixels(const chirpvk::buffer<Element>& whole)
      : device_pixels(whole.view()) {}
};

template <class Pixel>
struct host_pixels : std::span<byte_like<Pixel>> {
  template <std::ranges::contiguous_range Range>
  requires holds<std::remove_reference_t<std::ranges::range_reference_t<Range>>, Pixel>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a copy does the same.
  host_pixels(Range&& values)
      : host_pixels::span(reinterpret_cast<byte_like<Pixel>*>(std::ranges::data(values)),
                          std::span(values).size_bytes()) {}
};

/// Pictures of one size. Pitches and the offset count bytes.
template <class Pixel, template <class> class Memory>
struct frames {
  Memory<Pixel> memory;
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t row_pitch = width * sizeof(Pixel);
  std::size_t count = 1;
  std::size_t frame_pitch = height * row_pitch;
  std::size_t byte_offset = 0;

  /// A rectangle of each. A filter takes its edges for the picture's.
  [[nodiscard]] frames crop(std::size_t x, std::size_t y, std::size_t columns, std::size_t rows) const {
    require(x <= width && columns <= width - x && y <= height && rows <= height - y, "a rectangle of ", columns, " x ",
            rows, " at (", x, ", ", y, ") does not fit in ", width, " x ", height);
    return {memory, columns, rows, row_pitch, count, frame_pitch, byte_offset + y * row_pitch + x * sizeof(Pixel)};
  }

  operator frames<const Pixel, Memory>() const requires(!std::is_const_v<Pixel>) {
    return {memory, width, height, row_pitch, count, frame_pitch, byte_offset};
  }
};

}  // namespace detail

/// `{memory, width, height}`, where the memory is a buffer or a buffer_view.
template <class Pixel>
using device_frames = detail::frames<Pixel, detail::device_pixels>;

/// The same for a contiguous range.
template <class Pixel>
using host_frames = detail::frames<Pixel, detail::host_pixels>;

}  // namespace chirpvk
