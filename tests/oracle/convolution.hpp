#pragma once

// SciPy's convolve and correlate as plain sums in long double.

#include <chirpvk/convolve/options.hpp>

#include "oracle/arrays.hpp"

namespace oracle {

array convolve(const array& signal, const array& kernel, chirpvk::convolution_mode mode, bool correlate);

}  // namespace oracle
