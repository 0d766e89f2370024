#include "oracle/convolution.hpp"

namespace oracle {

array convolve(const array& signal, const array& kernel, chirpvk::convolution_mode mode, bool correlate) {
  using enum chirpvk::convolution_mode;
  // The full result is indexed by the sum of the two positions, and the other modes keep its middle.
  const std::size_t rank = signal.shape.size();
  array result;
  std::vector<std::size_t> skipped;
  std::size_t size = 1;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const std::size_t n = signal.shape[axis];
    const std::size_t m = kernel.shape[axis];
    size *= result.shape.emplace_back(mode == full    ? n + m - 1
                                      : mode == valid ? std::max(n, m) - std::min(n, m) + 1
                                                      : n);
    skipped.push_back((n + m - 1 - result.shape.back()) / 2);
  }
  result.values.resize(size);
  for (std::size_t k = 0; k < kernel.values.size(); ++k) {
    const precise tap = correlate ? std::conj(kernel.values[k]) : kernel.values[k];
    for (std::size_t i = 0; i < signal.values.size(); ++i) {
      std::size_t target = 0;
      bool is_kept = true;
      for (std::size_t axis = rank, a = i, b = k, step = 1; axis-- > 0; step *= result.shape[axis]) {
        const std::size_t n = signal.shape[axis];
        const std::size_t m = kernel.shape[axis];
        const std::size_t position = mode == circular ? (a % n + (correlate ? n - b % m : b % m)) % n
                                                      : a % n + (correlate ? m - 1 - b % m : b % m) - skipped[axis];
        is_kept &= position < result.shape[axis];
        target += position * step;
        a /= n;
        b /= m;
      }
      if (is_kept) result.values[target] += tap * signal.values[i];
    }
  }
  return result;
}

}  // namespace oracle
