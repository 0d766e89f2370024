#include <cuda_runtime_api.h>
#include <cufft.h>

#include "fft_cases.hpp"

namespace bench {
namespace {

void check(cudaError_t result) {
  if (result != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(result));
}

void check(cufftResult result) {
  if (result != CUFFT_SUCCESS) throw std::runtime_error("cuFFT error " + std::to_string(result));
}

/// The rig's data on the first CUDA device, until the program ends.
struct cuda_rig {
  explicit cuda_rig(const rig& on) : output_bytes(on.output.size() * sizeof(complex)) {
    check(cudaMalloc(&input, on.noise.size() * sizeof(complex)));
    check(cudaMalloc(&output, output_bytes));
    check(cudaMemcpy(input, on.noise.data(), on.noise.size() * sizeof(complex), cudaMemcpyHostToDevice));
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
  }

  std::size_t output_bytes;
  void* input = nullptr;
  void* output = nullptr;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
};

}  // namespace

contender make_cufft(const rig& on, const fft_case& problem) {
  static const cuda_rig cuda(on);
  check(cudaMemset(cuda.output, 0xff, cuda.output_bytes));
  cufftHandle handle = 0;
  check(cufftPlan1d(&handle, static_cast<int>(problem.length), problem.is_real ? CUFFT_R2C : CUFFT_C2C,
                    static_cast<int>(problem.count)));
  const std::shared_ptr<void> owner(nullptr, [handle](void*) { cufftDestroy(handle); });
  auto* output = static_cast<cufftComplex*>(cuda.output);
  const auto work = [owner, handle, output, is_real = problem.is_real](int repeats) {
    check(cudaEventRecord(cuda.start));
    for (int i = 0; i < repeats; ++i) {
      check(is_real ? cufftExecR2C(handle, static_cast<cufftReal*>(cuda.input), output)
                    : cufftExecC2C(handle, static_cast<cufftComplex*>(cuda.input), output, CUFFT_FORWARD));
    }
    check(cudaEventRecord(cuda.stop));
    check(cudaEventSynchronize(cuda.stop));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, cuda.start, cuda.stop));
    return milliseconds / 1000.0;
  };
  return {work, [output](std::span<complex> bins, std::size_t first) {
            check(cudaMemcpy(bins.data(), output + first, bins.size_bytes(), cudaMemcpyDeviceToHost));
          }};
}

}  // namespace bench
