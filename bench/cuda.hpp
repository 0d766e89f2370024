#pragma once

// What the CUDA peers share. They run on the first CUDA device, in its default stream.

#include <cuda_runtime_api.h>

#include "rig.hpp"

namespace bench {

inline void check(cudaError_t result) {
  if (result != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(result));
}

/// Device memory of at least one byte, that starts with `contents`.
inline std::shared_ptr<void> cuda_memory(std::size_t bytes, std::span<const std::byte> contents = {}) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, std::max<std::size_t>(bytes, 1)));
  std::shared_ptr<void> owner(memory, cudaFree);
  check(cudaMemcpy(memory, contents.data(), contents.size(), cudaMemcpyHostToDevice));
  return owner;
}

inline timed_work on_cuda(std::function<void()> launch) {
  return [launch = std::move(launch)](int repeats) {
    std::array<cudaEvent_t, 2> events{};
    for (cudaEvent_t& event : events) check(cudaEventCreate(&event));
    check(cudaEventRecord(events[0]));
    for (int i = 0; i < repeats; ++i) launch();
    check(cudaEventRecord(events[1]));
    check(cudaEventSynchronize(events[1]));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, events[0], events[1]));
    for (cudaEvent_t event : events) check(cudaEventDestroy(event));
    return milliseconds / 1000.0;
  };
}

}  // namespace bench
