// Runs the samples of the README and the manual, which manual.cmake collects, under the validation layers.
#include "support/fixture.hpp"

namespace {

/// Has what the samples take for granted: a context, and an application's objects.
class Manual : public testing_support::device_test {
 protected:
  void SetUp() override {
    using chirpvk::detail::blank;
    auto pool_info = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool_info.queueFamilyIndex = family;
    pool = ctx.device()->create(vkCreateCommandPool, vkDestroyCommandPool, pool_info, "vkCreateCommandPool");
    auto info = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandPool = pool.get();
    info.commandBufferCount = 1;
    ASSERT_EQ(vkAllocateCommandBuffers(device, &info, &cmd), VK_SUCCESS);
    const auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    ASSERT_EQ(vkBeginCommandBuffer(cmd, &begin), VK_SUCCESS);
  }
  void TearDown() override { std::remove(cache_path.c_str()), std::remove(tuning_path.c_str()); }

  VkInstance instance = ctx.handles().instance;
  VkPhysicalDevice gpu = ctx.handles().physical_device;
  VkDevice device = ctx.handles().device;
  VkQueue queue = ctx.handles().queue.handle();
  std::uint32_t family = ctx.handles().queue.family();
  std::mutex queue_mutex;
  chirpvk::buffer<std::byte> memory{ctx, 1 << 16};
  VkBuffer my_buffer = memory.handle();
  VkDeviceSize byte_offset = 8;
  chirpvk::detail::owned<VkCommandPool> pool;
  VkCommandBuffer cmd = VK_NULL_HANDLE;
  const std::string cache_path = chirpvk::detail::join(testing::TempDir(), "chirpvk ", std::random_device()());
  const std::string tuning_path = cache_path + ".tuning";
};

}  // namespace

#include <manual_samples.hpp>
