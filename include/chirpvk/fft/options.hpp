#pragma once

#include <cstddef>
#include <vector>

#include "chirpvk/fft/norm.hpp"

namespace chirpvk {

enum class effort {
  estimate,  ///< A model picks the kernels, unless the context has a recipe.
  measure,   ///< Where it has none, candidates are timed on the device, which takes seconds or minutes.
};

/// How one item of a batch lies in memory. Everything counts elements.
struct array_layout {
  /// What memory holds of each axis; by default, all. Past a shorter axis, which must be a transformed one, zeros are
  /// read and nothing is written, like NumPy's `n`. A longer one is room that it does not touch, like a row's padding.
  std::vector<std::size_t> shape{};
  std::vector<std::size_t> strides{};  ///< By default, row-major in `shape`.
  std::size_t distance = 0;            ///< From item to item. By default, the largest size times stride of an axis.

  friend bool operator==(const array_layout&, const array_layout&) = default;
};

struct fft_options {
  std::vector<std::size_t> shape{};  ///< Of the signal, row-major.
  /// Those to transform; by default, all. Negative ones count from the end. A real transform halves the last listed.
  std::vector<int> axes{};
  chirpvk::norm norm = chirpvk::norm::backward;
  array_layout signal{};    ///< The input of forward(), and the output of inverse().
  array_layout spectrum{};  ///< The other end.
  /// Computes in half precision, which keeps about three digits. Otherwise `half` is only how numbers are stored.
  bool half_arithmetic = false;
  chirpvk::effort effort = chirpvk::effort::estimate;

  friend bool operator==(const fft_options&, const fft_options&) = default;
};

/// Like SciPy's dctn and dstn, whose scalings `norm` has.
struct dct_options {
  std::vector<std::size_t> shape{};
  std::vector<int> axes{};
  int type = 2;  ///< 1 to 4.
  bool sine = false;
  chirpvk::norm norm = chirpvk::norm::backward;
  array_layout signal{};
  array_layout spectrum{};
  chirpvk::effort effort = chirpvk::effort::estimate;

  friend bool operator==(const dct_options&, const dct_options&) = default;
};

}  // namespace chirpvk
