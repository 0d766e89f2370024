#pragma once

// What the planner returns: a list of passes, as plain data.

#include <cmath>
#include <limits>
#include <vector>

#include "chirpvk/plan/kernel.hpp"

namespace chirpvk::detail {

enum class place {
  input,
  output,
  work,      ///< Scratch memory, or the output where that is free and large enough.
  spectrum,  ///< The chirp's spectrum among the tables.
};

/// How far an index moves from one column, row or point to the next.
struct walk {
  u32 column = 0;
  u32 row = 0;
  u32 point = 1;
};

struct pass {
  kernel_task task{};
  place from = place::input;
  place to = place::output;
  u32 rows = 1;
  walk source{};
  walk sink{};
  walk shift{};  ///< Here `point` counts the outputs of the earlier passes.
  /// Where in an item the padding starts, and the cropping, if the task's ends have any.
  u32 input_length = 0;
  u32 output_length = 0;
  u32 fold_radix = 0;  ///< Where another pass halves the spectrum: its length.
  kernel_shape shape{};
};

enum class transform_kind { complex, real_to_half, half_to_real };

struct transform {
  u32 length = 0;
  transform_kind kind = transform_kind::complex;

  [[nodiscard]] u32 inputs() const { return kind == transform_kind::half_to_real ? length / 2 + 1 : length; }
  [[nodiscard]] u32 outputs() const { return kind == transform_kind::real_to_half ? length / 2 + 1 : length; }
};

struct program {
  transform problem{};
  u32 padded_length = 0;  ///< Of Bluestein's convolution, or 0.
  u32 work_length = 0;    ///< Points that an item takes between passes.
  std::vector<pass> passes{};
  std::vector<pass> setup{};                              ///< Run once, to turn the chirp into its spectrum.
  double cost = std::numeric_limits<double>::infinity();  ///< Estimated, in copies of as many complex points.

  [[nodiscard]] bool feasible() const { return std::isfinite(cost); }
};

}  // namespace chirpvk::detail
