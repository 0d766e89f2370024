#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <vector>

namespace chirpvk::detail {

/// Calls `job` with each number below `count`: 0 on this thread, and each other on one of its own if one can be
/// started. Even if a job throws, none is still running on return.
inline void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < count; ++i) others.push_back(std::async([&job, i] { job(i); }));
  if (count > 0) job(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace chirpvk::detail
