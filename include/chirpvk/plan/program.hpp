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

  /// Of each line, with any padding.
  [[nodiscard]] double points() const { return 1.0 * task.length * std::max(task.columns, 1U) * rows; }
};

enum class transform_kind { complex, real_to_half, half_to_real };

/// How numbers lie in memory.
struct element_format {
  u32 real_bytes = scalar_bytes;
  bool is_real = false;
  bool is_split = false;  ///< The imaginary parts are an array of their own.
  u32 image_planes = 0;   ///< Above 0: the elements are the channels of an image, so many to a texel.

  bool is_product = false;  ///< Each element is multiplied by one of a second array.

  /// Of an element in each of its arrays.
  [[nodiscard]] constexpr u32 bytes() const { return is_real || is_split ? real_bytes : 2 * real_bytes; }
  friend bool operator==(const element_format&, const element_format&) = default;
};

/// One axis of an array at one end of a transform.
struct stored_axis {
  u32 stride = 1;
  u32 extent = 1;
};

/// How a transform's input or output lies in memory.
struct line_end {
  element_format format{};
  u32 stride = 1;
  u32 extent = 0;        ///< Above 0: the line is cut short, and only so many elements exist.
  bool columns = false;  ///< The next line is nearer than the line's next element.
  stored_axis cross{};   ///< The other axes of a block.
  stored_axis middle{};
  u32 hook_bytes = 0;  ///< Above 0: a user's code reads or writes elements of this size.
};

/// A cosine or sine transform of one line, unscaled but for the orthogonal forms' first and last samples.
struct cosine_transform {
  u32 type = 0;  ///< 1 to 4, or 0 for an FFT.
  u32 samples = 0;
  bool is_sine = false;
  bool is_orthogonal = false;
};

/// The FFT of a batch of lines, or of blocks.
struct transform {
  u32 length = 0;
  transform_kind kind = transform_kind::complex;
  u32 real_bytes = scalar_bytes;
  line_end source{.format = {.is_real = kind == transform_kind::real_to_half}};
  line_end sink{.format = {.is_real = kind == transform_kind::half_to_real}};
  u32 neighbours = 0;            ///< Lines at the nearest distance from one another, where that matters.
  bool has_outer_lines = false;  ///< Groups of so many lines follow at another distance.
  std::array<u32, 2> block{1, 1};
  bool unfolds_block = false;
  u32 rest_length = 1;  ///< Above 1: the block's first axis is a factor of a longer one, and its lines are the other.
  cosine_transform cosine{};
  bool is_first = true;  ///< Among the transforms of an array's axes.
  bool is_last = true;
  double few_lines = 0;  ///< Above 0: the batch is small, and a multiprocessor gets only so many lines.

  [[nodiscard]] u32 inputs() const { return kind == transform_kind::half_to_real ? length / 2 + 1 : length; }
  [[nodiscard]] u32 outputs() const { return kind == transform_kind::real_to_half ? length / 2 + 1 : length; }
  /// Of the points between passes and in the tables.
  [[nodiscard]] element_format work_format() const { return {std::max(real_bytes, scalar_bytes)}; }
  /// Whether the passes of a long transform take neighbouring lines together.
  [[nodiscard]] bool spans_lines() const { return (source.columns || sink.columns) && neighbours >= 8; }
  [[nodiscard]] u32 image_planes() const {
    return std::max({source.format.image_planes, sink.format.image_planes, 1U});
  }
};

struct program {
  transform problem{};
  u32 padded_length = 0;  ///< Of Bluestein's convolution, or 0.
  u32 work_length = 0;    ///< Points that an item takes between passes.
  u32 work_stride = 1;    ///< So many lines lie side by side there.
  std::vector<pass> passes{};
  std::vector<pass> setup{};                              ///< Run once, to turn the chirp into its spectrum.
  double cost = std::numeric_limits<double>::infinity();  ///< Estimated, in copies of as many complex floats.
  std::string name{};                                     ///< In a tuning file.
  std::string objection{};                                ///< Why its recipe cannot be followed.

  [[nodiscard]] bool feasible() const { return std::isfinite(cost); }
};

}  // namespace chirpvk::detail
