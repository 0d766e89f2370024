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

inline bool format_allows(const device& dev, VkFormat format, VkFormatFeatureFlags use) {
  VkFormatProperties properties{};
  dev.vk.GetPhysicalDeviceFormatProperties(dev.handles.physical_device, format, &properties);
  return (properties.optimalTilingFeatures & use) != 0;
}

}  // namespace chirpvk::detail
