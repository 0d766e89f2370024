#pragma once

namespace chirpvk {

/// Which direction divides by the length n. The first three are NumPy's.
enum class norm {
  backward,  ///< The inverse, by n.
  ortho,     ///< Both, by sqrt(n).
  forward,   ///< The forward transform, by n.
  none,      ///< Neither, as in cuFFT and FFTW.
};

}  // namespace chirpvk
