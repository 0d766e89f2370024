#pragma once

#include <cstddef>

#include "chirpvk/vk/device.hpp"
#include "chirpvk/vk/view.hpp"

namespace chirpvk::detail {

enum class memory_kind { device, host };

inline std::uint32_t pick_memory_type(const device& dev, const VkMemoryRequirements& needs, memory_kind kind) {
  const bool host = kind == memory_kind::host;
  const VkMemoryPropertyFlags required =
      host ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT : 0;
  // The host reads uncached memory many times slower.
  const VkMemoryPropertyFlags preferred =
      required | (host ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  const VkPhysicalDeviceMemoryProperties& memory = dev.memory;
  for (const VkMemoryPropertyFlags flags : {preferred, required}) {
    for (std::uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
      const VkMemoryType& type = memory.memoryTypes[i];
      if ((needs.memoryTypeBits >> i & 1U) != 0 && (type.propertyFlags & flags) == flags &&
          memory.memoryHeaps[type.heapIndex].size >= needs.size) {
        return i;
      }
    }
  }
  raise(errc::out_of_memory, join("no memory heap of the device can hold ", needs.size, " bytes"));
}

inline owned<VkDeviceMemory> allocate_memory(const device& dev, const VkMemoryRequirements& needs, memory_kind kind) {
  auto request = blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
  request.allocationSize = needs.size;
  request.memoryTypeIndex = pick_memory_type(dev, needs, kind);
  return dev.create(dev.vk.AllocateMemory, dev.vk.FreeMemory, request,
                    join("allocating ", needs.size, " bytes").c_str());
}

/// Lets all the context's queue families use a buffer or an image.
template <class Info>
void share_between_families(const device& dev, Info& info) {
  info.sharingMode = dev.families.size() > 1 ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE;
  info.queueFamilyIndexCount = static_cast<std::uint32_t>(dev.families.size());
  info.pQueueFamilyIndices = dev.families.data();
}

/// A buffer with memory of its own. Host memory is mapped and coherent.
class allocation {
 public:
  allocation(shared_device on, VkDeviceSize bytes, memory_kind kind) : device_(std::move(on)), bytes_(bytes) {
    const device& dev = *device_;
    if (bytes > dev.max_allocation) {
      raise(errc::too_large, join("a buffer of ", bytes, " bytes exceeds the device's limit of ", dev.max_allocation));
    }
    auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = std::max<VkDeviceSize>(bytes, 1);
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    share_between_families(dev, info);
    buffer_ = dev.create(dev.vk.CreateBuffer, dev.vk.DestroyBuffer, info, "vkCreateBuffer");

    VkMemoryRequirements needs{};
    dev.vk.GetBufferMemoryRequirements(dev.handles.device, buffer_.get(), &needs);
    memory_ = allocate_memory(dev, needs, kind);
    check(dev.vk.BindBufferMemory(dev.handles.device, buffer_.get(), memory_.get(), 0), "vkBindBufferMemory");
    if (kind == memory_kind::host) {
      check(dev.vk.MapMemory(dev.handles.device, memory_.get(), 0, VK_WHOLE_SIZE, 0, &mapped_), "vkMapMemory");
    }
  }

  allocation(const allocation&) = delete;
  allocation& operator=(const allocation&) = delete;
  ~allocation() = default;

  [[nodiscard]] region whole() const { return {buffer_.get(), 0, bytes_}; }
  [[nodiscard]] std::byte* mapped() const { return static_cast<std::byte*>(mapped_); }

 private:
  shared_device device_;
  VkDeviceSize bytes_;
  owned<VkDeviceMemory> memory_;
  owned<VkBuffer> buffer_;
  void* mapped_ = nullptr;
};

}  // namespace chirpvk::detail
