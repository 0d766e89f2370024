#pragma once

#include <memory>
#include <string>

#include "chirpvk/vk/pipeline_cache.hpp"
#include "chirpvk/vk/registry.hpp"
#include "chirpvk/vk/runner.hpp"

namespace chirpvk {

/// A device to work on. Copies refer to the same one, and any thread may use them. Plans and buffers keep it alive.
class context {
 public:
  /// Opens a device of its own.
  context() : context(context_options{}) {}
  explicit context(const context_options& options) : state_(make_state(detail::open_device(options))) {}

  /// Works on the application's device.
  explicit context(const device_handles& borrowed) : state_(make_state({borrowed, nullptr})) {}

  context(const context&) = default;
  context& operator=(const context&) = default;
  ~context() = default;

  /// Calls `record(recorder&)`, submits what it recorded, and waits.  Nothing has run until `record` returns.
  template <class Record>
  void run(Record&& record) const {
    lease_runner()->run(record);
  }

  [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return device()->properties; }
  [[nodiscard]] std::string device_name() const { return properties().deviceName; }
  [[nodiscard]] bool is_software() const { return properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  [[nodiscard]] const device_handles& handles() const { return device()->handles; }
  [[nodiscard]] chirpvk::tuning& tuning() const { return *device()->recipes; }

  /// Writes the pipeline cache file now, which otherwise happens when the context and all made from it are gone.
  void save_pipeline_cache() const {
    detail::require(state_->cache != nullptr, "the context has no pipeline_cache_file");
    if (const std::string cause = state_->cache->save(); !cause.empty())
      detail::raise(errc::file, detail::join("cannot save the pipeline cache: ", cause));
  }

  // The rest is for plans.

  [[nodiscard]] const detail::shared_device& device() const { return state_->device; }
  [[nodiscard]] detail::runner_pool::lease_type lease_runner() const { return state_->runners.lease(device()); }
  [[nodiscard]] std::shared_ptr<const detail::pipeline> pipeline(detail::spirv code,
                                                                 const detail::specialization& constants,
                                                                 std::string_view detail = {}) const {
    return state_->pipelines.get({code.data(), constants}, [&] {
      return std::make_shared<const detail::pipeline>(
          device(), state_->cache ? state_->cache->handle() : handles().pipeline_cache, code, constants, detail);
    });
  }
  /// By a digest of their contents.
  [[nodiscard]] detail::registry<std::vector<std::size_t>, detail::allocation>& tables() const {
    return state_->tables;
  }

 private:
  struct state {
    detail::shared_device device;
    std::unique_ptr<detail::pipeline_cache_file> cache;
    detail::registry<std::pair<const void*, detail::specialization>, detail::pipeline> pipelines;
    detail::registry<std::vector<std::size_t>, detail::allocation> tables;
    detail::runner_pool runners;
  };

  static std::shared_ptr<state> make_state(detail::opened_device opened) {
    auto made = std::make_shared<state>();
    made->device = std::make_shared<const detail::device>(std::move(opened));
    if (const std::string& file = made->device->handles.pipeline_cache_file; !file.empty())
      made->cache = std::make_unique<detail::pipeline_cache_file>(made->device, file);
    return made;
  }

  std::shared_ptr<state> state_;
};

inline workspace::workspace(const context& ctx) : workspace(ctx.device()) {}

}  // namespace chirpvk
