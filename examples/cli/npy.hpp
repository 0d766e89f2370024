#pragma once

#include <algorithm>
#include <complex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "files.hpp"

namespace cli {

/// A row-major array of `float` or `double`.
template <class Real>
struct array_of {
  std::vector<std::size_t> shape{};
  std::vector<Real> values{};  ///< Real and imaginary parts in turn, if complex.
  bool is_complex = false;
  std::string stored_as{};  ///< The type in the file that it came from, such as "i2" or "f8".

  [[nodiscard]] std::size_t size() const { return values.size() / (is_complex ? 2 : 1); }
  [[nodiscard]] std::complex<Real> at(std::size_t i) const {
    return is_complex ? std::complex(values[2 * i], values[2 * i + 1]) : values[i];
  }
  /// For example "complex64 (2, 400)", and how many values are not finite if any.
  [[nodiscard]] std::string summary() const;
};

using array = array_of<float>;

/// As reals, or as complex numbers.
template <class T, class Real>
std::span<T> values_as(std::vector<Real>& values) {
  return {reinterpret_cast<T*>(values.data()), values.size() * sizeof(Real) / sizeof(T)};
}

template <class Real>
void make_complex(array_of<Real>& data) {
  if (std::exchange(data.is_complex, true)) return;
  std::vector<Real> parts(2 * data.values.size());
  std::ranges::copy(data.values, values_as<std::complex<Real>>(parts).begin());
  data.values = std::move(parts);
}

array make_array(std::vector<std::size_t> shape, std::vector<float> values);
array make_array(std::vector<std::size_t> shape, const std::vector<std::complex<float>>& values);

/// Swaps the last two axes.
array transposed(const array& original);

/// Whether the file holds float64 or complex128.
bool holds_doubles(const path& file);

/// Reads numbers of any width, byte order and axis order.
template <class Real = float>
array_of<Real> read_npy(const path& file);

template <class Real>
void write_npy(const path& file, const array_of<Real>& data);

/// `type` is NumPy's, such as "|u1".
void write_npy(const path& file, const std::string& type, const std::vector<std::size_t>& shape,
               std::span<const std::byte> values);

}  // namespace cli
