#pragma once

// Records, submits and waits: the machinery of the blocking calls.

#include <limits>
#include <memory>
#include <mutex>
#include <vector>

#include "chirpvk/vk/recorder.hpp"

namespace chirpvk::detail {

/// One command buffer with its fence, workspace and buffers for host data.
class runner {
 public:
  explicit runner(const shared_device& on) : device_(on), space_(on) {
    space_.keeps_undos_ = true;
    const device& dev = *device_;
    auto pool_info = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool_info.queueFamilyIndex = dev.handles.queue.family();
    pool_ = dev.create(dev.vk.CreateCommandPool, dev.vk.DestroyCommandPool, pool_info, "vkCreateCommandPool");
    auto info = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandPool = pool_.get();
    info.commandBufferCount = 1;
    check(dev.vk.AllocateCommandBuffers(dev.handles.device, &info, &commands_), "vkAllocateCommandBuffers");
    dev.name(VK_OBJECT_TYPE_COMMAND_POOL, pool_.get(), "blocking calls");
    fence_ = dev.create(dev.vk.CreateFence, dev.vk.DestroyFence,
                        blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO), "vkCreateFence");
  }

  /// If `record` throws, nothing runs.
  template <class Record>
  void run(Record&& record) {
    const device& dev = *device_;
    space_.reset();
    check(dev.vk.ResetCommandPool(dev.handles.device, pool_.get(), 0), "vkResetCommandPool");
    auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    begin.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    check(dev.vk.BeginCommandBuffer(commands_, &begin), "vkBeginCommandBuffer");
    {
      recorder rec(space_, commands_);
      record(rec);
    }
    check(dev.vk.EndCommandBuffer(commands_), "vkEndCommandBuffer");
    submit_and_wait();
  }

  /// A buffer that stays the caller's until the runner is released.
  const allocation& borrow(VkDeviceSize bytes, memory_kind kind) {
    return (kind == memory_kind::host ? staging_ : landing_).take(device_, bytes);
  }

  void release() {
    for (std::size_t i = space_.undos_.size(); i-- > 0;) space_.undos_[i]();
    space_.reset();
    staging_.reset();
    landing_.reset();
  }

  /// Of the fullest kind of memory, once released.
  [[nodiscard]] VkDeviceSize held_bytes() const {
    return std::max({space_.scratch_.idle_bytes(), staging_.idle_bytes(), landing_.idle_bytes()});
  }

  void trim_to(VkDeviceSize bytes) {
    for (block_pool* blocks : {&space_.scratch_, &staging_, &landing_}) blocks->trim_to(bytes);
  }

 private:
  void submit_and_wait() {
    const device& dev = *device_;
    const queue_access& queue = dev.handles.queue;
    VkFence fence = fence_.get();
    check(dev.vk.ResetFences(dev.handles.device, 1, &fence), "vkResetFences");
    auto info = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands_;
    check(queue.locked([&] { return dev.vk.QueueSubmit(queue.handle(), 1, &info, fence); }), "vkQueueSubmit");
    space_.undos_.clear();
    const VkResult waited =
        dev.vk.WaitForFences(dev.handles.device, 1, &fence, VK_TRUE, std::numeric_limits<std::uint64_t>::max());
    // The error unwinds the caller's buffers, which the work must not outlast.
    if (waited != VK_SUCCESS) static_cast<void>(queue.locked([&] { return dev.vk.QueueWaitIdle(queue.handle()); }));
    check(waited, "vkWaitForFences");
  }

  shared_device device_;
  workspace space_;
  block_pool staging_{"staging", memory_kind::host};
  block_pool landing_{"host call", memory_kind::device};
  owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  owned<VkFence> fence_;
};

/// Gives each blocking call in progress a runner of its own. Only one idle runner keeps much memory, and it goes out
/// first.
class runner_pool {
 public:
  struct give_back {
    runner_pool* pool;

    void operator()(runner* used) const {
      std::unique_ptr<runner> returned(used);
      returned->release();
      // More than this served some huge item.
      returned->trim_to(2 * scratch_budget);
      const std::scoped_lock lock(pool->mutex_);
      auto& idle = pool->idle_;
      if (!idle.empty()) {
        if (idle.back()->held_bytes() > returned->held_bytes()) idle.back().swap(returned);
        idle.back()->trim_to(scratch_budget / 8);
      }
      if (idle.size() == most_idle) idle.pop_back();
      idle.push_back(std::move(returned));
    }
  };
  using lease_type = std::unique_ptr<runner, give_back>;

  lease_type lease(const shared_device& on) {
    std::unique_ptr<runner> found;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      found = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!found) found = std::make_unique<runner>(on);
    return {found.release(), give_back{this}};
  }

 private:
  static constexpr std::size_t most_idle = 16;

  std::mutex mutex_;
  std::vector<std::unique_ptr<runner>> idle_;
};

}  // namespace chirpvk::detail
