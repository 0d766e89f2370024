#pragma once

// Checks the frames and the images that a filter is given.

#include "chirpvk/exec/image/filter.hpp"
#include "chirpvk/fft/checks.hpp"
#include "chirpvk/fft/storage.hpp"
#include "chirpvk/image/frames.hpp"
#include "chirpvk/vk/formats.hpp"

namespace chirpvk::detail {

inline constexpr std::size_t longest_frame_side = std::size_t{1} << 22;

/// The frames' place, counted from the start of their memory. It is empty if they are.
template <class Pixel, template <class> class Memory>
stored_frames checked_frames(const frames<Pixel, Memory>& given) {
  constexpr bool is_output = !std::is_const_v<Pixel>;
  const char* role = role_of(is_output);
  if (std::max(given.width, given.height) > longest_frame_side) {
    raise(errc::too_large, join("the ", role, " must be at most ", longest_frame_side, " wide and high, but is ",
                                given.width, " x ", given.height));
  }
  stored_frames found{format_of<std::remove_const_t<Pixel>>(),
                      {static_cast<u32>(given.width), static_cast<u32>(given.height), given.count},
                      {},
                      given.row_pitch,
                      given.count > 1 ? given.frame_pitch : 0};
  const u64 row_bytes = given.width * sizeof(Pixel);
  require(given.row_pitch >= row_bytes, "the ", role, "'s row pitch must be at least a row's ", row_bytes,
          " bytes, but is ", given.row_pitch);
  if (given.width == 0 || given.height == 0 || given.count == 0) return found;
  const u64 frame_bytes = capped_product(given.height - 1, given.row_pitch) + row_bytes;
  require(!is_output || given.count == 1 || given.frame_pitch >= frame_bytes,
          "the output's frame pitch must be at least a frame's ", frame_bytes, " bytes, but is ", given.frame_pitch);
  const u64 bytes = capped_product(given.count - 1, given.frame_pitch) + frame_bytes;
  require(given.byte_offset <= given.memory.size() && bytes <= given.memory.size() - given.byte_offset, "the ", role,
          " needs ", bytes, " bytes from byte ", given.byte_offset, " on, but its memory has ", given.memory.size());
  found.memory = {VK_NULL_HANDLE, given.byte_offset, bytes};
  return found;
}

inline void check_frame_bytes(const device& dev, u64 bytes, const char* role) {
  if (bytes > dev.binding_bytes()) {
    raise(errc::too_large, join("a frame of the ", role, " must span at most ", dev.binding_bytes(),
                                " bytes on this device, but spans ", bytes));
  }
}

template <class Pixel>
stored_frames use_frames(recorder& rec, const device_frames<Pixel>& given) {
  const char* role = role_of(!std::is_const_v<Pixel>);
  stored_frames found = checked_frames(given);
  found.memory = rec.use(given.memory, role).part(found.memory.offset, found.memory.bytes);
  if (found.memory.bytes == 0) return found;
  const u32 unit = sizeof(Pixel) == 3 ? 1 : sizeof(Pixel);
  require((found.memory.offset | found.row_pitch | found.frame_pitch) % unit == 0, "the ", role,
          "'s offset and pitches must be multiples of a pixel's ", unit, " bytes, but are ", found.memory.offset, ", ",
          found.row_pitch, " and ", given.frame_pitch);
  check_frame_bytes(rec.device(), found.frame_bytes(), role);
  return found;
}

/// The format of an end of a plan for `pixel`s: that of an image, or with VK_FORMAT_UNDEFINED their own.
inline pixel_format end_format(const pixel_format& pixel, VkFormat format, bool is_output) {
  if (format == VK_FORMAT_UNDEFINED) return pixel;
  const u32 channels = texel_format_of(format, role_of(is_output)).channels;
  require((channels == 1) == (pixel.channels == 1), "the ", role_of(is_output), " must have ",
          pixel.channels == 1 ? "1 channel" : "2 to 4 channels", ", but its format has ", channels);
  return {.channels = channels == 1 ? 1U : 4U,
          .channel_bytes = channel_bytes(format),
          .is_image = true,
          .is_srgb = without_srgb(format) != format};
}

inline stored_frames use_image(recorder& rec, const image_view& image, const pixel_format& pixel, bool is_output) {
  VkDescriptorImageInfo bound = rec.use(image, role_of(is_output));
  const VkFormat format = texel_format_of(image.format, role_of(is_output)).format;
  if (is_output) check_writable(rec.device(), without_srgb(format), image.layout);
  if (is_output && without_srgb(format) != format) {
    require(image.unorm_view != VK_NULL_HANDLE, "an sRGB output is written through its unorm_view, but that is null");
    bound.imageView = image.unorm_view;
  }
  return {.format = end_format(pixel, format, is_output),
          .shape = {image.extent.width, image.extent.height, 1},
          .image = bound};
}

inline void check_same_shape(const frame_shape& in, const frame_shape& out) {
  require(in == out, "the output must be ", in.count, " of ", in.width, " x ", in.height, " like the input, but is ",
          out.count, " of ", out.width, " x ", out.height);
}

/// Rectangles side by side in the rows of one picture, or one above the other in a batch, do not share a byte although
/// their regions do.
inline bool share_bytes(const stored_frames& a, const stored_frames& b) {
  const auto take_turns = [&](u64 period, u64 a_bytes, u64 b_bytes) {
    if (period == 0) return false;
    const u64 ahead = (b.memory.offset % period + period - a.memory.offset % period) % period;
    return ahead >= a_bytes && period - ahead >= b_bytes;
  };
  if (a.format.is_image || b.format.is_image) return a.image.imageView == b.image.imageView;
  const u64 frames = std::gcd(a.frame_pitch, b.frame_pitch);
  const u64 rows = std::gcd(frames, std::gcd(a.row_pitch, b.row_pitch));
  return a.memory.overlaps(b.memory) && !take_turns(frames, a.frame_bytes(), b.frame_bytes()) &&
         !take_turns(rows, u64{a.shape.width} * a.format.bytes(), u64{b.shape.width} * b.format.bytes());
}

}  // namespace chirpvk::detail
