#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>

#include "chirpvk/vk/device.hpp"

namespace chirpvk::detail {

struct texel_format {
  VkFormat format;
  std::uint32_t channels;
  std::uint32_t bytes;
};

/// Those that shaders see as floats.
inline constexpr std::array<texel_format, 23> texel_formats{{{VK_FORMAT_R8_UNORM, 1, 1},
                                                             {VK_FORMAT_R8G8_UNORM, 2, 2},
                                                             {VK_FORMAT_R8G8B8A8_UNORM, 4, 4},
                                                             {VK_FORMAT_R8_SNORM, 1, 1},
                                                             {VK_FORMAT_R8G8_SNORM, 2, 2},
                                                             {VK_FORMAT_R8G8B8A8_SNORM, 4, 4},
                                                             {VK_FORMAT_R8G8B8A8_SRGB, 4, 4},
                                                             {VK_FORMAT_B8G8R8A8_UNORM, 4, 4},
                                                             {VK_FORMAT_B8G8R8A8_SRGB, 4, 4},
                                                             {VK_FORMAT_R16_UNORM, 1, 2},
                                                             {VK_FORMAT_R16G16_UNORM, 2, 4},
                                                             {VK_FORMAT_R16G16B16A16_UNORM, 4, 8},
                                                             {VK_FORMAT_R16_SNORM, 1, 2},
                                                             {VK_FORMAT_R16G16_SNORM, 2, 4},
                                                             {VK_FORMAT_R16G16B16A16_SNORM, 4, 8},
                                                             {VK_FORMAT_R16_SFLOAT, 1, 2},
                                                             {VK_FORMAT_R16G16_SFLOAT, 2, 4},
                                                             {VK_FORMAT_R16G16B16A16_SFLOAT, 4, 8},
                                                             {VK_FORMAT_R32_SFLOAT, 1, 4},
                                                             {VK_FORMAT_R32G32_SFLOAT, 2, 8},
                                                             {VK_FORMAT_R32G32B32A32_SFLOAT, 4, 16},
                                                             {VK_FORMAT_B10G11R11_UFLOAT_PACK32, 3, 4},
                                                             {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 4, 4}}};

/// `role` names the image in errors.
inline texel_format texel_format_of(VkFormat format, const char* role) {
  for (const texel_format& known : texel_formats) {
    if (known.format == format) return known;
  }
  raise(errc::invalid_argument,
        join("the ", role,
             " must have a normalized or floating-point format of 1, 2 or 4 channels, or B10G11R11, but has VkFormat ",
             static_cast<int>(format)));
}

/// The format that has the same bytes without the sRGB curve.
inline VkFormat without_srgb(VkFormat format) {
  return format == VK_FORMAT_R8G8B8A8_SRGB   ? VK_FORMAT_R8G8B8A8_UNORM
         : format == VK_FORMAT_B8G8R8A8_SRGB ? VK_FORMAT_B8G8R8A8_UNORM
                                             : format;
}

/// 1 for 8-bit UNORM or sRGB, 2 for half, and otherwise those of a float, which holds any channel.
inline std::uint32_t channel_bytes(VkFormat format) {
  switch (without_srgb(format)) {
    case VK_FORMAT_R8_UNORM:
    case VK_FORMAT_R8G8_UNORM:
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_UNORM: return 1;
    case VK_FORMAT_R16_SFLOAT:
    case VK_FORMAT_R16G16_SFLOAT:
    case VK_FORMAT_R16G16B16A16_SFLOAT: return 2;
    default: return 4;
  }
}

inline bool format_allows(const device& dev, VkFormat format, VkFormatFeatureFlags use) {
  VkFormatProperties properties{};
  dev.vk.GetPhysicalDeviceFormatProperties(dev.handles.physical_device, format, &properties);
  return (properties.optimalTilingFeatures & use) != 0;
}

inline void check_writable(const device& dev, VkFormat format, VkImageLayout layout) {
  require(layout == VK_IMAGE_LAYOUT_GENERAL, "the output must be in the layout GENERAL, but is in VkImageLayout ",
          static_cast<int>(layout));
  if (!format_allows(dev, format, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)) {
    raise(errc::unsupported, join("the device cannot write images of VkFormat ", static_cast<int>(format)));
  }
}

}  // namespace chirpvk::detail
