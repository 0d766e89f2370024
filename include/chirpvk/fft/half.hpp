#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>

namespace chirpvk {

/// An IEEE 754 binary16 number, for storage. It converts to and from float, rounding to nearest.
struct half {
  std::uint16_t bits = 0;

  half() = default;
  half(float value)
      : bits(static_cast<std::uint16_t>((std::signbit(value) ? 0x8000 : 0) | magnitude_bits(std::abs(value)))) {}

  operator float() const {
    const std::uint32_t magnitude = bits & 0x7fffU;
    float value = std::bit_cast<float>((magnitude << 13) + (magnitude >= 0x7c00 ? 2 * rebias : rebias));
    if (magnitude < 0x400) value = static_cast<float>(magnitude) * 0x1p-24F;
    return bits >= 0x8000 ? -value : value;
  }

 private:
  static constexpr std::uint32_t rebias = (127U - 15) << 23;

  static std::uint32_t magnitude_bits(float size) {
    if (std::isnan(size)) return 0x7e00;
    if (size < 0x1p-14F) return static_cast<std::uint32_t>(std::nearbyint(size * 0x1p24F));
    const std::uint32_t wide = std::bit_cast<std::uint32_t>(size) - rebias;
    return std::min((wide + 0xfff + (wide >> 13 & 1)) >> 13, 0x7c00U);
  }
};

/// The standard has std::complex only for its own floating-point types.
struct complex_half {
  half real;
  half imag;

  complex_half() = default;
  complex_half(float real_part, float imaginary_part = 0) : real(real_part), imag(imaginary_part) {}
  complex_half(std::complex<float> value) : real(value.real()), imag(value.imag()) {}

  operator std::complex<float>() const { return {real, imag}; }
};

/// The complex number whose parts are `float`, `double` or `half`.
template <class Real>
using complex_of = std::conditional_t<std::is_same_v<Real, half>, complex_half, std::complex<Real>>;

}  // namespace chirpvk
