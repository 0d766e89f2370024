#pragma once

// Convolutions of host data in one call, on the default context. Each blocks.

#include <vector>

#include "chirpvk/convolve/convolution_plan.hpp"
#include "chirpvk/fft/one_liners.hpp"

namespace chirpvk {

/// Both are contiguous ranges of one type. Without a shape, the options take each as one line.
template <class Signal, class Kernel>
std::vector<detail::value_in<Signal>> convolve(const Signal& signal, const Kernel& kernel,
                                               convolution_options options = {}) {
  using sample = detail::value_in<Signal>;
  static_assert(std::is_same_v<sample, detail::value_in<Kernel>>, "the signal and the kernel must have the same type");
  if (options.shape.empty()) options.shape = {std::size(signal)};
  if (options.kernel_shape.empty()) options.kernel_shape = {std::size(kernel)};
  const auto plan = detail::cached_plan<convolution_plan<sample>>(options);
  return plan(signal, convolution_kernel<sample>(plan, std::span<const sample>(kernel)));
}

template <class Signal, class Kernel>
std::vector<detail::value_in<Signal>> convolve(const Signal& signal, const Kernel& kernel, convolution_mode mode) {
  return convolve(signal, kernel, convolution_options{.mode = mode});
}

}  // namespace chirpvk
