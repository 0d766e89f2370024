#include "support/spy.hpp"

#include <gtest/gtest.h>

#include <chirpvk/plan/audio/program.hpp>
#include <chirpvk/plan/image/program.hpp>
#include <chirpvk/plan/specialize.hpp>
#include <chirpvk/vk/functions.hpp>
#include <chirpvk/vk/view.hpp>

#include <map>
#include <mutex>

namespace spy {

thread_local counts calls;
thread_local bool drops_barriers = false;
std::atomic<int> live_instances;
std::atomic<VkPipelineCache> last_pipeline_cache;
std::atomic<bool> last_pipeline_is_unchecked;
std::atomic<std::size_t> initial_cache_bytes;
std::atomic<int> pipelines_made;
std::atomic<std::size_t> live_bytes;

thread_local VkResult allocation_result = VK_SUCCESS;
std::vector<std::string>* expected_problems = nullptr;

namespace {

using chirpvk::detail::blank;
using chirpvk::detail::region;

bool variable_is(const char* name, std::string_view value) {
  const char* found = std::getenv(name);
  return found != nullptr && found == value;
}

void report(const std::string& problem) {
  if (expected_problems != nullptr) return expected_problems->push_back(problem);
  ADD_FAILURE() << problem;
}

void require_within_minimum(bool holds, const char* what) {
  if (has_minimum_limits() && !holds) report(std::string("past the lowered limit: ") + what);
}

// The loader's own entry points serve every instance and device.
PFN_vkGetInstanceProcAddr loader() {
  static const PFN_vkGetInstanceProcAddr entry = volkInitialize() == VK_SUCCESS ? vkGetInstanceProcAddr : nullptr;
  return entry;
}

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
  report(std::string(data->pMessageIdName != nullptr ? data->pMessageIdName : "") + ": " + data->pMessage);
  return VK_FALSE;
}

std::mutex instances_mutex;
std::map<VkInstance, VkDebugUtilsMessengerEXT> messengers;

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* given, const VkAllocationCallbacks* host,
                                               VkInstance* instance) {
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  const auto checks = checks_bounds() ? VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT
                                      : VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  auto features = blank<VkValidationFeaturesEXT>(VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT);
  features.enabledValidationFeatureCount = 1;
  features.pEnabledValidationFeatures = &checks;
  VkInstanceCreateInfo info = *given;
  if (validates()) info = {info.sType, &features, 0, info.pApplicationInfo, 1, &layer, 2, extensions.data()};
  const VkResult result = vkCreateInstance(&info, host, instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) report("the validation layers are not installed");
  if (result != VK_SUCCESS) return result;

  const std::scoped_lock lock(instances_mutex);
  ++live_instances;
  static std::once_flag loaded;
  std::call_once(loaded, volkLoadInstance, *instance);
  if (!validates()) return result;
  auto messenger = blank<VkDebugUtilsMessengerCreateInfoEXT>(VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT);
  messenger.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
  // To check bounds, newer layers enable features of their own, and warn of that.
  if (!checks_bounds()) messenger.messageSeverity |= VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
  messenger.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
  messenger.pfnUserCallback = on_message;
  return vkCreateDebugUtilsMessengerEXT(*instance, &messenger, nullptr, &messengers[*instance]);
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance instance, const VkAllocationCallbacks* host) {
  const std::scoped_lock lock(instances_mutex);
  if (validates()) vkDestroyDebugUtilsMessengerEXT(instance, messengers.extract(instance).mapped(), nullptr);
  --live_instances;
  vkDestroyInstance(instance, host);
}

template <bool as_gpu>
VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2* all) {
  vkGetPhysicalDeviceProperties2(gpu, all);
  if (as_gpu || variable_is("CHIRPVK_TEST_LIMITS", "gpu"))
    all->properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  // The tests' batches are small, so they would never reach the kernels for large ones.
  const bool hides_count = !variable_is("CHIRPVK_TEST_LIMITS", "few");
  for (auto* next = static_cast<VkBaseOutStructure*>(all->pNext); hides_count && next != nullptr; next = next->pNext) {
    if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV)
      reinterpret_cast<VkPhysicalDeviceShaderSMBuiltinsPropertiesNV*>(next)->shaderSMCount = 0;
    if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD)
      reinterpret_cast<VkPhysicalDeviceShaderCorePropertiesAMD*>(next)->shaderEngineCount = 0;
  }
  if (!has_minimum_limits()) return;
  VkPhysicalDeviceLimits& limits = all->properties.limits;
  limits.maxComputeSharedMemorySize = 16384;
  limits.maxComputeWorkGroupInvocations = limits.maxComputeWorkGroupSize[0] = 128;
  std::ranges::fill(limits.maxComputeWorkGroupCount, 65535);
  limits.maxStorageBufferRange = 1U << 27;
  limits.minStorageBufferOffsetAlignment = 256;
  limits.maxPerStageDescriptorStorageBuffers = 4;
}

