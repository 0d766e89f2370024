// An application on vulkan.hpp, which asks what to enable before it makes its device.
#include <vulkan/vulkan.hpp>

#include <chirpvk/fft.hpp>

int main() try {
  const vk::ApplicationInfo about("consumer", 1, nullptr, 0, VK_API_VERSION_1_1);
  const vk::UniqueInstance instance = vk::createInstanceUnique({{}, &about});
  const vk::PhysicalDevice gpu = instance->enumeratePhysicalDevices().at(0);

  const chirpvk::device_wishes wishes = chirpvk::query_device(*instance, gpu, vkGetInstanceProcAddr);
  vk::PhysicalDeviceFeatures features;
  features.shaderFloat64 = wishes.features.float64;
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue({}, 0, 1, &priority);
  const vk::PhysicalDevicePipelineRobustnessFeaturesEXT robustness(VK_TRUE);
  const vk::UniqueDevice device = gpu.createDeviceUnique(
      {{}, queue, {}, wishes.extensions, &features, wishes.features.unchecked_access ? &robustness : nullptr});
  const vk::UniquePipelineCache cache = device->createPipelineCacheUnique({});

  const chirpvk::context guest(
      {.instance = *instance,
       .physical_device = gpu,
       .device = *device,
       .queue = chirpvk::exclusive_queue{device->getQueue(0, 0), 0},
       .get_proc_addr = vkGetInstanceProcAddr,
       .features = {.float64 = wishes.features.float64, .unchecked_access = wishes.features.unchecked_access},
       .pipeline_cache = *cache});
  const auto sum_of_four = [&]<class Real>(Real value) {
    std::vector<std::complex<Real>> data(4, value);
    chirpvk::fft_plan<Real>(guest, {.shape = {4}}).forward(data, data);
    return data[0].real();
  };
  return (wishes.features.float64 ? sum_of_four(1.0) : sum_of_four(1.0F)) == 4 ? 0 : 1;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
