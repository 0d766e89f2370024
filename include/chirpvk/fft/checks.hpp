#pragma once

// From a user's options to the planner's problem, and the checks of a call.

#include <cmath>
#include <string>
#include <vector>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/exec/limits.hpp"
#include "chirpvk/fft/options.hpp"
#include "chirpvk/plan/array.hpp"
#include "chirpvk/plan/planner.hpp"
#include "chirpvk/vk/context.hpp"

namespace chirpvk::detail {

inline constexpr std::size_t max_rank = 32;
inline constexpr u64 max_stride = u64{1} << 36;

inline void check_shape(const std::vector<std::size_t>& shape) {
  require(!shape.empty() && shape.size() <= max_rank, "shape must have 1 to ", max_rank, " axes, but has ",
          shape.size());
  require(std::find(shape.begin(), shape.end(), 0) == shape.end(), "each length must be at least 1, but the shape ",
          listed(shape), " has a 0");
}

/// Counted from the front; all of them if none is given.
inline std::vector<u32> checked_axes(const std::vector<int>& given, std::size_t rank) {
  std::vector<u32> axes(given.empty() ? rank : 0);
  std::iota(axes.begin(), axes.end(), 0U);
  const auto count = static_cast<int>(rank);
  for (const int axis : given) {
    const bool exists = -count <= axis && count > axis;
    require(exists, "there is no axis ", axis, " in a shape of ", rank, rank == 1 ? " axis" : " axes");
    const auto from_front = static_cast<u32>(axis < 0 ? axis + count : axis);
    require(std::find(axes.begin(), axes.end(), from_front) == axes.end(), "axis ", from_front, " is repeated in ",
            listed(given));
    axes.push_back(from_front);
  }
  return axes;
}

/// Sizes stop here, far past any limit, rather than overflow.
inline u64 capped_product(u64 a, u64 b) {
  constexpr u64 cap = u64{1} << 56;
  return b > 0 && a > cap / b ? cap : a * b;
}

/// A cosine transform may take an FFT of twice its length, and a table more.
inline u32 max_length(const context& ctx, u32 real_bytes, bool is_cosine = false) {
  return max_fft_length(limits_of(*ctx.device()), real_bytes) / (is_cosine ? 4 : 1);
}

/// `shape` is what the transform has at this end, and `role` names the end in errors.
inline array_side checked_side(const device& dev, const array_layout& layout, const element_format& format,
                               const std::vector<std::size_t>& shape, const std::vector<u32>& axes, const char* role) {
  const std::size_t rank = shape.size();
  const std::vector<std::size_t>& stored = layout.shape.empty() ? shape : layout.shape;
  require(stored.size() == rank, "the ", role, "'s shape ", listed(stored), " must have as many axes as ",
          listed(shape));
  require(layout.strides.empty() || layout.strides.size() == rank, "the ", role, " needs ", rank, " strides, but has ",
          layout.strides.size());
  for (const std::size_t step :
       {layout.distance,
        layout.strides.empty() ? 0 : *std::max_element(layout.strides.begin(), layout.strides.end())}) {
    if (step > max_stride)
      raise(errc::too_large, join("the ", role, "'s strides and distance must be at most ", max_stride,
                                  " and not negative, but one is ", static_cast<std::ptrdiff_t>(step)));
  }
  array_side side{format, std::vector<u32>(rank), std::vector<u64>(rank), 1};
  u64 span = 1;
  for (std::size_t axis = rank; axis-- > 0;) {
    const bool is_transformed = std::find(axes.begin(), axes.end(), axis) != axes.end();
    require(stored[axis] >= (is_transformed ? 1 : shape[axis]), "the ", role, "'s shape ", listed(stored),
            " is too short for ", listed(shape), " on axis ", axis, is_transformed ? "" : ", which is not transformed");
    const u64 extent = std::min(stored[axis], shape[axis]);
    side.extents[axis] = static_cast<u32>(extent);
    side.strides[axis] = layout.strides.empty() ? side.distance : layout.strides[axis];
    side.distance = std::max(side.distance, capped_product(stored[axis], side.strides[axis]));
    span += capped_product(extent - 1, side.strides[axis]);
  }
  if (layout.distance > 0) side.distance = layout.distance;
  if (format.image_planes == 0) {
    check_item_size(dev, span, format.bytes(), join("one item of the ", role).c_str());
    return side;
  }
  require(rank == 2, "a transform of images needs the shape (height, width), but has ", listed(shape));
  require(layout.strides.empty() && layout.distance == 0, "the ", role,
          " is an image, and so has no strides or distance");
  if (std::max(side.extents[0], side.extents[1]) > texel_row / 2) {
    raise(errc::too_large, join("an image must be at most ", texel_row / 2, " wide and high, but the ", role, " is ",
                                listed(side.extents)));
  }
  return {format, side.extents, {texel_row, 1}, 0, {stored[0], stored[1]}};
}

/// The forward transform.
inline array_problem checked_problem(const context& ctx, const fft_options& options, transform_kind kind,
                                     const cosine_transform& cosine, const element_format& signal,
                                     const element_format& spectrum) {
  const device& dev = *ctx.device();
  check_shape(options.shape);
  array_problem problem{.axes = checked_axes(options.axes, options.shape.size()),
                        .kind = kind,
                        .cosine = cosine,
                        .real_bytes = options.half_arithmetic ? 2 : std::max(signal.real_bytes, scalar_bytes)};
  require(!options.half_arithmetic ||
              (signal.real_bytes <= scalar_bytes && signal.image_planes + spectrum.image_planes == 0),
          "half arithmetic works only on buffers of half or float");
  const u32 most = max_length(ctx, problem.real_bytes, cosine.type > 0);
  for (const u32 axis : problem.axes) {
    const std::size_t length = options.shape[axis];
    require(length > 1 || cosine.type != 1 || cosine.is_sine,
            "a cosine transform of type 1 needs a length of at least 2, but axis ", axis, " has 1");
    if (length > most)
      raise(errc::too_large, join("the length", cosine.type > 0 ? " of a cosine or sine transform" : "",
                                  problem.real_bytes == sizeof(double) ? " in double" : "", " must be at most ", most,
                                  " on ", ctx.device_name(), ", but is ", length));
  }
  std::vector<std::size_t> bins = options.shape;
  if (kind != transform_kind::complex) bins[problem.axes.back()] = bins[problem.axes.back()] / 2 + 1;

  const u64 points = std::accumulate(bins.begin(), bins.end(), u64{1}, capped_product);
  problem.input = checked_side(dev, options.signal, signal, options.shape, problem.axes, "signal");
  problem.output = checked_side(dev, options.spectrum, spectrum, bins, problem.axes, "spectrum");
  // With strides of 0, or short layouts, any shape would fit.
  if (points > u64{1} << 30)
    raise(errc::too_large, join("a transform must have at most ", 1U << 30, " points, but has ", listed(bins)));
  for (const std::size_t length : options.shape) problem.shape.push_back(static_cast<u32>(length));
  return problem;
}

inline long double scale_for(norm scaling, bool inverse, const array_problem& problem) {
  long double n = 1;
  for (const u32 axis : problem.axes) {
    cosine_transform cosine = problem.cosine;
    cosine.samples = problem.shape[axis];
    n *= static_cast<long double>(cosine.type > 0 ? cosine_period(cosine) : problem.shape[axis]);
  }
  if (scaling == norm::ortho) return 1 / std::sqrt(n);
  return scaling == (inverse ? norm::backward : norm::forward) ? 1 / n : 1;
}

/// The items in `size` elements. The last need not have the gap that follows the others.
inline u64 items_in(const array_side& side, u64 size, const char* role) {
  const u64 span = side.span();
  const u64 count = size < span ? 0 : (size - span) / side.distance + 1;
  if (size > count * side.distance && (count == 0 || size != side.span(count))) {
    raise(errc::invalid_argument,
          join("the ", role, " must be a whole number of transforms of ", span, " elements",
               span == side.distance ? "" : join(", each ", side.distance, " after the last"), ", but has ", size));
  }
  return count;
}

inline void check_items(const array_side& side, u64 size, u64 count, const char* role) {
  const u64 least = count == 0 ? 0 : side.span() + capped_product(count - 1, side.distance);
  const u64 most = std::max(least, capped_product(count, side.distance));
  if (size < least || size > most) {
    raise(errc::invalid_argument, join("the ", role, " must have ", least < most ? join(least, " to ") : "", most,
                                       " elements, but has ", size));
  }
}

/// In place, each line of the output must lie where that line of the input does. Returns what prevents it, if anything.
inline std::string in_place_obstacle(const array_problem& problem) {
  const array_side& in = problem.input;
  const array_side& out = problem.output;
  if (in.format.is_split != out.format.is_split) return "only one of them is split";
  for (u32 axis = 0; axis < problem.shape.size(); ++axis) {
    const u64 from = in.strides[axis] * in.format.bytes();
    const u64 to = out.strides[axis] * out.format.bytes();
    if (problem.is_real_axis(axis)) {
      if (in.strides[axis] != 1 || out.strides[axis] != 1) return "the real axis has a stride other than 1";
    } else if (from != to && std::max(in.extents[axis], out.extents[axis]) > 1) {
      return join("axis ", axis, " has a stride of ", from, " bytes in one and ", to, " in the other",
                  problem.kind == transform_kind::complex ? "" : "; pad the real rows to the spectrum's length");
    }
  }
  return "";
}

/// The bytes that a call in place reads or writes, as an array with one more axis.
inline array_side joint_bytes(const array_problem& problem) {
  const array_side& in = problem.input;
  const array_side& out = problem.output;
  array_side joint{.distance = out.distance * out.format.bytes()};
  for (u32 axis = 0; axis < problem.shape.size(); ++axis) {
    const bool is_row = problem.is_real_axis(axis);
    joint.extents.push_back(std::max(in.extents[axis] * (is_row ? in.format.bytes() : 1),
                                     out.extents[axis] * (is_row ? out.format.bytes() : 1)));
    joint.strides.push_back(is_row ? 1 : out.strides[axis] * out.format.bytes());
  }
  joint.extents.push_back(problem.kind == transform_kind::complex ? std::max(in.format.bytes(), out.format.bytes())
                                                                  : 1);
  joint.strides.push_back(1);
  return joint;
}

}  // namespace chirpvk::detail
