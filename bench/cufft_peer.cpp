
#include <cufftXt.h>

#include "cuda.hpp"
#include "fft_case.hpp"

namespace bench {
namespace {

using bench::check;

void check(cufftResult result) {
  if (result != CUFFT_SUCCESS) throw std::runtime_error("cuFFT error " + std::to_string(result));
}

/// The rig's data on the first CUDA device, until the program ends.
struct cuda_rig {
  explicit cuda_rig(const rig& on) : output_bytes(on.output.size() * sizeof(complex)) {
    check(cudaMalloc(&input, on.noise.size() * sizeof(complex)));
    check(cudaMalloc(&output, output_bytes));
  }

  std::size_t output_bytes;
  std::size_t real_bytes = 0;  ///< Of the noise that the input holds.
  void* input = nullptr;
  void* output = nullptr;
};

}  // namespace

contender make_cufft(const rig& on, const stored_noise& noise, const fft_case& problem) {
  static cuda_rig cuda(on);
  if (std::exchange(cuda.real_bytes, noise.real_bytes) != noise.real_bytes) {
    check(cudaMemcpy(cuda.input, noise.bytes.data(), noise.bytes.size(), cudaMemcpyHostToDevice));
  }
  check(cudaMemset(cuda.output, 0xff, cuda.output_bytes));
  const cufftType type =
      problem.real_bytes == 8 ? (problem.is_real ? CUFFT_D2Z : CUFFT_Z2Z) : (problem.is_real ? CUFFT_R2C : CUFFT_C2C);
  std::vector<int> shape(problem.shape.begin(), problem.shape.end());
  cufftHandle handle = 0;
  check(cufftPlanMany(&handle, static_cast<int>(shape.size()), shape.data(), nullptr, 1, 0, nullptr, 1, 0, type,
                      static_cast<int>(problem.count)));
  const std::shared_ptr<void> owner(nullptr, [handle](void*) { cufftDestroy(handle); });
  const timed_work work =
      on_cuda([owner, handle] { check(cufftXtExec(handle, cuda.input, cuda.output, CUFFT_FORWARD)); });
  return {work, [](std::span<std::byte> bytes, std::size_t first) {
            check(cudaMemcpy(bytes.data(), static_cast<std::byte*>(cuda.output) + first, bytes.size(),
                             cudaMemcpyDeviceToHost));
          }};
}

}  // namespace bench
