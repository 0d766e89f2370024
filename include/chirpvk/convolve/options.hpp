#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include "chirpvk/convolve/mode.hpp"
#include "chirpvk/fft/checks.hpp"
#include "chirpvk/plan/convolution.hpp"

namespace chirpvk {

struct convolution_options {
  std::vector<std::size_t> shape{};         ///< Of one signal: 1 to 3 axes, row-major.
  std::vector<std::size_t> kernel_shape{};  ///< As many axes.
  convolution_mode mode = convolution_mode::full;
  bool correlate = false;  ///< Reverses and conjugates the kernel, like SciPy's correlate.
  convolution_algorithm algorithm = convolution_algorithm::automatic;

  friend bool operator==(const convolution_options&, const convolution_options&) = default;
};

namespace detail {

template <class T>
using real_of = decltype(std::real(T()));

template <class T>
inline constexpr bool is_sample_type =
    std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, std::complex<float>> ||
    std::is_same_v<T, std::complex<double>>;

inline convolution_problem checked_convolution(const device& dev, const convolution_options& options, bool is_real,
                                               u32 real_bytes) {
  using enum convolution_mode;
  const std::size_t rank = options.shape.size();
  require(rank >= 1 && rank <= 3, "a convolution must have 1 to 3 axes, but has ", rank);
  require(options.kernel_shape.size() == rank, "the kernel's shape ", listed(options.kernel_shape),
          " must have as many axes as the signal's ", listed(options.shape));
  convolution_problem problem{
      .wraps = options.mode == circular, .correlates = options.correlate, .is_real = is_real, .real_bytes = real_bytes};
  for (const auto& [shape, name] : {std::pair{&options.shape, "the signal"}, {&options.kernel_shape, "the kernel"}}) {
    const u64 elements = std::accumulate(shape->begin(), shape->end(), u64{1}, capped_product);
    require(elements > 0, name, " is empty: its shape is ", listed(*shape));
    check_item_size(dev, elements, problem.element_bytes(), name);
  }
  bool is_longer = false;
  bool is_shorter = false;
  u64 outputs = 1;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const u32 n = problem.signal[axis] = static_cast<u32>(options.shape[rank - 1 - axis]);
    const u32 m = problem.kernel[axis] = static_cast<u32>(options.kernel_shape[rank - 1 - axis]);
    is_longer |= m > n;
    is_shorter |= m < n;
    problem.output[axis] = options.mode == full    ? n + m - 1
                           : options.mode == valid ? std::max(n, m) - std::min(n, m) + 1
                                                   : n;
    problem.origin[axis] = options.mode == same                 ? (m - 1) / 2
                           : options.mode == valid              ? std::min(n, m) - 1
                           : problem.wraps && options.correlate ? m - 1
                                                                : 0;
    outputs = capped_product(outputs, problem.output[axis]);
  }
  const std::string shapes =
      join("the signal is ", listed(options.shape), " and the kernel ", listed(options.kernel_shape));
  require(options.mode != valid || !is_longer || !is_shorter,
          "in the mode valid, one array must be at least as large as the other on every axis, but ", shapes);
  require(options.mode != circular || !is_longer, "a circular convolution's kernel must fit in its signal, but ",
          shapes);
  check_item_size(dev, outputs, problem.element_bytes(), "the output");
  return problem;
}

inline convolution_program checked_program(const device& dev, const convolution_problem& problem,
                                           convolution_algorithm wanted) {
  const device_limits limits = limits_of(dev);
  convolution_program planned = plan_convolution(problem, wanted, limits);
  if (std::isfinite(planned.cost)) return planned;
  if (wanted == convolution_algorithm::direct) {
    raise(errc::too_large,
          join("a direct convolution takes at most ", most_direct_row_taps, " taps in a row and ", most_direct_taps,
               " in all, but has ", problem.kernel[0], " and ", volume(problem.kernel)));
  }
  if (wanted == convolution_algorithm::blocks) {
    require(volume(problem.signal) == problem.signal[0] && volume(problem.kernel) == problem.kernel[0],
            "a convolution in blocks must have one axis, but this has more");
    raise(errc::too_large, join("a convolution in blocks needs a kernel whose FFT fits a workgroup, but has ",
                                problem.kernel[0], " taps"));
  }
  raise(errc::too_large,
        join("a convolution's transforms must have at most ", max_fft_length(limits, problem.real_bytes),
             " points on an axis and ", limits.binding_bytes, " bytes on this device, but the signal has ",
             volume(problem.signal), " elements and the kernel ", volume(problem.kernel)));
}

}  // namespace detail
}  // namespace chirpvk
