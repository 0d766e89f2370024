#pragma once

#include <array>
#include <functional>
#include <list>
#include <memory>
#include <vector>

#include "chirpvk/vk/allocation.hpp"

namespace chirpvk {

class context;
class recorder;

namespace detail {
class runner;

/// The scratch memory that a batch passes through at a time, unless one item needs more.
inline constexpr VkDeviceSize scratch_budget = VkDeviceSize{256} << 20;

/// What one dispatch can reach. The first four are valid and aligned.
struct bindings {
  region source{};
  region sink{};
  region tables{};
  region extra{};
  region second_sink{};                           ///< Optional. It takes the last extra binding.
  std::array<VkDescriptorImageInfo, 2> images{};  ///< Optional: one to read, one to write.
  bool may_write_extra = false;                   ///< Validation layers believe so if any code of the module could.
  region uniforms{};                              ///< Optional: a part of the tables.
};

/// Descriptor sets that are each written once, and all freed together.
class descriptor_arena {
 public:
  VkDescriptorSet write(const device& dev, const bindings& bound) {
    if (used_ == pools_.size() * sets_per_pool) add_pool(dev);
    VkDescriptorSetLayout layout = dev.set_layout.get();
    auto info = blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    info.descriptorPool = pools_[used_ / sets_per_pool].get();
    info.descriptorSetCount = 1;
    info.pSetLayouts = &layout;
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(dev.vk.AllocateDescriptorSets(dev.handles.device, &info, &set), "vkAllocateDescriptorSets");
    ++used_;

    const auto info_of = [](const region& r) { return VkDescriptorBufferInfo{r.buffer, r.offset, r.bytes}; };
    std::array buffers{info_of(bound.source), info_of(bound.sink), info_of(bound.tables), info_of(bound.extra),
                       info_of(bound.extra)};
    if (bound.second_sink.bytes > 0) buffers.at(extra_binding + dev.extra_bindings() - 1) = info_of(bound.second_sink);
    std::array<VkWriteDescriptorSet, buffer_bindings + optional_bindings.size()> writes{};
    std::uint32_t count = 0;
    const auto add = [&](std::uint32_t binding, VkDescriptorType type, const VkDescriptorImageInfo* image,
                         const VkDescriptorBufferInfo* buffer) {
      const std::uint32_t size = binding == extra_binding ? dev.extra_bindings() : 1;
      writes.at(count++) = {
          VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, 0, size, type, image, buffer, nullptr};
    };
    for (std::uint32_t i = 0; i < buffer_bindings; ++i) add(i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, nullptr, &buffers[i]);
    for (std::uint32_t i = 0; i < bound.images.size(); ++i) {
      if (bound.images[i].imageView != VK_NULL_HANDLE)
        add(buffer_bindings + i, optional_bindings[i], &bound.images[i], nullptr);
    }
    const VkDescriptorBufferInfo uniforms = info_of(bound.uniforms);
    if (uniforms.range > 0) add(buffer_bindings + 2, optional_bindings[2], nullptr, &uniforms);
    dev.vk.UpdateDescriptorSets(dev.handles.device, count, writes.data(), 0, nullptr);
    return set;
  }

  void reset(const device& dev) {
    for (std::size_t pool = 0; pool * sets_per_pool < used_; ++pool) {
      dev.vk.ResetDescriptorPool(dev.handles.device, pools_[pool].get(), 0);
    }
    used_ = 0;
  }

 private:
  static constexpr std::uint32_t sets_per_pool = 64;

  void add_pool(const device& dev) {
    const std::array sizes{
        VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, sets_per_pool * (buffer_bindings + 1)},
        VkDescriptorPoolSize{optional_bindings[0], sets_per_pool},
        VkDescriptorPoolSize{optional_bindings[1], sets_per_pool},
        VkDescriptorPoolSize{optional_bindings[2], sets_per_pool}};
    auto info = blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    info.maxSets = sets_per_pool;
    info.poolSizeCount = sizes.size();
    info.pPoolSizes = sizes.data();
    pools_.push_back(
        dev.create(dev.vk.CreateDescriptorPool, dev.vk.DestroyDescriptorPool, info, "vkCreateDescriptorPool"));
  }

  std::vector<owned<VkDescriptorPool>> pools_;
  std::size_t used_ = 0;
};

/// Buffers that are lent until a reset and then lent again, so that repeated work allocates nothing.
class block_pool {
 public:
  block_pool(const char* name, memory_kind kind) : name_(name), kind_(kind) {}

  const allocation& take(const shared_device& on, VkDeviceSize bytes) {
    sort_idle();
    auto fit = std::find_if(idle_.begin(), idle_.end(), [&](auto& block) { return block.whole().bytes >= bytes; });
    if (fit == idle_.end()) {
      // The new block can stand in for any idle one, so growing requests leave no trail.
      if (!idle_.empty()) idle_.pop_back();
      fit = idle_.emplace(idle_.end(), on, bytes, name_, kind_);
    }
    lent_.splice(lent_.end(), idle_, fit);
    return lent_.back();
  }

  void reset() { idle_.splice(idle_.end(), lent_); }

  [[nodiscard]] VkDeviceSize idle_bytes() const {
    VkDeviceSize bytes = 0;
    for (const allocation& block : idle_) bytes += block.whole().bytes;
    return bytes;
  }

  /// Frees the largest idle blocks until the rest fit `bytes`.
  void trim_to(VkDeviceSize bytes) {
    sort_idle();
    VkDeviceSize kept = 0;
    idle_.remove_if([&](const allocation& block) { return (kept += block.whole().bytes) > bytes; });
  }

 private:
  void sort_idle() {
    idle_.sort([](const allocation& a, const allocation& b) { return a.whole().bytes < b.whole().bytes; });
  }

  const char* name_;
  memory_kind kind_;
  std::list<allocation> idle_;
  std::list<allocation> lent_;
};

}  // namespace detail

/// Owns what recorded work needs until it has run: descriptor sets, scratch memory and a share in each plan used.
/// Keep one for each frame in flight. One thread at a time may use it.
class workspace {
 public:
  explicit workspace(const context& ctx);
  explicit workspace(detail::shared_device on) : device_(std::move(on)) {}
  workspace(workspace&&) = default;
  workspace& operator=(workspace&& other) noexcept {
    // Swapped, so that the old device outlives the old objects.
    std::swap(device_, other.device_);
    std::swap(descriptors_, other.descriptors_);
    std::swap(scratch_, other.scratch_);
    std::swap(kept_, other.kept_);
    return *this;
  }
  ~workspace() = default;

  /// Call once the command buffers recorded with this workspace have finished and will not be submitted again.
  /// The memory stays, for the next recording.
  void reset() {
    descriptors_.reset(*device_);
    scratch_.reset();
    kept_.clear();
    undos_.clear();
  }

 private:
  friend class recorder;
  friend class detail::runner;

  detail::shared_device device_;
  detail::descriptor_arena descriptors_;
  detail::block_pool scratch_{"scratch", detail::memory_kind::device};
  std::vector<std::shared_ptr<const void>> kept_;
  bool keeps_undos_ = false;  ///< Only that of a runner does, and it never moves.
  std::vector<std::function<void()>> undos_;
};

}  // namespace chirpvk
