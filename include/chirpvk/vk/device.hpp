#pragma once

// The facts and objects of one device. Everything made on it holds a share in it.

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "chirpvk/vk/open_device.hpp"
#include "chirpvk/vk/tuning.hpp"

namespace chirpvk::detail {

/// Every kernel has the same bindings. The first four are the storage buffers that Vulkan guarantees: source, sink,
/// tables and extra. Where the device allows, the extra one is an array of two. Then come two images and the uniforms.
inline constexpr std::uint32_t buffer_bindings = 4;
inline constexpr std::uint32_t extra_binding = 3;
inline constexpr std::array<VkDescriptorType, 3> optional_bindings{
    VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
inline constexpr std::uint32_t push_constant_bytes = 128;

/// Owns a Vulkan object. Its holder keeps the device alive.
template <class Handle>
class owned {
 public:
  using destroy_function = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  owned() = default;
  owned(VkDevice device, Handle handle, destroy_function destroy)
      : device_(device), handle_(handle), destroy_(destroy) {}
  owned(owned&& other) noexcept { *this = std::move(other); }
  owned& operator=(owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~owned() {
    if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
  }

  [[nodiscard]] Handle get() const { return handle_; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  Handle handle_ = VK_NULL_HANDLE;
  destroy_function destroy_ = nullptr;
};

struct device {
  explicit device(opened_device opened) : owner(std::move(opened.owner)), handles(std::move(opened.handles)) {
    require(handles.instance != VK_NULL_HANDLE && handles.physical_device != VK_NULL_HANDLE &&
                handles.device != VK_NULL_HANDLE && handles.queue.handle() != VK_NULL_HANDLE,
            "a borrowed context needs an instance, a physical device, a device and a queue, but one is null");
    require(!handles.allocator.create == !handles.allocator.destroy,
            "an allocator needs both create and destroy, but has one");
    require(handles.pipeline_cache == VK_NULL_HANDLE || handles.pipeline_cache_file.empty(),
            "a context takes a pipeline cache or a file for one, but was given both");
    if (handles.get_proc_addr == nullptr) handles.get_proc_addr = open_loader();
    vk.load(handles.get_proc_addr, handles.instance);
    vk.load(vk.GetDeviceProcAddr, handles.device);
    if (handles.debug_names) vk.load_debug_utils(handles.get_proc_addr, handles.instance);
    read_properties();
    read_families();
    create_layouts();
    recipes = std::make_unique<tuning>(handles.tuning_file,
                                       join(properties.deviceName, ", driver ", properties.driverVersion,
                                            shares_with_graphics ? ", graphics queue" : ", compute queue"));
  }

  /// Calls a vkCreate or vkAllocateMemory function.
  template <class Info, class Handle>
  owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       typename owned<Handle>::destroy_function destroy, const Info& info, const char* call) const {
    Handle handle = VK_NULL_HANDLE;
    check(make(handles.device, &info, nullptr, &handle), call);
    return {handles.device, handle, destroy};
  }

  /// For debuggers. A name that does not take is no reason to fail.
  template <class Handle>
  void name(VkObjectType type, Handle handle, std::string_view what) const {
    if (!handles.debug_names) return;
    const std::string text = join("chirpvk ", what);
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, type,
                                             std::bit_cast<std::uint64_t>(handle), text.c_str()};
    vk.SetDebugUtilsObjectNameEXT(handles.device, &info);
  }

  /// A binding starts at a multiple of this, which is also a whole number of elements of any type.
  [[nodiscard]] VkDeviceSize binding_alignment() const {
    return std::max<VkDeviceSize>(properties.limits.minStorageBufferOffsetAlignment, 16);
  }

  /// Bytes that one binding can reach, wherever they start. Under 2 GiB, so that no driver meets an offset that
  /// overflows a signed integer.
  [[nodiscard]] VkDeviceSize binding_bytes() const {
    return std::min<VkDeviceSize>({properties.limits.maxStorageBufferRange, max_allocation, 1U << 31}) -
           binding_alignment();
  }

  [[nodiscard]] std::uint32_t extra_bindings() const {
    return properties.limits.maxPerStageDescriptorStorageBuffers > buffer_bindings ? 2 : 1;
  }

  /// `name` is the feature's in Vulkan, and `use` says what needs it.
  void require_feature(bool device_features::*feature, const char* name, const char* use) const {
    if (handles.features.*feature) return;
    raise(errc::unsupported,
          join(use, " needs the feature ", name, ", but ",
               owner ? join(properties.deviceName, " does not have it") : "the context's `features` do not list it"));
  }

  void require_float64() const { require_feature(&device_features::float64, "shaderFloat64", "double precision"); }

  void require_image_writes() const {
    require_feature(&device_features::image_writes, "shaderStorageImageWriteWithoutFormat", "writing an image");
  }

  std::shared_ptr<void> owner;
  device_handles handles;
  functions vk;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  VkDeviceSize max_allocation = 0;
  std::uint32_t multiprocessors = 0;    ///< Only NVIDIA's and AMD's drivers tell.
  std::vector<std::uint32_t> families;  ///< All that use the context's buffers.
  bool shares_with_graphics = false;    ///< One of them is a graphics family.
  bool is_unified = false;              ///< The host reads the device's memory as fast as its own.
  owned<VkDescriptorSetLayout> set_layout;
  owned<VkPipelineLayout> pipeline_layout;
  std::unique_ptr<tuning> recipes;

 private:
  void read_properties() {
    auto maintenance = blank<VkPhysicalDeviceMaintenance3Properties>(  //
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
    auto all = blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
    auto nvidia = blank<VkPhysicalDeviceShaderSMBuiltinsPropertiesNV>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV);
    auto amd =
        blank<VkPhysicalDeviceShaderCorePropertiesAMD>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD);
    const std::vector<const char*> offered =
        device_extensions(vk, handles.physical_device,
                          {VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME, VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME});
    if (lists(offered, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)) maintenance.pNext = &nvidia;
    if (lists(offered, VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME)) maintenance.pNext = &amd;
    all.pNext = &maintenance;
    vk.GetPhysicalDeviceProperties2(handles.physical_device, &all);
    properties = all.properties;
    if (properties.apiVersion < VK_API_VERSION_1_1) {
      raise(errc::no_device, join("chirpvk needs Vulkan 1.1, but ", properties.deviceName, " has 1.0"));
    }
    max_allocation = maintenance.maxMemoryAllocationSize;
    multiprocessors =
        nvidia.shaderSMCount + amd.shaderEngineCount * amd.shaderArraysPerEngineCount * amd.computeUnitsPerShaderArray;
    vk.GetPhysicalDeviceMemoryProperties(handles.physical_device, &memory);
    constexpr VkMemoryPropertyFlags both =
        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    is_unified = memory.memoryHeapCount == 1 &&
                 std::any_of(memory.memoryTypes, memory.memoryTypes + memory.memoryTypeCount,
                             [](const VkMemoryType& type) { return (type.propertyFlags & both) == both; });
  }

  void read_families() {
    families.push_back(handles.queue.family());
    for (const std::uint32_t other : handles.other_families) {
      if (std::count(families.begin(), families.end(), other) == 0) families.push_back(other);
    }
    const std::vector<VkQueueFamilyProperties> known = queue_families(vk, handles.physical_device);
    for (const std::uint32_t family : families) {
      require(family < known.size() && (known[family].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0, "queue family ", family,
              " is not a compute family of ", properties.deviceName);
      shares_with_graphics |= (known[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0;
    }
  }

  void create_layouts() {
    std::array<VkDescriptorSetLayoutBinding, buffer_bindings + optional_bindings.size()> bindings{};
    for (std::uint32_t i = 0; i < bindings.size(); ++i) {
      bindings[i] = {
          i, i < buffer_bindings ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : optional_bindings.at(i - buffer_bindings),
          i == extra_binding ? extra_bindings() : 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
    }
    auto set_info = blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    set_info.bindingCount = bindings.size();
    set_info.pBindings = bindings.data();
    set_layout =
        create(vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout, set_info, "vkCreateDescriptorSetLayout");

    VkDescriptorSetLayout set = set_layout.get();
    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, push_constant_bytes};
    auto info = blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
    info.setLayoutCount = 1;
    info.pSetLayouts = &set;
    info.pushConstantRangeCount = 1;
    info.pPushConstantRanges = &range;
    pipeline_layout = create(vk.CreatePipelineLayout, vk.DestroyPipelineLayout, info, "vkCreatePipelineLayout");
    name(VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, set, "bindings");
    name(VK_OBJECT_TYPE_PIPELINE_LAYOUT, pipeline_layout.get(), "layout");
  }
};

using shared_device = std::shared_ptr<const device>;

}  // namespace chirpvk::detail