// At the lowered limits the host's memory is not the device's, so host calls are staged.
VKAPI_ATTR void VKAPI_CALL get_memory(VkPhysicalDevice gpu, VkPhysicalDeviceMemoryProperties* memory) {
  vkGetPhysicalDeviceMemoryProperties(gpu, memory);
  if (has_minimum_limits() && memory->memoryHeapCount == 1)
    memory->memoryHeaps[memory->memoryHeapCount++] = {1 << 20, 0};
}

// Of the module that this thread made last.
thread_local std::uint32_t real_bytes = 4;

VKAPI_ATTR VkResult VKAPI_CALL create_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                                             const VkAllocationCallbacks* host, VkShaderModule* module) {
  constexpr std::uint32_t op_capability = 0x20011;
  constexpr std::uint32_t float16 = 9;
  constexpr std::uint32_t float64 = 10;
  real_bytes = 4;
  for (const std::uint32_t* word = info->pCode + 5; word[0] == op_capability; word += 2) {
    if (word[1] == float16 || word[1] == float64) real_bytes = word[1] == float16 ? 2 : 8;
  }
  return vkCreateShaderModule(device, info, host, module);
}

VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                                                const VkComputePipelineCreateInfo* info,
                                                const VkAllocationCallbacks* host, VkPipeline* pipelines) {
  namespace detail = chirpvk::detail;
  const VkSpecializationInfo& constants = *info->stage.pSpecializationInfo;
  const auto constant = [&](std::size_t id) {
    return id < constants.mapEntryCount ? static_cast<const std::uint32_t*>(constants.pData)[id] : 0;
  };
  const bool is_filter = constants.mapEntryCount == 1 + sizeof(detail::filter_constants) / 4;
  const std::uint32_t scalars =
      is_filter ? constant(1 + offsetof(detail::filter_constants, shared_words) / 4)
                : constant(1 + offsetof(detail::kernel_constants, shared_scalars) / 4) +
                      constant(detail::first_end_id + offsetof(detail::audio_constants, shared_window) / 4);
  require_within_minimum(constant(0) <= 128, "workgroup size");
  require_within_minimum(real_bytes * scalars <= 16384, "shared memory");
  ++pipelines_made;
  last_pipeline_cache = cache;
  const auto* robustness = static_cast<const VkPipelineRobustnessCreateInfoEXT*>(info->pNext);
  last_pipeline_is_unchecked =
      robustness != nullptr && robustness->storageBuffers == VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DISABLED_EXT;
  return vkCreateComputePipelines(device, cache, count, info, host, pipelines);
}

VKAPI_ATTR VkResult VKAPI_CALL create_cache(VkDevice device, const VkPipelineCacheCreateInfo* info,
                                            const VkAllocationCallbacks* host, VkPipelineCache* cache) {
  initial_cache_bytes = info->initialDataSize;
  return vkCreatePipelineCache(device, info, host, cache);
}

std::mutex names_mutex;
std::string names;

void note_name(const char* kind, const char* name) {
  const std::scoped_lock lock(names_mutex);
  if (names.size() < 4096) names.append(kind).append(name).append("\n");
}

VKAPI_ATTR VkResult VKAPI_CALL name_object(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
  note_name("", info->pObjectName);
  return vkSetDebugUtilsObjectNameEXT(device, info);
}

VKAPI_ATTR void VKAPI_CALL begin_label(VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
  note_name("label ", label->pLabelName);
  vkCmdBeginDebugUtilsLabelEXT(commands, label);
}

std::mutex memory_mutex;
std::map<std::pair<VkDevice, VkDeviceMemory>, VkDeviceSize> memory_sizes;

VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info,
                                               const VkAllocationCallbacks* host, VkDeviceMemory* memory) {
  ++calls.allocations;
  const VkResult result =
      allocation_result != VK_SUCCESS ? allocation_result : vkAllocateMemory(device, info, host, memory);
  if (result != VK_SUCCESS) return result;

  const std::scoped_lock lock(memory_mutex);
  live_bytes += memory_sizes[{device, *memory}] = info->allocationSize;
  return result;
}

