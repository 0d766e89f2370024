#pragma once

// What a device should be created with.

#include <string_view>
#include <utility>
#include <vector>

#include "chirpvk/vk/functions.hpp"
#include "chirpvk/vk/handles.hpp"

namespace chirpvk {

struct device_wishes {
  device_features features{};
  std::vector<const char*> extensions{};  ///< Those that the features need on Vulkan 1.1, or that the device demands.
};

namespace detail {

/// Those of the `wanted` that `enumerate(&count, properties)` lists.
template <class Enumerate>
std::vector<const char*> available_extensions(std::vector<const char*> wanted, Enumerate enumerate) {
  std::uint32_t count = 0;
  check(enumerate(&count, nullptr), "listing Vulkan's extensions");
  std::vector<VkExtensionProperties> all(count);
  check(enumerate(&count, all.data()), "listing Vulkan's extensions");
  std::erase_if(wanted, [&](std::string_view name) {
    return std::none_of(all.begin(), all.end(), [&](const auto& known) { return name == known.extensionName; });
  });
  return wanted;
}

inline std::vector<const char*> device_extensions(const functions& vk, VkPhysicalDevice gpu,
                                                  std::vector<const char*> wanted) {
  return available_extensions(
      std::move(wanted), [&](auto... list) { return vk.EnumerateDeviceExtensionProperties(gpu, nullptr, list...); });
}

inline bool lists(const std::vector<const char*>& extensions, std::string_view name) {
  return std::find(extensions.begin(), extensions.end(), name) != extensions.end();
}

/// Vulkan's structures for the device_features, linked. It must stay in place.
struct feature_chain {
  explicit feature_chain(const device_wishes& wishes) {
    core.pNext = &storage;
    if (lists(wishes.extensions, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME))
      arithmetic.pNext = std::exchange(core.pNext, &arithmetic);
    if (lists(wishes.extensions, VK_EXT_PIPELINE_ROBUSTNESS_EXTENSION_NAME))
      robustness.pNext = std::exchange(core.pNext, &robustness);
    core.features.shaderFloat64 = wishes.features.float64;
    core.features.shaderStorageImageWriteWithoutFormat = wishes.features.image_writes;
    storage.storageBuffer16BitAccess = wishes.features.storage16;
    arithmetic.shaderFloat16 = wishes.features.float16;
    robustness.pipelineRobustness = wishes.features.unchecked_access;
  }

  VkPhysicalDeviceFeatures2 core = blank<VkPhysicalDeviceFeatures2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  VkPhysicalDevice16BitStorageFeatures storage =
      blank<VkPhysicalDevice16BitStorageFeatures>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES);
  VkPhysicalDeviceShaderFloat16Int8FeaturesKHR arithmetic = blank<VkPhysicalDeviceShaderFloat16Int8FeaturesKHR>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES_KHR);
  VkPhysicalDevicePipelineRobustnessFeaturesEXT robustness = blank<VkPhysicalDevicePipelineRobustnessFeaturesEXT>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_ROBUSTNESS_FEATURES_EXT);
};

}  // namespace detail

/// All that chirpvk can use of a device that the application has yet to create.
inline device_wishes query_device(VkInstance instance, VkPhysicalDevice gpu,
                                  PFN_vkGetInstanceProcAddr get_proc_addr = nullptr) {
  detail::require(instance != VK_NULL_HANDLE && gpu != VK_NULL_HANDLE, "the instance or the physical device is null");
  detail::functions vk;
  vk.load(get_proc_addr != nullptr ? get_proc_addr : detail::open_loader(), instance);
  device_wishes wishes{.extensions = detail::device_extensions(
                           vk, gpu,
                           {VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, VK_EXT_PIPELINE_ROBUSTNESS_EXTENSION_NAME,
                            "VK_KHR_portability_subset"})};
  detail::feature_chain found(wishes);
  vk.GetPhysicalDeviceFeatures2(gpu, &found.core);
  wishes.features = {.float64 = found.core.features.shaderFloat64 != 0,
                     .storage16 = found.storage.storageBuffer16BitAccess != 0,
                     .float16 = found.arithmetic.shaderFloat16 != 0,
                     .image_writes = found.core.features.shaderStorageImageWriteWithoutFormat != 0,
                     .unchecked_access = found.robustness.pipelineRobustness != 0};
  return wishes;
}

}  // namespace chirpvk
