#pragma once

#include <compare>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "chirpvk/vk/device.hpp"

namespace chirpvk::detail {

using spirv = std::u32string_view;

/// The values of the specialization constants, in the order of their IDs: first those of four bytes.
struct specialization {
  std::vector<std::uint32_t> words{};
  std::vector<double> doubles{};

  friend auto operator<=>(const specialization&, const specialization&) = default;
};

class pipeline {
 public:
  pipeline(shared_device on, spirv code, const specialization& constants) : device_(std::move(on)) {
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
    info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.module = shader.get();
    info.stage.pName = "main";
    info.stage.pSpecializationInfo = &specialized;
    info.layout = dev.pipeline_layout.get();
    VkPipeline created = VK_NULL_HANDLE;
    check(dev.vk.CreateComputePipelines(dev.handles.device, VK_NULL_HANDLE, 1, &info, nullptr, &created),
          "vkCreateComputePipelines");
    pipeline_ = {dev.handles.device, created, dev.vk.DestroyPipeline};
  }

  [[nodiscard]] VkPipeline handle() const { return pipeline_.get(); }

 private:
  shared_device device_;
  owned<VkPipeline> pipeline_;
};

/// Lets the plans of a context share pipelines. A pipeline lives as long as some plan uses it.
class pipeline_registry {
 public:
  std::shared_ptr<const pipeline> get(const shared_device& on, spirv code, const specialization& constants) {
    const key wanted{code.data(), constants};
    std::unique_lock lock(mutex_);
    if (auto known = pipelines_[wanted].lock()) return known;
    // Compiling takes long, so other threads carry on meanwhile.
    lock.unlock();
    auto compiled = std::make_shared<const pipeline>(on, code, constants);
    lock.lock();
    std::erase_if(pipelines_, [](const auto& entry) { return entry.second.expired(); });
    pipelines_[wanted] = compiled;
    return compiled;
  }

 private:
  using key = std::pair<const void*, specialization>;
  std::mutex mutex_;
  std::map<key, std::weak_ptr<const pipeline>> pipelines_;
};

}  // namespace chirpvk::detail