VKAPI_ATTR void VKAPI_CALL free_memory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* host) {
  const std::scoped_lock lock(memory_mutex);
  live_bytes -= memory_sizes.extract({device, memory}).mapped();
  vkFreeMemory(device, memory, host);
}

VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* info, VkFence fence) {
  ++calls.submissions;
  return vkQueueSubmit(queue, count, info, fence);
}

// What this thread's command buffer has touched since its last barrier.
thread_local std::map<VkDescriptorSet, std::array<region, 8>> sets;
thread_local std::vector<region> read;
thread_local std::vector<region> written;
thread_local VkPipelineStageFlags stages_used;
thread_local VkPipelineStageFlags stages_held;  ///< By the last barrier.

void forget_accesses(VkPipelineStageFlags held) {
  read.clear();
  written.clear();
  stages_used = 0;
  stages_held = held;
}

bool covers(VkPipelineStageFlags given, VkPipelineStageFlags needed) {
  return (given & VK_PIPELINE_STAGE_ALL_COMMANDS_BIT) != 0 || (given & needed) == needed;
}

void touch(VkPipelineStageFlags stage, std::initializer_list<region> reads, std::initializer_list<region> writes) {
  if (stages_held != 0 && !covers(stages_held, stage)) report("no barrier holds back this command's stage");
  stages_used |= stage;
  const auto among = [](const std::vector<region>& regions, const region& other) {
    return std::ranges::any_of(regions, [&](const region& known) { return known.overlaps(other); });
  };
  if (std::ranges::any_of(writes, [&](const region& w) { return among(written, w) || among(read, w); }) ||
      std::ranges::any_of(reads, [&](const region& r) { return among(written, r); })) {
    report("no barrier between two commands that depend on each other");
  }
  read.insert(read.end(), reads);
  written.insert(written.end(), writes);
  ++calls.commands;
}

VKAPI_ATTR void VKAPI_CALL update_sets(VkDevice device, std::uint32_t count, const VkWriteDescriptorSet* writes,
                                       std::uint32_t copy_count, const VkCopyDescriptorSet* copies) {
  sets[writes->dstSet] = {};
  for (const VkWriteDescriptorSet& write : std::span(writes, count)) {
    region& known = sets[write.dstSet].at(write.dstBinding);
    if (write.pImageInfo != nullptr) {
      known = {reinterpret_cast<VkBuffer>(write.pImageInfo->imageView), 0, 1};
      continue;
    }
    const VkDescriptorBufferInfo& bound = *write.pBufferInfo;
    require_within_minimum(bound.offset % 256 == 0 && bound.range <= 1U << 27, "a binding's offset or range");
    require_within_minimum(write.descriptorCount == 1, "storage buffers");
    known = {bound.buffer, bound.offset, bound.range};
    const VkDescriptorBufferInfo& last = write.pBufferInfo[write.descriptorCount - 1];
    if (const region second{last.buffer, last.offset, last.range}; second != known) sets[write.dstSet].back() = second;
  }
  vkUpdateDescriptorSets(device, count, writes, copy_count, copies);
}

VKAPI_ATTR VkResult VKAPI_CALL begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
  forget_accesses(0);
  return vkBeginCommandBuffer(commands, info);
}

// The dispatches that follow one binding are parts of one grid.
VKAPI_ATTR void VKAPI_CALL bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
                                     std::uint32_t first, std::uint32_t count, const VkDescriptorSet* set,
                                     std::uint32_t offset_count, const std::uint32_t* offsets) {
  const auto& [source, sink, tables, extra, source_image, sink_image, uniforms, second_sink] = sets.at(*set);
  touch(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, {source, tables, extra, source_image},
        {sink_image.bytes > 0 ? sink_image : sink, second_sink});
  vkCmdBindDescriptorSets(commands, point, layout, first, count, set, offset_count, offsets);
}

VKAPI_ATTR void VKAPI_CALL dispatch(VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  require_within_minimum(std::max({x, y, z}) <= 65535, "workgroup count");
  ++calls.dispatches;
  vkCmdDispatch(commands, x, y, z);
}

VKAPI_ATTR void VKAPI_CALL copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, std::uint32_t count,
                                const VkBufferCopy* range) {
  touch(VK_PIPELINE_STAGE_TRANSFER_BIT, {{from, range->srcOffset, range->size}}, {{to, range->dstOffset, range->size}});
  vkCmdCopyBuffer(commands, from, to, count, range);
}

