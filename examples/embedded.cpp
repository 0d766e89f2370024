// chirpvk inside an application that has its own device, queue and command buffers.
#include <volk.h>

#include <chirpvk/fft.hpp>

#include <cstdio>
#include <mutex>

namespace {

template <class Structure>
Structure make(VkStructureType type) {
  Structure structure{};
  structure.sType = type;
  return structure;
}

void check(VkResult result) {
  if (result < VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

// What the application has anyway.
struct application {
  application() {
    check(volkInitialize());
    auto about = make<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    about.apiVersion = VK_API_VERSION_1_1;
    auto instance_info = make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    instance_info.pApplicationInfo = &about;
    check(vkCreateInstance(&instance_info, nullptr, &instance));
    volkLoadInstance(instance);
    std::uint32_t one = 1;
    check(vkEnumeratePhysicalDevices(instance, &one, &gpu));

    const float priority = 1;
    auto queue_info = make<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue_info.queueFamilyIndex = family;
    queue_info.queueCount = 1;
    queue_info.pQueuePriorities = &priority;
    auto device_info = make<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    device_info.queueCreateInfoCount = 1;
    device_info.pQueueCreateInfos = &queue_info;
    check(vkCreateDevice(gpu, &device_info, nullptr, &device));
    vkGetDeviceQueue(device, family, 0, &queue);

    auto pool_info = make<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool_info.queueFamilyIndex = family;
    check(vkCreateCommandPool(device, &pool_info, nullptr, &pool));
    auto commands_info = make<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    commands_info.commandPool = pool;
    commands_info.commandBufferCount = 1;
    check(vkAllocateCommandBuffers(device, &commands_info, &commands));
  }

  application(const application&) = delete;
  application& operator=(const application&) = delete;

  ~application() {
    vkDestroyCommandPool(device, pool, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
  }

  void begin_frame() const {
    const auto info = make<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    check(vkBeginCommandBuffer(commands, &info));
  }

  void submit_frame_and_wait() {
    check(vkEndCommandBuffer(commands));
    auto info = make<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands;
    const std::scoped_lock lock(queue_mutex);
    check(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
  }

  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice gpu = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  std::uint32_t family = 0;
  VkQueue queue = VK_NULL_HANDLE;
  std::mutex queue_mutex;
  VkCommandPool pool = VK_NULL_HANDLE;
  VkCommandBuffer commands = VK_NULL_HANDLE;
};

}  // namespace

int main() try {
  using complex = std::complex<float>;
  application app;

  const chirpvk::context guest({.instance = app.instance,
                                .physical_device = app.gpu,
                                .device = app.device,
                                .queue = chirpvk::shared_queue{app.queue, app.family, app.queue_mutex},
                                .get_proc_addr = vkGetInstanceProcAddr});
  const chirpvk::fft_plan<float> plan(guest, {.shape = {256}});
  chirpvk::workspace workspace(guest);  // One for each frame in flight.

  // Any VkBuffer with storage usage will do.
  const chirpvk::buffer<complex> ones(guest, std::vector<complex>(1024, 1));
  const chirpvk::buffer_view<complex> last_rows{ones.handle(), 512 * sizeof(complex), 512};

  app.begin_frame();
  {
    chirpvk::recorder rec(workspace, app.commands);
    plan.forward(rec, last_rows, last_rows);
  }
  app.submit_frame_and_wait();
  workspace.reset();

  const complex sum = ones.download()[512];
  std::printf("bin 0 of 256 ones: %g\n", sum.real());
  return sum == complex(256) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
