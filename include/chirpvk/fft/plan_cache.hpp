#pragma once

// The context and the plans behind the one-liners.

#include <list>
#include <mutex>
#include <utility>

#include "chirpvk/vk/context.hpp"

namespace chirpvk {

/// The context that the one-liners use, opened at the first call.
inline const context& default_context() {
  // Never destroyed: at exit the driver may already be gone.
  static const context* const opened = new context;
  return *opened;
}

namespace detail {

/// The plans used last, bounded in number and in device memory. The newest always stays.
template <class Key, class Plan>
class plan_cache {
 public:
  static constexpr std::size_t most_plans = 16;
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  template <class Make>
  Plan get(const Key& key, Make make) {
    std::unique_lock lock(mutex_);
    const auto found = std::find_if(plans_.begin(), plans_.end(), [&](auto& entry) { return entry.first == key; });
    if (found != plans_.end()) {
      plans_.splice(plans_.begin(), plans_, found);
      return plans_.front().second;
    }
    // Planning takes long, so other threads carry on meanwhile.
    lock.unlock();
    Plan plan = make();
    lock.lock();
    plans_.emplace_front(key, plan);
    std::size_t bytes = 0;
    for (const auto& entry : plans_) bytes += entry.second.table_bytes();
    while (plans_.size() > most_plans || (plans_.size() > 1 && bytes > most_bytes)) {
      bytes -= plans_.back().second.table_bytes();
      plans_.pop_back();
    }
    return plan;
  }

 private:
  std::mutex mutex_;
  std::list<std::pair<Key, Plan>> plans_;
};

template <class Plan, class Options>
Plan cached_plan(const Options& options) {
  static auto* const cache = new plan_cache<Options, Plan>;
  return cache->get(options, [&] { return Plan(default_context(), options); });
}

}  // namespace detail
}  // namespace chirpvk
