#pragma once

#include "chirpvk/plan/kernel.hpp"
#include "chirpvk/vk/workspace.hpp"

namespace chirpvk::detail {

inline device_limits limits_of(const device& dev) {
  const VkPhysicalDeviceLimits& limits = dev.properties.limits;
  const u32 shared = limits.maxComputeSharedMemorySize;
  // Vulkan does not report a multiprocessor's shared memory. NVIDIA's was measured; others have about one workgroup's.
  const bool doubled = dev.properties.vendorID == 0x10DE && !dev.shares_with_graphics;
  return {.shared_bytes = shared,
          .resident_shared_bytes = doubled ? 2 * shared : shared,
          .threads = std::min({limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0], 1024U}),
          .binding_bytes = dev.binding_bytes(),
          .is_software = dev.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
          .extra_bindings = dev.extra_bindings(),
          .scratch_bytes = scratch_budget,
          .multiprocessors = dev.multiprocessors,
          .recipe_for = [&dev](const std::string& name) { return dev.recipes->find(name); }};
}

}  // namespace chirpvk::detail
