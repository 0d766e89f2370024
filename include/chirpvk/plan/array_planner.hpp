#pragma once

// Chooses the steps of a transform over several axes. No step transposes: each reads its lines where they lie.

#include <span>
#include <vector>

#include "chirpvk/plan/array.hpp"
#include "chirpvk/plan/planner.hpp"

namespace chirpvk::detail {

/// Sorts the lines by `stride`, and joins those that continue one another at both ends.
inline void merge_lines(std::vector<line_axis>& lines, u64 line_axis::*stride) {
  sort_by(lines, [&](const line_axis& axis) { return axis.*stride; });
  for (std::size_t i = lines.size(); i-- > 1;) {
    line_axis& inner = lines[i - 1];
    if (inner.per_item || lines[i].source != inner.source * inner.count || lines[i].sink != inner.sink * inner.count)
      continue;
    inner = {inner.count * lines[i].count, inner.source, inner.sink, lines[i].per_item};
    lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

class array_planner {
 public:
  array_planner(array_problem problem, const device_limits& limits) : made_{std::move(problem)}, limits_(limits) {
    // A last axis of one point stands in where a step must only copy.
    problem_.shape.push_back(1);
    for (array_side* side : {&problem_.input, &problem_.output}) {
      side->extents.push_back(1);
      side->strides.push_back(1);
    }
    order_axes();
  }

  /// A step that is not feasible is too long for the device.
  array_program plan() {
    choose_steps();
    const bool splits_both = problem_.input.format.is_split && problem_.output.format.is_split;
    if (splits_both && limits_.extra_bindings < 2 && made_.steps.size() == 1 &&
        made_.steps[0].planned.passes.size() == 1) {
      order_.push_back(copy_axis());
      choose_steps();
    }
    made_.needs_scratch &= made_.steps.size() > 1;
    return made_;
  }

 private:
  [[nodiscard]] u32 copy_axis() const { return static_cast<u32>(problem_.shape.size()) - 1; }

  /// Cropped axes come first and padded ones last, so that the other steps have fewer lines. The real axis stays at its
  /// end.
  void order_axes() {
    const array_side& in = problem_.input;
    const array_side& out = problem_.output;
    for (const u32 axis : problem_.axes) {
      if (problem_.shape[axis] > 1 || problem_.is_real_axis(axis) || problem_.cosine.type > 0) order_.push_back(axis);
    }
    if (order_.empty()) order_.push_back(copy_axis());
    sort_by(order_, [&](u32 axis) { return std::pair(!problem_.is_real_axis(axis), out.strides[axis]); });
    if (problem_.kind == transform_kind::half_to_real) std::reverse(order_.begin(), order_.end());
    const auto growth = [&](u32 axis) {
      if (!problem_.is_real_axis(axis)) return 1.0 * out.extents[axis] / in.extents[axis];
      return problem_.kind == transform_kind::real_to_half ? 0 : std::numeric_limits<double>::infinity();
    };
    sort_by(order_, growth);
  }

  /// The output, if it can hold what the steps leave at full precision. Otherwise scratch, with aligned rows.
  void lay_out_between() {
    const array_side& out = problem_.output;
    array_side& between = made_.between = out;
    between.format = {std::max(problem_.real_bytes, scalar_bytes), problem_.cosine.type > 0};
    for (const u32 axis : std::span(order_).subspan(1)) {
      between.extents[axis] = std::max(out.extents[axis], problem_.input.extents[axis]);
    }
    made_.needs_scratch = between != out;
    if (!made_.needs_scratch) return;
    between.extents[order_.back()] = problem_.input.extents[order_.back()];
    const u64 bytes = between.elements() * between.format.bytes() * std::max(problem_.image_planes(), 1U);
    const u64 alignment = bytes + bytes / 2 <= limits_.binding_bytes ? 16 : 1;
    std::vector<u32> axes;
    for (u32 axis = copy_axis(); axis-- > 0;) axes.push_back(axis);
    sort_by(axes, [&](u32 axis) { return out.strides[axis]; });
    between.distance = 1;
    for (const u32 axis : axes) {
      between.strides[axis] = between.distance;
      between.distance *= between.extents[axis];
      if (between.distance >= 128) between.distance = round_up(between.distance, alignment);
    }
  }

  /// The cheapest way to group the axes, in their order, into lines and blocks.
  void choose_steps() {
    lay_out_between();
    const std::size_t count = order_.size();
    std::vector<std::vector<array_step>> rests(count + 1);
    std::vector<double> costs(count + 1, INFINITY);
    costs.back() = 0;
    // The first step must end with an axis that it only begins.
    std::size_t begun = 0;
    for (std::size_t i = 0; i < count; ++i) begun = order_[i] == problem_.begun_axis ? i + 1 : begun;
    for (std::size_t first = count; first-- > 0;) {
      for (std::size_t end = first + 1; end <= std::min(first + 3, count); ++end) {
        if (end > first + 1 && !may_be_block(first, end)) break;
        if (first < begun && (first > 0 || end != begun)) continue;
        const array_step step = make_step(first, end);
        const double cost = step.cost() + costs[end];
        if (!rests[first].empty() && !(cost < costs[first])) continue;
        costs[first] = cost;
        rests[first].clear();
        rests[first].push_back(step);
        for (const array_step& later : rests[end]) rests[first].push_back(later);
      }
    }
    made_.steps = std::move(rests.front());
    made_.cost = costs.front();
  }

  [[nodiscard]] bool may_be_block(std::size_t first, std::size_t end) const {
    u64 points = 1;
    for (std::size_t i = first; i < end; ++i) {
      if (problem_.shape[order_[i]] == 1) return false;
      points *= problem_.shape[order_[i]];
    }
    // Only a cosine transform's ends make its points real again, so each of its axes takes a step.
    return problem_.cosine.type == 0 && points <= (limits_.is_software ? 4096 : limits_.threads * most_held_points);
  }

  /// The array as it lies once so many axes are done.
  [[nodiscard]] array_side side_after(std::size_t done) const {
    array_side side = done == 0 ? problem_.input : done == order_.size() ? problem_.output : made_.between;
    side.extents = problem_.input.extents;
    for (std::size_t i = 0; i < done; ++i) side.extents[order_[i]] = problem_.output.extents[order_[i]];
    return side;
  }

  [[nodiscard]] array_step make_step(std::size_t first, std::size_t end) const {
    const array_side source = side_after(first);
    const array_side sink = side_after(end);
    array_step step{.axes = {order_.begin() + static_cast<std::ptrdiff_t>(first),
                             order_.begin() + static_cast<std::ptrdiff_t>(end)}};
    // A block ends with the real axis, or else with the rows.
    sort_by(step.axes, [&](u32 axis) { return std::pair(problem_.is_real_axis(axis), ~sink.strides[axis]); });
    transform line =
        step.axes.size() == 1 ? line_transform(step.axes[0], source, sink) : block_transform(step.axes, source, sink);
    line.real_bytes = problem_.real_bytes;
    line.is_first = first == 0;
    if (line.is_first && problem_.begun_axis) line.rest_length = problem_.shape[problem_.axes.back()];
    line.is_last = end == order_.size();
    find_lines(step, line, source, sink);
    line.few_lines = problem_.few_items * step.lines_in_item();
    step.planned = plan_fft(line, limits_);
    // Tiles within one long line need a fixed number of inner lines, which the batch is not. Their shapes do not depend
    // on the order of the lines.
    if (step.planned.passes.size() > 1 && !line.spans_lines() && step.lines[0].per_item && step.lines[1].count > 1) {
      std::swap(step.lines[0], step.lines[1]);
      step.planned.problem.neighbours = static_cast<u32>(step.lines[0].count);
      step.planned.problem.has_outer_lines = true;
      step.planned.problem.source.columns = step.planned.problem.sink.columns = false;
    }
    return step;
  }

  [[nodiscard]] static line_end end_along(const array_side& side, u32 axis, u32 points) {
    const stored_axis stored = stored_along(side, axis);
    return {.format = side.format, .stride = stored.stride, .extent = stored.extent < points ? stored.extent : 0};
  }

  [[nodiscard]] static stored_axis stored_along(const array_side& side, u32 axis) {
    return {side.extents[axis] > 1 ? static_cast<u32>(side.strides[axis]) : 1, side.extents[axis]};
  }

  [[nodiscard]] transform line_transform(u32 axis, const array_side& source, const array_side& sink) const {
    const u32 length = problem_.shape[axis];
    transform line{length, problem_.is_real_axis(axis) ? problem_.kind : transform_kind::complex};
    line.source = end_along(source, axis, line.inputs());
    line.sink = end_along(sink, axis, line.outputs());
    if (problem_.cosine.type > 0) {
      line.cosine = problem_.cosine;
      line.cosine.samples = length;
      line.length = static_cast<u32>(recipe_of(line.cosine).length);
      line.kind = recipe_of(line.cosine).kind;
    }
    return line;
  }

  /// A real block is a complex one whose spectrum is cut short.
  [[nodiscard]] transform block_transform(const std::vector<u32>& axes, const array_side& source,
                                          const array_side& sink) const {
    const u32 first = axes.front();
    const u32 middle = axes.size() == 3 ? axes[1] : copy_axis();
    const u32 last = axes.back();
    const std::vector<u32>& shape = problem_.shape;
    transform block{.length = shape[first] * shape[middle] * shape[last],
                    .source = end_along(source, first, shape[first]),
                    .sink = end_along(sink, last, shape[last]),
                    .block = {shape[first], shape[middle]},
                    .unfolds_block = problem_.is_real_axis(last) && problem_.kind == transform_kind::half_to_real};
    block.source.cross = stored_along(source, last);
    block.sink.cross = stored_along(sink, first);
    block.source.middle = stored_along(source, middle);
    block.sink.middle = stored_along(sink, middle);
    // Lines that do not exist are left out by the same test as the points of a short one.
    if (source.extents[last] < shape[last] || source.extents[middle] < shape[middle])
      block.source.extent = source.extents[first];
    if (sink.extents[first] < shape[first] || sink.extents[middle] < shape[middle])
      block.sink.extent = sink.extents[last];
    return block;
  }

  void find_lines(array_step& step, transform& line, const array_side& source, const array_side& sink) const {
    std::vector<line_axis>& lines = step.lines;
    line_axis along{1, ~u64{0}, ~u64{0}};
    for (u32 axis = 0; axis < problem_.shape.size(); ++axis) {
      if (std::find(step.axes.begin(), step.axes.end(), axis) != step.axes.end()) {
        step.span.source += (source.extents[axis] - 1) * source.strides[axis];
        step.span.sink += (sink.extents[axis] - 1) * sink.strides[axis];
        along.source = std::min<u64>(along.source, stored_along(source, axis).stride);
        along.sink = std::min<u64>(along.sink, stored_along(sink, axis).stride);
      } else if (source.extents[axis] > 1) {
        lines.push_back({source.extents[axis], source.strides[axis], sink.strides[axis]});
      }
    }
    const line_axis items{1, source.distance, sink.distance, true};
    const bool has_image = source.format.image_planes + sink.format.image_planes > 0;
    if (!has_image) lines.push_back(items);
    const bool sink_has_columns = std::any_of(lines.begin(), lines.end(), [&](auto& l) { return l.sink < along.sink; });
    merge_lines(lines, sink_has_columns ? &line_axis::sink : &line_axis::source);
    if (!lines.empty()) {
      line.source.columns = lines[0].source < along.source;
      line.sink.columns = lines[0].sink < along.sink;
      line.has_outer_lines = lines.size() > 1 && !lines[0].per_item;
      // Where the batch is interleaved, its size shows in the stride.
      const u64 interleaved =
          std::max(along.source / std::max<u64>(lines[0].source, 1), along.sink / std::max<u64>(lines[0].sink, 1));
      line.neighbours = static_cast<u32>(lines[0].per_item ? std::max(interleaved, lines[0].count) : lines[0].count);
    }
    // A dispatch takes three kinds of line, and the host loops over the others, which should be few.
    const auto most_first = [](const line_axis& axis) { return std::pair(!axis.per_item, ~axis.count); };
    if (lines.size() > 3) sort_by(lines, most_first, 1);
    while (lines.size() < 3) lines.push_back({});
    if (has_image) lines[2] = items;
  }

  array_program made_;
  array_problem& problem_ = made_.problem;
  device_limits limits_;
  std::vector<u32> order_;
};

inline array_program plan_array(const array_problem& problem, const device_limits& limits) {
  array_program best = array_planner(problem, limits).plan();
  if (limits.is_software || best.steps.size() == 1 || !may_split_axes(problem, work_room(limits))) return best;
  // Long columns leave a workgroup only short runs of memory, or take two passes. So the first step may begin them.
  const double two_copies = 2.0 * static_cast<double>(problem.input.distance) * problem.real_bytes / scalar_bytes;
  // A smaller gain is not worth the scratch memory.
  double to_beat = 0.97 * best.cost;
  for (auto axis = static_cast<u32>(problem.shape.size() - 1); axis-- > 0;) {
    // The first step must have a whole axis too.
    if (problem.input.strides[axis] == 1) continue;
    u32 tried = 0;
    for (const u32 radix : divisors(problem.shape[axis], std::min(problem.shape[axis] / 2, 1024U))) {
      const u64 points = problem.input.strides[axis] * radix;
      // A few blocks of a workgroup's size, until there is nothing left to gain.
      if (points < 1024 || points > 16384 || 3 * radix < 4 * tried || to_beat < 1.01 * two_copies) continue;
      tried = radix;
      array_program split = array_planner(split_axis(problem, axis, radix), limits).plan();
      if (split.cost >= to_beat) continue;
      to_beat = split.cost;
      best = std::move(split);
    }
  }
  return best;
}

}  // namespace chirpvk::detail
