#pragma once

// FFTW's unscaled transforms in double precision, of each item of a batch.

#include <complex>
#include <cstdint>
#include <limits>
#include <random>
#include <span>
#include <vector>

namespace oracle {

using complex = std::complex<double>;

/// One length, or several in row-major order.
struct lengths {
  lengths(std::size_t length) : sizes{static_cast<int>(length)} {}
  lengths(const std::vector<std::size_t>& shape) : sizes(shape.begin(), shape.end()) {}

  std::vector<int> sizes;
};

std::vector<complex> fft(std::vector<complex> items, const lengths& shape, bool inverse = false);
std::vector<complex> rfft(std::vector<double> items, const lengths& shape);
std::vector<double> irfft(std::vector<complex> items, const lengths& shape);

/// The L2 distance from `expected` times `scale`, over the latter's L2 norm. Infinite if the sizes differ.
template <class Actual, class Expected>
double relative_error(const Actual& actual, const Expected& expected, double scale = 1) {
  if (actual.size() != expected.size()) return std::numeric_limits<double>::infinity();
  double error = 0;
  double size = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    error += std::norm(complex(actual[i]) - scale * complex(expected[i]));
    size += std::norm(scale * complex(expected[i]));
  }
  return error == 0 ? 0 : std::sqrt(error / size);
}

/// Uniform between -1 and 1, in each part if complex.
template <class T>
std::vector<T> noise(std::size_t count, std::uint64_t seed) {
  std::vector<T> values(count);
  std::mt19937_64 random(seed);
  for (T& value : values) {
    const std::uint64_t bits = random();
    const auto part = [&](int shift) {
      return static_cast<float>(static_cast<std::int32_t>(bits >> shift)) * 0x1p-31F;
    };
    if constexpr (std::is_same_v<T, float>) {
      value = part(0);
    } else {
      value = {part(0), part(32)};
    }
  }
  return values;
}

}  // namespace oracle
