#pragma once

// FFTW's unscaled transforms in long double, along axes of a row-major array.

#include <complex>
#include <vector>

namespace oracle {

using precise = std::complex<long double>;

struct array {
  std::vector<std::size_t> shape;
  std::vector<precise> values{};  ///< The imaginary parts of a real array are zero.
};

array fft(const array& signal, std::size_t axis, bool inverse);
array rfft(const array& signal, std::size_t axis);
array irfft(const array& spectrum, std::size_t axis, std::size_t length);
/// With SciPy's weights for the first and last samples if `orthogonal`.
array dct(const array& signal, std::size_t axis, int type, bool sine, bool orthogonal);

}  // namespace oracle
