// Links the loader, and carves the library's buffers out of one block of memory, as VMA does.
#include <vulkan/vulkan.h>

#include <chirpvk/fft.hpp>

int main() try {
  const chirpvk::context owner({.get_proc_addr = vkGetInstanceProcAddr});
  chirpvk::device_handles handles = owner.handles();
  VkDevice device = handles.device;

  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(handles.physical_device, &memory);
  VkMemoryAllocateInfo request{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, 1 << 20, 0};
  while ((memory.memoryTypes[request.memoryTypeIndex].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) == 0)
    ++request.memoryTypeIndex;
  VkDeviceMemory block = VK_NULL_HANDLE;
  void* mapped = nullptr;
  if (vkAllocateMemory(device, &request, nullptr, &block) != VK_SUCCESS ||
      vkMapMemory(device, block, 0, VK_WHOLE_SIZE, 0, &mapped) != VK_SUCCESS)
    return 1;

  std::atomic<VkDeviceSize> used = 0;
  std::atomic<int> live = 0;
  handles.allocator.create = [&](const VkBufferCreateInfo& info, VkMemoryPropertyFlags, VkMemoryPropertyFlags,
                                 chirpvk::allocated_buffer& made) {
    if (const VkResult result = vkCreateBuffer(device, &info, nullptr, &made.buffer)) return result;
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, made.buffer, &needs);
    const VkDeviceSize offset = used.fetch_add((needs.size + 4095) / 4096 * 4096);
    made.mapped = static_cast<std::byte*>(mapped) + offset;
    ++live;
    return vkBindBufferMemory(device, made.buffer, block, offset);
  };
  handles.allocator.destroy = [&](const chirpvk::allocated_buffer& made) {
    vkDestroyBuffer(device, made.buffer, nullptr);
    --live;
  };

  std::vector<std::complex<float>> data{1, 2, 3, 4};
  chirpvk::fft_plan<float>(chirpvk::context(handles), {.shape = {4}}).forward(data, data);
  vkFreeMemory(device, block, nullptr);
  return data[0] == 10.0F && used > 0 && live == 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
