#pragma once

// Images as the signal or the spectrum of a 2-D transform.

#include "chirpvk/fft/storage.hpp"
#include "chirpvk/spirv/fft_between_images.hpp"
#include "chirpvk/spirv/fft_from_image.hpp"
#include "chirpvk/spirv/fft_to_image.hpp"
#include "chirpvk/vk/formats.hpp"

namespace chirpvk {

/// As a plan's storage: an image of so many channels, in any normalized or floating-point format. Each channel is one
/// real transform, or each two are a complex one. A buffer at the other end holds them as a batch.
template <std::uint32_t Channels>
struct texels {};

namespace detail {

inline device_operand image_operand(recorder& rec, const image_view& image, u32 channels, const array_side& side,
                                    bool is_output) {
  const char* role = role_of(is_output);
  const VkDescriptorImageInfo bound = rec.use(image, role);
  const u32 found = texel_format_of(image.format, role).channels;
  require(found == channels, "the ", role, " must have ", channels, channels > 1 ? " channels" : " channel",
          ", but its format has ", found);
  require(image.extent.width == side.room[1] && image.extent.height == side.room[0], "the ", role, " must be ",
          side.room[1], " wide and ", side.room[0], " high, but is ", image.extent.width, " x ", image.extent.height);
  if (is_output) check_writable(rec.device(), image.format, image.layout);
  return {{.image = bound}};
}

template <u32 Channels, bool is_real>
struct storage<texels<Channels>, is_real> {
  static_assert(is_real ? Channels >= 1 && Channels <= 4 : Channels == 2 || Channels == 4,
                "an image has 1 to 4 channels, and complex numbers need 2 or 4");

  using source = image_view;
  using sink = image_view;
  using host_source = image_view;
  using host_sink = image_view;
  static constexpr element_format format{.is_real = is_real, .image_planes = is_real ? Channels : Channels / 2};

  static device_operand on_device(recorder& rec, const image_view& image, const array_side& side, bool is_output) {
    return image_operand(rec, image, Channels, side, is_output);
  }

  static void add_modules(fft_modules& modules) {
    modules.from_image = fft_from_image_spirv;
    modules.to_image = fft_to_image_spirv;
    modules.between_images = fft_between_images_spirv;
  }
};

}  // namespace detail
}  // namespace chirpvk
