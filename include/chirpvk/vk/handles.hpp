#pragma once

// What an application hands over when chirpvk works on its device.

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace chirpvk {

/// A queue that nothing else submits to while the context lives.
struct exclusive_queue {
  VkQueue queue;
  std::uint32_t family;
};

/// A queue that the application also uses, always under `mutex`. The mutex must outlive the context,
/// and must not be held during planning or a blocking call.
template <class Mutex>
struct shared_queue {
  shared_queue(VkQueue handle, std::uint32_t family_index, Mutex& lock)
      : queue(handle), family(family_index), mutex(&lock) {}

  VkQueue queue;
  std::uint32_t family;
  Mutex* mutex;
};

/// Either kind of queue. There is no default, because a wrong guess would be a data race.
class queue_access {
 public:
  queue_access(exclusive_queue given) : queue_(given.queue), family_(given.family) {
    locked_ = [mutex = std::make_shared<std::mutex>()](const action& act) {
      const std::scoped_lock lock(*mutex);
      return act();
    };
  }

  template <class Mutex>
  queue_access(shared_queue<Mutex> given) : queue_(given.queue), family_(given.family) {
    locked_ = [mutex = given.mutex](const action& act) {
      const std::scoped_lock lock(*mutex);
      return act();
    };
  }

  [[nodiscard]] VkQueue handle() const { return queue_; }
  [[nodiscard]] std::uint32_t family() const { return family_; }

  using action = std::function<VkResult()>;
  /// Calls `act` under the queue's lock.
  [[nodiscard]] VkResult locked(const action& act) const { return locked_(act); }

 private:
  VkQueue queue_;
  std::uint32_t family_;
  std::function<VkResult(const action&)> locked_;
};

/// The optional Vulkan features that chirpvk can use.
struct device_features {
  bool float64 = false;           ///< shaderFloat64, for `double`.
  bool storage16 = false;         ///< storageBuffer16BitAccess, for real or split numbers in `half`.
  bool float16 = false;           ///< shaderFloat16, for half arithmetic.
  bool image_writes = false;      ///< shaderStorageImageWriteWithoutFormat, for images as output.
  bool unchecked_access = false;  ///< pipelineRobustness, so that kernels can do without the driver's bounds checks.

  friend bool operator==(const device_features&, const device_features&) = default;
};

struct allocated_buffer {
  VkBuffer buffer = VK_NULL_HANDLE;
  void* mapped = nullptr;      ///< If the memory had to be host-visible.
  void* allocation = nullptr;  ///< For the allocator's own use, such as a VmaAllocation.
};

/// Stands in for the library's own vkAllocateMemory for each buffer. Any thread may call it.
struct buffer_allocator {
  /// Makes a buffer and binds memory with all the `required` properties, and the `preferred` ones if it can.
  std::function<VkResult(const VkBufferCreateInfo&, VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                         allocated_buffer&)>
      create{};
  std::function<void(const allocated_buffer&)> destroy{};
};

/// The instance and device need Vulkan 1.1, and must outlive everything made from the context.
struct device_handles {
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  queue_access queue;  ///< Planning and blocking calls submit to it; recording never does.
  /// The application's (volk's or the loader's). By default, that of the system's loader.
  PFN_vkGetInstanceProcAddr get_proc_addr = nullptr;
  /// Other queue families whose command buffers will use the context's plans and buffers.
  std::vector<std::uint32_t> other_families{};
  device_features features{};  ///< Those that the device was created with.
  bool debug_names = false;    ///< The instance has VK_EXT_debug_utils, so objects and passes get names.
  buffer_allocator allocator{};
  VkPipelineCache pipeline_cache = VK_NULL_HANDLE;  ///< The application's,
  std::string pipeline_cache_file{};                ///< or where the context keeps its own.
  std::string tuning_file{};                        ///< Where measured recipes are read and kept.
};

}  // namespace chirpvk
