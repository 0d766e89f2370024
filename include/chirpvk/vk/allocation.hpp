#pragma once

#include <cstddef>

#include "chirpvk/vk/device.hpp"
#include "chirpvk/vk/view.hpp"

namespace chirpvk::detail {

enum class memory_kind { device, host };

inline VkMemoryPropertyFlags required_flags(memory_kind kind) {
  return kind == memory_kind::host ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT : 0;
}

/// The host reads uncached memory many times slower.
inline VkMemoryPropertyFlags preferred_flags(memory_kind kind) {
  return kind == memory_kind::host ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
}

inline std::uint32_t pick_memory_type(const device& dev, const VkMemoryRequirements& needs, memory_kind kind) {
  const VkPhysicalDeviceMemoryProperties& memory = dev.memory;
  for (const VkMemoryPropertyFlags flags : {required_flags(kind) | preferred_flags(kind), required_flags(kind)}) {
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

/// A buffer with memory of its own, or from the application's allocator. Host memory is mapped and coherent.
class allocation {
 public:
  allocation(shared_device on, VkDeviceSize bytes, const char* name, memory_kind kind = memory_kind::device)
      : device_(std::move(on)), bytes_(bytes) {
    const device& dev = *device_;
    if (bytes > dev.max_allocation) {
      raise(errc::too_large, join("a buffer of ", bytes, " bytes exceeds the device's limit of ", dev.max_allocation));
    }
    auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = std::max<VkDeviceSize>(bytes, 1);
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    share_between_families(dev, info);
    if (dev.handles.allocator.create) {
      check(dev.handles.allocator.create(info, required_flags(kind), preferred_flags(kind), made_),
            join("allocating ", bytes, " bytes").c_str());
      lent_ = {&made_, give_back{&dev.handles.allocator}};
      require(made_.buffer != VK_NULL_HANDLE && (kind != memory_kind::host || made_.mapped != nullptr),
              "the allocator gave no buffer, or did not map one that is host-visible");
    } else {
      allocate(info, kind);
    }
    dev.name(VK_OBJECT_TYPE_BUFFER, made_.buffer, name);
  }

  allocation(const allocation&) = delete;
  allocation& operator=(const allocation&) = delete;
  ~allocation() = default;

  [[nodiscard]] region whole() const { return {made_.buffer, 0, bytes_}; }
  [[nodiscard]] std::byte* mapped() const { return static_cast<std::byte*>(made_.mapped); }

 private:
  struct give_back {
    const buffer_allocator* allocator;
    void operator()(const allocated_buffer* made) const { allocator->destroy(*made); }
  };

  void allocate(const VkBufferCreateInfo& info, memory_kind kind) {
    const device& dev = *device_;
    buffer_ = dev.create(dev.vk.CreateBuffer, dev.vk.DestroyBuffer, info, "vkCreateBuffer");
    made_.buffer = buffer_.get();
    VkMemoryRequirements needs{};
    dev.vk.GetBufferMemoryRequirements(dev.handles.device, buffer_.get(), &needs);
    memory_ = allocate_memory(dev, needs, kind);
    check(dev.vk.BindBufferMemory(dev.handles.device, buffer_.get(), memory_.get(), 0), "vkBindBufferMemory");
    if (kind == memory_kind::host) {
      check(dev.vk.MapMemory(dev.handles.device, memory_.get(), 0, VK_WHOLE_SIZE, 0, &made_.mapped), "vkMapMemory");
    }
  }

  shared_device device_;
  VkDeviceSize bytes_;
  allocated_buffer made_{};
  std::unique_ptr<const allocated_buffer, give_back> lent_{nullptr, give_back{}};
  owned<VkDeviceMemory> memory_;
  owned<VkBuffer> buffer_;
};

}  // namespace chirpvk::detail
