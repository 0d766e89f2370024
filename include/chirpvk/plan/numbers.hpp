#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
  // Most batches need no slices, and a division would be much of the time to record them.
  return value <= divisor ? T{value > 0} : (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T step) {
  return ceil_div(value, step) * step;
}

/// A stable sort of a few values, which compiles many times faster than the standard one.
template <class T, class Key>
void sort_by(std::vector<T>& values, Key key, std::size_t first = 0) {
  for (std::size_t end = first + 1; end < values.size(); ++end) {
    for (std::size_t i = end; i > first && key(values[i]) < key(values[i - 1]); --i)
      std::swap(values[i], values[i - 1]);
  }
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

/// A type in which tables of `Real` can be computed and then rounded once.
template <class Real>
using finer = std::conditional_t<std::is_same_v<Real, float>, double, long double>;

/// exp(-2 pi i k / n). The angle is reduced in integers, so quarter turns are exact.
template <class Real = double>
std::complex<Real> unit_root(u64 k, u64 n) {
  const u64 eighths = 8 * (k % n) + n;
  const u64 quarters = eighths / (2 * n);
  const Real rest = static_cast<Real>(eighths % (2 * n)) - static_cast<Real>(n);
  std::complex<Real> root = std::polar(Real{1}, -std::numbers::pi_v<Real> / 4 * rest / static_cast<Real>(n));
  for (u64 turned = 0; turned < quarters; ++turned) root = {root.imag(), -root.real()};
  return root;
}

/// A number as a shader of that precision reads it: the bits of a double, or of a float in the first word.
inline std::array<u32, 2> real_words(long double value, u32 real_bytes) {
  if (real_bytes < sizeof(double)) return {std::bit_cast<u32>(static_cast<float>(value)), 0};
  const auto bits = std::bit_cast<u64>(static_cast<double>(value));
  return {static_cast<u32>(bits), static_cast<u32>(bits >> 32)};
}

}  // namespace chirpvk::detail
