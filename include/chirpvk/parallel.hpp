#pragma once

// Not <future>, which would add a tenth to the time that it takes to include the library.

#include <cstddef>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace chirpvk::detail {

inline std::exception_ptr failure_of(const std::function<void()>& call) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    call();
  } catch (...) {
    return std::current_exception();
  }
#else
  call();
#endif
  return nullptr;
}

/// Calls `job` with each number below `count`: 0 on this thread, and each other on one of its own if one can be
/// started. Once all have ended, it passes on the first one's failure.
inline void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count == 1) return job(0);
  struct worker {
    std::thread thread;
    std::exception_ptr failure;
  };
  std::vector<worker> workers(count);
  for (std::size_t i = count; i-- > 0;) {
    const auto work = [&, i] { workers[i].failure = failure_of([&] { job(i); }); };
    if (i == 0 || failure_of([&] { workers[i].thread = std::thread(work); })) work();
  }
  for (worker& w : workers) {
    if (w.thread.joinable()) w.thread.join();
  }
  for (const worker& w : workers) {
    if (w.failure) std::rethrow_exception(w.failure);
  }
}

inline void in_parallel(const std::vector<std::function<void()>>& jobs) {
  in_parallel(jobs.size(), [&](std::size_t i) { jobs[i](); });
}

}  // namespace chirpvk::detail