VKAPI_ATTR void VKAPI_CALL update_buffer(VkCommandBuffer commands, VkBuffer to, VkDeviceSize offset, VkDeviceSize size,
                                         const void* bytes) {
  touch(VK_PIPELINE_STAGE_TRANSFER_BIT, {}, {{to, offset, size}});
  vkCmdUpdateBuffer(commands, to, offset, size, bytes);
}

VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags after, VkPipelineStageFlags before,
                                   VkDependencyFlags flags, std::uint32_t count, const VkMemoryBarrier* memory,
                                   std::uint32_t buffer_count, const VkBufferMemoryBarrier* buffers,
                                   std::uint32_t image_count, const VkImageMemoryBarrier* images) {
  if (drops_barriers) return;
  const bool is_inner = (stages_used | before) == VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
  const auto allows = [&](VkAccessFlags given, VkAccessFlags any, VkAccessFlags shader) {
    return (given & (is_inner ? any | shader : any)) != 0;
  };
  if (count > 0 && covers(after, stages_used) &&
      allows(memory->srcAccessMask, VK_ACCESS_MEMORY_WRITE_BIT, VK_ACCESS_SHADER_WRITE_BIT) &&
      allows(memory->dstAccessMask, VK_ACCESS_MEMORY_READ_BIT, VK_ACCESS_SHADER_READ_BIT) &&
      allows(memory->dstAccessMask, VK_ACCESS_MEMORY_WRITE_BIT, VK_ACCESS_SHADER_WRITE_BIT)) {
    forget_accesses(before);
  }
  ++calls.barriers;
  ++calls.commands;
  vkCmdPipelineBarrier(commands, after, before, flags, count, memory, buffer_count, buffers, image_count, images);
}

template <class Function>
PFN_vkVoidFunction erased(Function* function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice device, const char* name) {
  static const std::map<std::string, PFN_vkVoidFunction> wrapped{{"vkCreateComputePipelines", erased(create_pipelines)},
                                                                 {"vkCreatePipelineCache", erased(create_cache)},
                                                                 {"vkCreateShaderModule", erased(create_module)},
                                                                 {"vkAllocateMemory", erased(allocate_memory)},
                                                                 {"vkFreeMemory", erased(free_memory)},
                                                                 {"vkQueueSubmit", erased(submit)},
                                                                 {"vkUpdateDescriptorSets", erased(update_sets)},
                                                                 {"vkBeginCommandBuffer", erased(begin)},
                                                                 {"vkCmdBindDescriptorSets", erased(bind_sets)},
                                                                 {"vkCmdDispatch", erased(dispatch)},
                                                                 {"vkCmdCopyBuffer", erased(copy)},
                                                                 {"vkCmdUpdateBuffer", erased(update_buffer)},
                                                                 {"vkCmdPipelineBarrier", erased(barrier)}};
  return wrapped.contains(name) ? wrapped.at(name) : vkGetDeviceProcAddr(device, name);
}

}  // namespace

bool has_minimum_limits() {
  static const bool lowered = variable_is("CHIRPVK_TEST_LIMITS", "minimum");
  return lowered;
}

std::string take_names() {
  const std::scoped_lock lock(names_mutex);
  return std::exchange(names, {});
}

bool validates() { return !variable_is("CHIRPVK_TEST_VALIDATION", "off"); }

bool checks_bounds() { return variable_is("CHIRPVK_TEST_VALIDATION", "bounds"); }

PFN_vkVoidFunction get_proc_addr(VkInstance instance, const char* name) {
  static const std::map<std::string, PFN_vkVoidFunction> wrapped{
      {"vkCreateInstance", erased(create_instance)},
      {"vkDestroyInstance", erased(destroy_instance)},
      {"vkGetPhysicalDeviceProperties2", erased(get_properties<false>)},
      {"vkGetPhysicalDeviceMemoryProperties", erased(get_memory)},
      {"vkSetDebugUtilsObjectNameEXT", erased(name_object)},
      {"vkCmdBeginDebugUtilsLabelEXT", erased(begin_label)},
      {"vkGetDeviceProcAddr", erased(get_device_proc_addr)}};
  if (loader() == nullptr) return nullptr;
  return wrapped.contains(name) ? wrapped.at(name) : loader()(instance, name);
}

PFN_vkVoidFunction get_proc_addr_as_gpu(VkInstance instance, const char* name) {
  return name == std::string_view("vkGetPhysicalDeviceProperties2") ? erased(get_properties<true>)
                                                                    : get_proc_addr(instance, name);
}

}  // namespace spy
