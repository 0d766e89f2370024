#pragma once

// A filter's weights, and those of the usual filters by OpenCV's rules.

#include <numeric>
#include <span>
#include <vector>

#include "chirpvk/plan/numbers.hpp"

namespace chirpvk::detail {

using weight_list = std::vector<float>;

/// output(x, y) is the sum of weight(i, j) input(x + i - anchor_x, y + j - anchor_y).
struct filter_kernel {
  u32 width = 1;
  u32 height = 1;
  u32 anchor_x = width / 2;
  u32 anchor_y = height / 2;
  /// The weights, row after row. A separable kernel has only one row. With two terms the output is their magnitude.
  std::vector<weight_list> rows{{1}};
  std::vector<weight_list> columns{};  ///< Empty unless the kernel is separable.

  [[nodiscard]] bool is_separable() const { return !columns.empty(); }
};

inline double sum_of(std::span<const float> weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); }

inline weight_list divided(weight_list weights, double divisor) {
  for (float& weight : weights) weight = static_cast<float>(weight / divisor);
  return weights;
}

inline filter_kernel separable(const weight_list& row, const weight_list& column) {
  return {.width = static_cast<u32>(row.size()),
          .height = static_cast<u32>(column.size()),
          .rows = {row},
          .columns = {column}};
}

/// All the weights of the first term.
inline weight_list dense_weights(const filter_kernel& kernel) {
  if (!kernel.is_separable()) return kernel.rows[0];
  weight_list weights;
  for (const float down : kernel.columns[0]) {
    for (const float along : kernel.rows[0]) weights.push_back(down * along);
  }
  return weights;
}

/// `size` is odd. A sigma of 0 follows from it.
inline weight_list gaussian_taps(u32 size, double sigma) {
  if (sigma == 0 && size <= 9) {
    const std::array<weight_list, 5> in_256ths{
        {{256}, {64, 128, 64}, {16, 64, 96, 64, 16}, {8, 28, 56, 72, 56, 28, 8}, {4, 13, 30, 51, 60, 51, 30, 13, 4}}};
    return divided(in_256ths.at(size / 2), 256);
  }
  if (sigma == 0) sigma = 0.15 * size + 0.35;
  weight_list weights(size);
  for (u32 i = 0; i < size; ++i) {
    const double distance = (i - (size - 1) / 2.0) / sigma;
    weights[i] = static_cast<float>(std::exp(-distance * distance / 2));
  }
  return divided(weights, sum_of(weights));
}

/// A row of Pascal's triangle, or the differences of the row above it.
inline weight_list sobel_taps(u32 size, bool differentiates) {
  weight_list weights{1};
  while (weights.size() < size) {
    const float sign = differentiates && weights.size() == 1 ? -1 : 1;
    weights.push_back(0);
    for (std::size_t i = weights.size() - 1; i > 0; --i) weights[i] = weights[i - 1] + sign * weights[i];
    weights[0] *= sign;
  }
  return weights;
}

}  // namespace chirpvk::detail
