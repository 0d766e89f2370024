#pragma once

// A transform over some axes of an array, and where its elements lie.

#include <numeric>
#include <utility>
#include <vector>

#include "chirpvk/plan/program.hpp"

namespace chirpvk::detail {

/// One item of a batch in memory. Strides and the distance count elements.
struct array_side {
  element_format format{};
  std::vector<u32> extents{};  ///< What exists of each axis.
  std::vector<u64> strides{};
  u64 distance = 0;
  std::array<u64, 2> room{};  ///< An image's height and width.

  /// From the first element to just past the last, for `count` > 0 items.
  [[nodiscard]] u64 span(u64 count = 1) const {
    u64 last = (count - 1) * distance;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) last += (extents[axis] - 1) * strides[axis];
    return last + 1;
  }

  /// The same with the last item's gap.
  [[nodiscard]] u64 size(u64 count) const { return count == 0 ? 0 : std::max(span(count), count * distance); }

  [[nodiscard]] u64 elements() const {
    return std::accumulate(extents.begin(), extents.end(), u64{1}, std::multiplies<>());
  }

  /// The stride and the extent of each axis, and of a batch of `count`.
  [[nodiscard]] std::vector<std::pair<u64, u64>> axes_by_stride(u64 count) const {
    std::vector<std::pair<u64, u64>> axes{{distance, count}};
    for (std::size_t axis = 0; axis < extents.size(); ++axis) axes.emplace_back(strides[axis], extents[axis]);
    sort_by(axes, [](auto axis) { return axis; });
    return axes;
  }

  /// Whether each stride steps over all the smaller ones, which proves that no two elements share an address.
  [[nodiscard]] bool is_nested(u64 count) const {
    u64 reach = 1;
    for (const auto& [stride, extent] : axes_by_stride(count)) {
      if (extent > 1 && stride < reach) return false;
      reach += (extent - 1) * stride;
    }
    return true;
  }

  friend bool operator==(const array_side&, const array_side&) = default;
};

/// Row-major, with no gaps.
inline array_side dense_side(const element_format& format, const std::vector<u32>& sizes) {
  array_side side{format, sizes, std::vector<u64>(sizes.size()), 1};
  for (std::size_t axis = sizes.size(); axis-- > 0; side.distance *= sizes[axis]) side.strides[axis] = side.distance;
  return side;
}

struct array_problem {
  std::vector<u32> shape{};
  std::vector<u32> axes{};  ///< The last is the real one, if any is.
  transform_kind kind = transform_kind::complex;
  cosine_transform cosine{};  ///< Without its samples.
  u32 real_bytes = scalar_bytes;
  array_side input{};
  array_side output{};
  /// If given, an axis was split in two, so that the first step can begin it: this one, and the last of the shape.
  std::optional<u32> begun_axis{};
  double few_items = 0;  ///< Above 0: the batch is small, and a multiprocessor gets only so many items.

  [[nodiscard]] bool is_real_axis(u32 axis) const { return kind != transform_kind::complex && axis == axes.back(); }
  [[nodiscard]] u32 image_planes() const { return std::max(input.format.image_planes, output.format.image_planes); }
};

inline array_problem inverse_of(array_problem problem) {
  std::swap(problem.input, problem.output);
  if (problem.kind != transform_kind::complex) problem.kind = transform_kind::half_to_real;
  if (problem.cosine.type == 2 || problem.cosine.type == 3) problem.cosine.type = 5 - problem.cosine.type;
  return problem;
}

/// Only for all the axes of a dense complex array. The first step then moves whole rows, so a call in place needs an
/// item to fit `scratch_bytes`.
inline bool may_split_axes(const array_problem& problem, u64 scratch_bytes) {
  const array_side dense = dense_side({std::max(problem.real_bytes, scalar_bytes)}, problem.shape);
  return problem.input == dense && problem.output == dense && problem.axes.size() == problem.shape.size() &&
         dense.distance * dense.format.bytes() <= scratch_bytes;
}

/// The same transform of a dense array, with one axis as two: `radix` points far apart in the input, and the rest.
inline array_problem split_axis(array_problem problem, u32 axis, u32 radix) {
  const u32 rest = std::exchange(problem.shape[axis], radix) / radix;
  const u64 stride = problem.input.strides[axis];
  problem.begun_axis = axis;
  problem.axes.push_back(static_cast<u32>(problem.shape.size()));
  problem.shape.push_back(rest);
  problem.input.extents = problem.output.extents = problem.shape;
  problem.input.strides[axis] *= rest;
  problem.input.strides.push_back(stride);
  problem.output.strides.push_back(stride * radix);
  return problem;
}

/// Lines that follow one another at one distance in the source, and one in the sink.
struct line_axis {
  u64 count = 1;
  u64 source = 0;
  u64 sink = 0;
  bool per_item = false;  ///< The count is for each item of the batch.
};

/// Transforms one axis, or a block of two or three.
struct array_step {
  std::vector<u32> axes{};
  program planned{};
  std::vector<line_axis> lines{};  ///< At least three, from the nearest. An image's planes are the third.
  line_axis span{1, 1, 1};         ///< Of one line, at each end.

  [[nodiscard]] double lines_in_item() const {
    double count = 1;
    for (const line_axis& axis : lines) count *= static_cast<double>(axis.count);
    return count;
  }
  [[nodiscard]] double cost() const {
    return planned.feasible() ? planned.cost * planned.problem.length * lines_in_item() : planned.cost;
  }
};

/// The first step reads the input, and the last writes the output. The others work in place on the array between.
struct array_program {
  array_problem problem{};
  std::vector<array_step> steps{};
  array_side between{};
  bool needs_scratch = false;  ///< The output cannot be the array between.
  double cost = 0;             ///< Of an item, in points copied.
};

}  // namespace chirpvk::detail
