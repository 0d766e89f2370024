#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <vector>

namespace chirpvk::detail {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <class T>
constexpr T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T step) {
  return ceil_div(value, step) * step;
}

/// A condition as a shader reads it.
constexpr u32 flag(bool condition) { return condition ? 1 : 0; }

/// Whether no prime factor of `n` > 0 exceeds `largest`.
constexpr bool is_smooth(u32 n, u32 largest) {
  for (u32 factor = 2; factor <= largest; ++factor) {
    while (n % factor == 0) n /= factor;
  }
  return n == 1;
}

/// The least number from `n` on with no prime factor above 7.
constexpr u32 next_smooth(u32 n) {
  while (!is_smooth(n, 7)) ++n;
  return n;
}

/// The divisors of `n` from 2 to `largest`, ascending.
inline std::vector<u32> divisors(u32 n, u32 largest) {
  std::vector<u32> found;
  for (u32 divisor = 2; divisor <= std::min(n, largest); ++divisor) {
    if (n % divisor == 0) found.push_back(divisor);
  }
  return found;
}

/// exp(-2 pi i k / n). The angle is reduced in integers, so quarter turns are exact.
inline std::complex<double> unit_root(u64 k, u64 n) {
  const u64 eighths = 8 * (k % n) + n;
  const u64 quarters = eighths / (2 * n);
  const double rest = static_cast<double>(eighths % (2 * n)) - static_cast<double>(n);
  std::complex<double> root = std::polar(1.0, -std::numbers::pi / 4 * rest / static_cast<double>(n));
  for (u64 turned = 0; turned < quarters; ++turned) root = {root.imag(), -root.real()};
  return root;
}

}  // namespace chirpvk::detail
