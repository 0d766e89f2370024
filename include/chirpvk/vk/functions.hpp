#pragma once

// Each context has its own table of Vulkan functions. Globals would clash with volk's, and a link-time dependency on
// the loader would stop programs from starting on machines without one.

#include <vulkan/vulkan_core.h>

#ifdef _WIN32
// As in windows.h, whose macros would reach the user's code.
struct HINSTANCE__;
extern "C" __declspec(dllimport) HINSTANCE__* __stdcall LoadLibraryA(const char*);
extern "C" __declspec(dllimport) intptr_t(__stdcall* __stdcall GetProcAddress(HINSTANCE__*, const char*))();
#else
#include <dlfcn.h>
#endif

#include "chirpvk/vk/error.hpp"

#ifndef VK_EXT_pipeline_robustness
#error "chirpvk needs the Vulkan headers 1.3.221 or later"
#endif

// clang-format off
#define CHIRPVK_INSTANCE_FUNCTIONS(X) \
  X(DestroyInstance) X(EnumeratePhysicalDevices) X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) X(CreateDevice) X(DestroyDevice) \
  X(GetDeviceProcAddr) X(GetPhysicalDeviceFeatures2) X(EnumerateDeviceExtensionProperties) \
  X(GetPhysicalDeviceFormatProperties)
#define CHIRPVK_DEVICE_FUNCTIONS(X) \
  X(GetDeviceQueue) X(QueueSubmit) X(QueueWaitIdle) X(CreateFence) X(DestroyFence) X(WaitForFences) X(ResetFences) \
  X(AllocateMemory) X(FreeMemory) X(MapMemory) X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) \
  X(BindBufferMemory) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) \
  X(DestroyDescriptorPool) X(ResetDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
  X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateShaderModule) X(DestroyShaderModule) \
  X(CreateComputePipelines) X(DestroyPipeline) X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) \
  X(AllocateCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer) X(CmdBindPipeline) X(CmdBindDescriptorSets) \
  X(CmdPushConstants) X(CmdDispatch) X(CmdCopyBuffer) X(CmdUpdateBuffer) X(CmdPipelineBarrier) X(CreateImage) \
  X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) X(CreateImageView) X(DestroyImageView) \
  X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) X(CreatePipelineCache) X(DestroyPipelineCache) \
  X(GetPipelineCacheData)
#define CHIRPVK_DEBUG_FUNCTIONS(X) X(SetDebugUtilsObjectNameEXT) X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT)
// clang-format on

namespace chirpvk::detail {

/// The system loader's entry point. The library stays open for the life of the process.
inline PFN_vkGetInstanceProcAddr open_loader() {
#ifdef _WIN32
  HINSTANCE__* library = LoadLibraryA("vulkan-1.dll");
  if (library == nullptr) raise(errc::no_device, "no Vulkan loader is installed: vulkan-1.dll is missing");
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      reinterpret_cast<void (*)()>(GetProcAddress(library, "vkGetInstanceProcAddr")));
#else
#ifdef __APPLE__
  const char* name = "libvulkan.1.dylib";
#else
  const char* name = "libvulkan.so.1";
#endif
  void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) raise(errc::no_device, join("no Vulkan loader is installed: ", dlerror()));
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(library, "vkGetInstanceProcAddr"));
#endif
}

template <class Function>
void load_function(Function& function, PFN_vkVoidFunction address, const char* name) {
  if (address == nullptr)
    raise(errc::no_device,
          join("chirpvk needs Vulkan 1.1 and any extension that the context lists, but ", name, " is missing"));
  function = reinterpret_cast<Function>(address);
}

struct functions {
#define CHIRPVK_DECLARE(name) PFN_vk##name name = nullptr;
  CHIRPVK_INSTANCE_FUNCTIONS(CHIRPVK_DECLARE)
  CHIRPVK_DEVICE_FUNCTIONS(CHIRPVK_DECLARE)
  CHIRPVK_DEBUG_FUNCTIONS(CHIRPVK_DECLARE)  ///< Null unless debug names are on.
#undef CHIRPVK_DECLARE

#define CHIRPVK_LOAD(name) load_function(name, get(owner, "vk" #name), "vk" #name);
  void load(PFN_vkGetInstanceProcAddr get, VkInstance owner) { CHIRPVK_INSTANCE_FUNCTIONS(CHIRPVK_LOAD) }
  void load(PFN_vkGetDeviceProcAddr get, VkDevice owner) { CHIRPVK_DEVICE_FUNCTIONS(CHIRPVK_LOAD) }
  void load_debug_utils(PFN_vkGetInstanceProcAddr get, VkInstance owner) { CHIRPVK_DEBUG_FUNCTIONS(CHIRPVK_LOAD) }
#undef CHIRPVK_LOAD
};

/// A Vulkan structure that is zero but for its type.
template <class Structure>
Structure blank(VkStructureType type) {
  Structure structure{};
  structure.sType = type;
  return structure;
}

}  // namespace chirpvk::detail

#undef CHIRPVK_INSTANCE_FUNCTIONS
#undef CHIRPVK_DEVICE_FUNCTIONS
#undef CHIRPVK_DEBUG_FUNCTIONS
