#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "chirpvk/vk/device.hpp"
#include "chirpvk/vk/spirv.hpp"

namespace chirpvk::detail {

/// The values of the specialization constants, in the order of their IDs: first those of four bytes.
struct specialization {
  std::vector<std::uint32_t> words{};
  std::vector<double> doubles{};

  friend bool operator==(const specialization&, const specialization&) = default;
};

class pipeline {
 public:
  /// `detail` follows the module's name in debuggers.
  pipeline(shared_device on, VkPipelineCache cache, spirv code, const specialization& constants,
           std::string_view detail)
      : device_(std::move(on)), name_(join(code.name, detail.empty() ? "" : ": ", detail)) {
    const device& dev = *device_;
    auto module_info = blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    module_info.codeSize = code.size() * sizeof(char32_t);
    module_info.pCode = reinterpret_cast<const std::uint32_t*>(code.data());
    const owned shader =
        dev.create(dev.vk.CreateShaderModule, dev.vk.DestroyShaderModule, module_info, "vkCreateShaderModule");

    std::vector<VkSpecializationMapEntry> entries;
    std::vector<std::byte> data;
    const auto append = [&](const auto& values) {
      for (const auto value : values) {
        entries.push_back(
            {static_cast<std::uint32_t>(entries.size()), static_cast<std::uint32_t>(data.size()), sizeof(value)});
        data.resize(data.size() + sizeof(value));
        std::memcpy(&data[entries.back().offset], &value, sizeof(value));
      }
    };
    append(constants.words);
    append(constants.doubles);
    const VkSpecializationInfo specialized{static_cast<std::uint32_t>(entries.size()), entries.data(), data.size(),
                                           data.data()};
    auto info = blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
    // NVIDIA's driver checks bounds unless told not to, which takes two instructions for each load or store.
    auto unchecked = blank<VkPipelineRobustnessCreateInfoEXT>(VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT);
    unchecked.storageBuffers = unchecked.uniformBuffers = VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DISABLED_EXT;
    if (dev.handles.features.unchecked_access) info.pNext = &unchecked;
    info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.module = shader.get();
    info.stage.pName = "main";
    info.stage.pSpecializationInfo = &specialized;
    info.layout = dev.pipeline_layout.get();
    VkPipeline created = VK_NULL_HANDLE;
    check(dev.vk.CreateComputePipelines(dev.handles.device, cache, 1, &info, nullptr, &created),
          "vkCreateComputePipelines");
    pipeline_ = {dev.handles.device, created, dev.vk.DestroyPipeline};
    dev.name(VK_OBJECT_TYPE_PIPELINE, created, name_);
  }

  [[nodiscard]] VkPipeline handle() const { return pipeline_.get(); }
  [[nodiscard]] const char* name() const { return name_.c_str(); }

 private:
  shared_device device_;
  std::string name_;
  owned<VkPipeline> pipeline_;
};

}  // namespace chirpvk::detail
