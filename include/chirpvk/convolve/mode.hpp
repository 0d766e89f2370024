#pragma once

namespace chirpvk {

/// Which outputs are kept, along each axis of n samples and m taps. The first three are SciPy's.
enum class convolution_mode {
  full,      ///< All n + m - 1.
  same,      ///< The middle n.
  valid,     ///< The |n - m| + 1 for which the shorter lies within the longer.
  circular,  ///< n, of the signal repeated without end. The kernel is no longer than it.
};

}  // namespace chirpvk
