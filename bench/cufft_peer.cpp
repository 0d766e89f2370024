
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

std::shared_ptr<cufftHandle> make_plan(std::vector<int> shape, cufftType type, std::size_t count) {
  cufftHandle handle = 0;
  check(cufftPlanMany(&handle, static_cast<int>(shape.size()), shape.data(), nullptr, 1, 0, nullptr, 1, 0, type,
                      static_cast<int>(count)));
  return {new cufftHandle(handle), [](const cufftHandle* owned) { cufftDestroy(*owned), delete owned; }};
}

}  // namespace

host_transform cufft_on_host(const rig& /*on*/, std::size_t length, std::size_t count) {
  return [plan = make_plan({static_cast<int>(length)}, CUFFT_C2C, count),
          memory = cuda_memory(length * count * sizeof(complex))](auto in, auto out) {
    check(cudaMemcpy(memory.get(), in.data(), in.size_bytes(), cudaMemcpyHostToDevice));
    check(cufftXtExec(*plan, memory.get(), memory.get(), CUFFT_FORWARD));
    check(cudaMemcpy(out.data(), memory.get(), out.size_bytes(), cudaMemcpyDeviceToHost));
  };
}

contender make_cufft(const rig& on, const stored_noise& noise, const fft_case& problem) {
  static cuda_rig cuda(on);
  if (std::exchange(cuda.real_bytes, noise.real_bytes) != noise.real_bytes) {
    check(cudaMemcpy(cuda.input, noise.bytes.data(), noise.bytes.size(), cudaMemcpyHostToDevice));
  }
  check(cudaMemset(cuda.output, 0xff, cuda.output_bytes));
  const cufftType type =
      problem.real_bytes == 8 ? (problem.is_real ? CUFFT_D2Z : CUFFT_Z2Z) : (problem.is_real ? CUFFT_R2C : CUFFT_C2C);
  const timed_work work =
      on_cuda([plan = make_plan({problem.shape.begin(), problem.shape.end()}, type, problem.count)] {
        check(cufftXtExec(*plan, cuda.input, cuda.output, CUFFT_FORWARD));
      });
  return {work, [](std::span<std::byte> bytes, std::size_t first) {
            check(cudaMemcpy(bytes.data(), static_cast<std::byte*>(cuda.output) + first, bytes.size(),
                             cudaMemcpyDeviceToHost));
          }};
}

}  // namespace bench
