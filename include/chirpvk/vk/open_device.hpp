#pragma once

// Picks a device and opens it, for contexts that own theirs.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "chirpvk/vk/features.hpp"

namespace chirpvk {

enum class queue_kind {
  compute,   ///< Compute only, if the device has such a family. NVIDIA gives it twice the shared memory.
  graphics,  ///< The family that a renderer would record on.
};

struct context_options {
  /// A device's number, or part of its name in any case. By default the variable CHIRPVK_DEVICE, else the best GPU,
  /// else a software driver.
  std::string device_name{};
  queue_kind queue_family = queue_kind::compute;
  PFN_vkGetInstanceProcAddr get_proc_addr = nullptr;  ///< By default, that of the system's loader.
  std::string pipeline_cache_file{};  ///< If given, compiled pipelines are kept there from one run to the next.
  std::string tuning_file{};          ///< The same for what effort::measure finds.
  bool debug_names = false;           ///< Names objects and passes for debuggers, which makes recording slower.
};

namespace detail {

inline std::vector<VkQueueFamilyProperties> queue_families(const functions& vk, VkPhysicalDevice gpu) {
  std::uint32_t count = 0;
  vk.GetPhysicalDeviceQueueFamilyProperties(gpu, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.GetPhysicalDeviceQueueFamilyProperties(gpu, &count, families.data());
  return families;
}

inline std::optional<std::uint32_t> pick_family(const functions& vk, VkPhysicalDevice gpu, queue_kind kind) {
  const std::vector<VkQueueFamilyProperties> families = queue_families(vk, gpu);
  std::optional<std::uint32_t> other;
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if ((families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) continue;
    if (((families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) == (kind == queue_kind::graphics)) return i;
    if (!other) other = i;
  }
  return other;
}

inline bool device_matches(std::size_t number, std::string name, std::string wanted) {
  if (wanted.empty() || wanted == std::to_string(number)) return true;
  for (std::string* text : {&name, &wanted}) {
    for (char& letter : *text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  // A short number is a position in the list; "4090" is part of a name.
  const bool is_position = wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
  return !is_position && name.find(wanted) != std::string::npos;
}

inline int device_rank(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
  }
}

inline VkPhysicalDevice pick_device(const functions& vk, VkInstance instance, std::string wanted) {
  if (const char* variable = std::getenv("CHIRPVK_DEVICE"); wanted.empty() && variable != nullptr) wanted = variable;
  std::uint32_t count = 0;
  // A driver that is installed without its hardware fails here.
  if (const VkResult result = vk.EnumeratePhysicalDevices(instance, &count, nullptr);
      result != VK_ERROR_INITIALIZATION_FAILED) {
    check(result, "vkEnumeratePhysicalDevices");
  }
  std::vector<VkPhysicalDevice> devices(count);
  if (count > 0) check(vk.EnumeratePhysicalDevices(instance, &count, devices.data()), "vkEnumeratePhysicalDevices");

  VkPhysicalDevice best = VK_NULL_HANDLE;
  int best_rank = 0;
  std::string listed;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    VkPhysicalDeviceProperties properties{};
    vk.GetPhysicalDeviceProperties(devices[i], &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1 || !pick_family(vk, devices[i], queue_kind::compute)) continue;
    listed += join(listed.empty() ? "" : "; ", properties.deviceName, ", number ", i);
    const int rank = device_rank(properties.deviceType);
    if (rank > best_rank && device_matches(i, properties.deviceName, wanted)) {
      best = devices[i];
      best_rank = rank;
    }
  }
  if (listed.empty()) raise(errc::no_device, "no installed driver has a Vulkan 1.1 device");
  if (best == VK_NULL_HANDLE) raise(errc::no_device, join("no device matches \"", wanted, "\" among these: ", listed));
  return best;
}

struct opened_device {
  device_handles handles;
  std::shared_ptr<void> owner;  ///< Destroys the device, then the instance.
};

inline opened_device open_device(const context_options& options) {
  const PFN_vkGetInstanceProcAddr get = options.get_proc_addr != nullptr ? options.get_proc_addr : open_loader();
  auto application = blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.pEngineName = "chirpvk";
  application.apiVersion = VK_API_VERSION_1_1;
  auto instance_info = blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  instance_info.pApplicationInfo = &application;
  PFN_vkEnumerateInstanceExtensionProperties enumerate = nullptr;
  load_function(enumerate, get(VK_NULL_HANDLE, "vkEnumerateInstanceExtensionProperties"),
                "vkEnumerateInstanceExtensionProperties");
  // The loader hides MoltenVK from an instance without the second.
  const char* portability = "VK_KHR_portability_enumeration";
  constexpr VkInstanceCreateFlags enumerate_portability = 1;
  const std::vector<const char*> extensions = available_extensions(
      {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, portability}, [&](auto... list) { return enumerate(nullptr, list...); });
  instance_info.flags = lists(extensions, portability) ? enumerate_portability : 0;
  instance_info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
  instance_info.ppEnabledExtensionNames = extensions.data();
  PFN_vkCreateInstance create_instance = nullptr;
  load_function(create_instance, get(VK_NULL_HANDLE, "vkCreateInstance"), "vkCreateInstance");
  VkInstance instance = VK_NULL_HANDLE;
  check(create_instance(&instance_info, nullptr, &instance), "vkCreateInstance");
  const auto destroy_instance = reinterpret_cast<PFN_vkDestroyInstance>(get(instance, "vkDestroyInstance"));
  const std::shared_ptr<void> instance_owner(instance, [=](VkInstance owned) { destroy_instance(owned, nullptr); });

  functions vk;
  vk.load(get, instance);
  VkPhysicalDevice gpu = pick_device(vk, instance, options.device_name);
  const float priority = 1;
  auto queue_info = blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  queue_info.queueFamilyIndex = pick_family(vk, gpu, options.queue_family).value_or(0);
  queue_info.queueCount = 1;
  queue_info.pQueuePriorities = &priority;
  auto device_info = blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  device_info.queueCreateInfoCount = 1;
  device_info.pQueueCreateInfos = &queue_info;
  const device_wishes wishes = query_device(instance, gpu, get);
  const feature_chain features(wishes);
  device_info.pNext = &features.core;
  device_info.enabledExtensionCount = static_cast<std::uint32_t>(wishes.extensions.size());
  device_info.ppEnabledExtensionNames = wishes.extensions.data();
  VkDevice device = VK_NULL_HANDLE;
  check(vk.CreateDevice(gpu, &device_info, nullptr, &device), "vkCreateDevice");
  std::shared_ptr<void> owner(device, [instance_owner, destroy = vk.DestroyDevice](VkDevice owned) {  //
    destroy(owned, nullptr);
  });

  vk.load(vk.GetDeviceProcAddr, device);
  VkQueue queue = VK_NULL_HANDLE;
  vk.GetDeviceQueue(device, queue_info.queueFamilyIndex, 0, &queue);
  return {{.instance = instance,
           .physical_device = gpu,
           .device = device,
           .queue = exclusive_queue{queue, queue_info.queueFamilyIndex},
           .get_proc_addr = get,
           .features = wishes.features,
           .debug_names = options.debug_names && lists(extensions, VK_EXT_DEBUG_UTILS_EXTENSION_NAME),
           .pipeline_cache_file = options.pipeline_cache_file,
           .tuning_file = options.tuning_file},
          std::move(owner)};
}

}  // namespace detail
}  // namespace chirpvk
