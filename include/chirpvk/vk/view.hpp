#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <limits>
#include <memory>
#include <type_traits>

#include "chirpvk/vk/error.hpp"

namespace chirpvk {

/// `count` elements of a buffer that has STORAGE_BUFFER usage.
template <class T>
struct buffer_view {
  using value_type = T;

  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize byte_offset = 0;  ///< A multiple of the element's size.
  std::size_t count = 0;
  VkDevice device = VK_NULL_HANDLE;  ///< Optional. If given, calls on another device are refused.

  std::shared_ptr<const void> owner{};  ///< Optional. Recorded work holds on to it.

  [[nodiscard]] std::size_t size() const { return count; }

  [[nodiscard]] buffer_view subview(std::size_t first, std::size_t elements) const {
    detail::require(first <= count && elements <= count - first, "a view of ", elements, " elements from ", first,
                    " does not fit in ", count);
    return {buffer, byte_offset + first * sizeof(T), elements, device, owner};
  }

  /// The same bytes as another type, such as complex numbers as twice as many reals.
  template <class U>
  [[nodiscard]] buffer_view<U> as() const {
    static_assert(std::is_const_v<U> || !std::is_const_v<T>, "a view cannot lose its const");
    detail::require(count * sizeof(T) % sizeof(U) == 0, "a view of ", count * sizeof(T),
                    " bytes is not a whole number of elements of ", sizeof(U));
    return {buffer, byte_offset, count * sizeof(T) / sizeof(U), device, owner};
  }

  operator buffer_view<const T>() const requires(!std::is_const_v<T>) {
    return {buffer, byte_offset, count, device, owner};
  }
};

/// One mip level and layer of a 2-D image. An input needs SAMPLED usage, and an output STORAGE usage and the layout
/// GENERAL. The layout is never changed.
struct image_view {
  VkImageView view = VK_NULL_HANDLE;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent{};
  VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
  VkDevice device = VK_NULL_HANDLE;     ///< Optional. If given, calls on another device are refused.
  std::shared_ptr<const void> owner{};  ///< Optional. Recorded work holds on to it.
  /// Few devices can write an sRGB format, so a filter writes such an image through this UNORM view of it.
  VkImageView unorm_view = VK_NULL_HANDLE;
};

namespace detail {

/// Bytes of a buffer.
struct region {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  VkDeviceSize bytes = 0;

  [[nodiscard]] bool overlaps(const region& other) const {
    return buffer == other.buffer && offset < other.offset + other.bytes && other.offset < offset + bytes;
  }
  [[nodiscard]] region part(VkDeviceSize first, VkDeviceSize size) const { return {buffer, offset + first, size}; }
  friend bool operator==(const region&, const region&) = default;
};

/// Checks the view; `role` names it in errors.
template <class T>
region region_of(const buffer_view<T>& view, VkDevice device, const char* role) {
  require(view.buffer != VK_NULL_HANDLE || view.count == 0, "the ", role, " has ", view.count,
          " elements but no buffer");
  require(view.device == VK_NULL_HANDLE || view.device == device, "the ", role, " belongs to another device");
  require(view.byte_offset % sizeof(T) == 0, "the ", role, "'s byte offset must be a multiple of ", sizeof(T),
          ", but is ", view.byte_offset);
  require(view.count <= (std::numeric_limits<VkDeviceSize>::max() - view.byte_offset) / sizeof(T), "the ", role,
          "'s size overflows: ", view.count, " elements from byte ", view.byte_offset);
  return {view.buffer, view.byte_offset, view.count * sizeof(T)};
}

}  // namespace detail
}  // namespace chirpvk
