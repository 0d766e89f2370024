#pragma once

// An array's program made ready for one device: a call becomes slices of the batch, and each step slices of its lines.

#include <memory>
#include <vector>

#include "chirpvk/exec/executable.hpp"
#include "chirpvk/plan/small_batches.hpp"

namespace chirpvk::detail {

/// Where a batch of arrays starts. An image has no region, but an offset in texels.
struct array_memory {
  region elements{};
  region imaginary{};
  VkDescriptorImageInfo image{};
  second_factor factor{};

  [[nodiscard]] array_memory part(const element_format& format, u64 first, u64 count) const {
    if (format.image_planes > 0) return {elements.part(first, 0), {}, image};
    const auto of = [&](const region& all) { return all.part(first * format.bytes(), count * format.bytes()); };
    array_memory made{of(elements), format.is_split ? of(imaginary) : region{}, {}, factor};
    if (factor.period > 0) made.factor.phase += first;
    if (factor.period == 0 && format.is_product) made.factor.memory = of(factor.memory);
    return made;
  }

  /// From item `first` of the batch on.
  [[nodiscard]] array_memory items(const array_side& side, u64 first, u64 count) const {
    return part(side.format, first * side.distance, side.span(count));
  }
};

/// The most items whose span fits `room` bytes, but at least one.
inline u64 items_spanning(const array_side& side, u64 room) {
  const u64 elements = room / side.format.bytes();
  if (side.distance == 0) return ~u64{0};
  return (elements - std::min(elements, side.span())) / side.distance + 1;
}

class array_executable {
 public:
  /// `Real` is the type of the tables.
  template <class Real>
  array_executable(const context& ctx, array_program planned, small_batch_program few, const fft_modules& modules,
                   Real precision)
      : device_(ctx.device()), program_(std::move(planned)), steps_(program_.steps.size()), few_items_(few.most_items) {
    in_parallel(steps_.size() + flag(few_items_ > 0), [&](std::size_t i) {
      if (i == steps_.size()) {
        for_few_ = std::make_shared<const array_executable>(ctx, std::move(few.planned), small_batch_program{}, modules,
                                                            precision);
      } else {
        const program& line = program_.steps[i].planned;
        steps_[i] = std::make_shared<const executable>(ctx, line, twist_tables<Real>(line), modules);
      }
    });
    for (const array_step& step : program_.steps) {
      for (const pass& p : step.planned.passes) {
        if (p.task.real_bytes == 2) half_gain_ *= 1U << (std::bit_width(p.task.length) - 1) / 2;
      }
    }
  }

  [[nodiscard]] const array_program& planned() const { return program_; }

  [[nodiscard]] std::string describe() const {
    return join(detail::describe(program_),
                for_few_ ? join("\nin a batch of up to ", few_items_, ": ", for_few_->describe()) : "");
  }

  [[nodiscard]] std::string recipes() const {
    std::string text;
    for (const array_step& step : program_.steps) text += tuning_line(step.planned);
    return for_few_ ? text + for_few_->recipes() : text;
  }

  [[nodiscard]] u64 table_bytes() const {
    u64 bytes = for_few_ ? for_few_->table_bytes() : 0;
    for (const auto& step : steps_) bytes += step->tables().bytes;
    return bytes;
  }

  /// Takes any number of items, in slices that fit the bindings and the scratch budget.
  void record(recorder& rec, const array_memory& input, const array_memory& output, u64 count, bool in_place,
              bool inverse, long double scale) const {
    if (count == 0) return;
    if (count <= few_items_) return for_few_->record(rec, input, output, count, in_place, inverse, scale);
    const array_problem& problem = program_.problem;
    const array_side& between = program_.between;
    const u64 binding = device_->binding_bytes();
    u64 most =
        std::min({items_spanning(problem.input, binding), items_spanning(problem.output, binding), u64{1} << 30});
    const bool needs_scratch = needs_between(in_place);
    bool has_work = false;
    for (std::size_t i = 0; i < steps_.size(); ++i) has_work |= needs_work(i, in_place);
    if (needs_scratch) most = std::min(most, items_spanning(between, scratch_room(has_work)));
    const u64 slice = problem.image_planes() > 0 ? count : even_slice(count, most);

    scratch_layout layout(*device_);
    array_memory middle;
    region work;
    if (needs_scratch) layout.add(middle.elements, between.span(slice) * between.format.bytes());
    u64 work_bytes = 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (needs_work(i, in_place))
        work_bytes = std::max(work_bytes, steps_[i]->scratch_bytes(chunk_of(i, slice, true)));
    }
    layout.add(work, work_bytes);
    layout.allocate(rec);

    std::vector<dispatch> dispatches;
    for (u64 first = 0; first < count; first += slice) {
      const u64 items = std::min(slice, count - first);
      const array_memory last = output.items(problem.output, first, items);
      if (!needs_scratch) middle = last;
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        append_step(dispatches, i, i == 0 ? input.items(problem.input, first, items) : middle,
                    i + 1 == steps_.size() ? last : middle, items, slice,
                    {.inverse = inverse, .scale = scale * half_gain_}, needs_work(i, in_place) ? work : region{});
      }
    }
    rec.record(dispatches);
  }

 private:
  /// For the array between the steps, or for the lines between a step's passes.
  [[nodiscard]] u64 scratch_room(bool beside_the_other) const { return slice_room(*device_, beside_the_other ? 2 : 1); }

  [[nodiscard]] bool needs_between(bool in_place) const {
    return program_.needs_scratch || (in_place && program_.problem.begun_axis);
  }

  [[nodiscard]] bool needs_work(std::size_t step, bool in_place) const {
    const bool moves = needs_between(in_place) ? step == 0 || step + 1 == steps_.size() : step == 0 && !in_place;
    return steps_[step]->scratch_length(!moves) > 0;
  }

  static u64 count_of(const line_axis& lines, u64 items) { return lines.count * (lines.per_item ? items : 1); }

  /// How many of the three nearest kinds of line one dispatch takes.
  [[nodiscard]] grid chunk_of(std::size_t step, u64 items, bool uses_work) const {
    const std::vector<line_axis>& lines = program_.steps[step].lines;
    const executable& e = *steps_[step];
    const u32 planes = e.planned().problem.image_planes();

    // Leaves room for the array between, even if only a call in place needs one.
    u64 most = uses_work ? items_within(scratch_room(needs_between(true)),
                                        e.scratch_bytes({1, 1, planes}) / e.planned().work_stride)
                         : u64{1} << 31;

    grid chunk{1, 1, planes};
    for (std::size_t axis = 0; axis < (planes > 1 ? 2 : 3); ++axis) {
      const u64 count = count_of(lines[axis], items);
      const u64 side_by_side = axis == 0 && e.planned().work_stride > 1 ? e.planned().work_stride : 0;
      chunk[axis] =
          static_cast<u32>(side_by_side > 0 && uses_work ? std::min(count, side_by_side) : even_slice(count, most));
      if (chunk[axis] < count) break;
      most = std::max<u64>(most / std::max(count, side_by_side), 1);
    }
    return chunk;
  }

  void append_step(std::vector<dispatch>& dispatches, std::size_t step, const array_memory& source,
                   const array_memory& sink, u64 items, u64 slice, transform_call call, const region& work) const {
    const std::vector<line_axis>& lines = program_.steps[step].lines;
    const transform& problem = steps_[step]->planned().problem;
    const grid chunk = chunk_of(step, slice, work.bytes > 0);
    const auto size_of = [&](std::size_t axis) { return u64{axis < chunk.size() ? chunk[axis] : 1}; };
    u64 chunks = 1;
    for (std::size_t axis = 0; axis < lines.size(); ++axis)
      chunks *= ceil_div(count_of(lines[axis], items), size_of(axis));

    for (u64 number = 0; number < chunks; ++number) {
      line_axis start{};
      line_axis reach = program_.steps[step].span;
      for (u64 axis = 0, rest = number; axis < lines.size(); ++axis) {
        const u64 count = count_of(lines[axis], items);
        const u64 first = rest % ceil_div(count, size_of(axis)) * size_of(axis);
        const u64 taken = std::min(size_of(axis), count - first);
        rest /= ceil_div(count, size_of(axis));
        if (axis < chunk.size()) call.counts[axis] = static_cast<u32>(taken);
        start.source += first * lines[axis].source;
        start.sink += first * lines[axis].sink;
        reach.source += (taken - 1) * lines[axis].source;
        reach.sink += (taken - 1) * lines[axis].sink;
      }
      const auto stack = [&](const array_memory& memory, const element_format& format, u64 line_axis::*end) {
        const array_memory part = memory.part(format, start.*end, reach.*end);
        const auto distance = [&](std::size_t axis) { return static_cast<u32>(lines[axis].*end); };
        return stacked_lines{{part.elements, format.image_planes > 0 ? 1 : format.bytes(), distance(0)},
                             distance(1),
                             distance(2),
                             part.imaginary,
                             part.image,
                             part.factor};
      };
      call.input = stack(source, problem.source.format, &line_axis::source);
      call.output = stack(sink, problem.sink.format, &line_axis::sink);
      steps_[step]->append(dispatches, call, work);
    }
  }

  shared_device device_;
  array_program program_;
  std::vector<std::shared_ptr<const executable>> steps_;
  u64 few_items_;  ///< Batches up to this go to another.
  std::shared_ptr<const array_executable> for_few_;
  long double half_gain_ = 1;  ///< What the passes in half arithmetic divide by as they load.
};

inline void check_sizes(const device& dev, const array_program& planned) {
  const array_problem& problem = planned.problem;
  // An image's planes go through every step together.
  const u32 planes = std::max(problem.image_planes(), 1U);
  for (const array_side* side : {&problem.input, &problem.output}) {
    if (side->format.image_planes == 0)
      check_item_size(dev, side->span(planes), side->format.bytes(), "the buffer for an image's channels");
  }
  for (const array_step& step : planned.steps) {
    const program& line = step.planned;
    if (!line.feasible()) raise(errc::too_large, join("this device has no plan for a length of ", line.problem.length));
    check_item_size(dev, u64{line.work_length} * planes, line.problem.work_format().bytes(),
                    "the padded lines of an image's channels");
  }
  if (planned.needs_scratch) {
    check_item_size(dev, planned.between.span(planes), planned.between.format.bytes(),
                    "the array between a transform's axes");
  }
}

template <class Real>
std::shared_ptr<const array_executable> make_engine(const context& ctx, const array_problem& problem,
                                                    const fft_modules& modules,
                                                    const std::optional<device_limits>& given = {}) {
  const device_limits limits = given ? *given : limits_of(*ctx.device());
  array_program planned = plan_array(problem, limits);
  check_sizes(*ctx.device(), planned);
  small_batch_program few = plan_small_batches(problem, planned, limits);
  check_sizes(*ctx.device(), few.planned);
  // An image is always the same batch.
  if (const u32 planes = problem.image_planes(); planes > 0) {
    if (planes <= few.most_items) planned = std::move(few.planned);
    few = {};
  }
  return std::make_shared<const array_executable>(ctx, std::move(planned), std::move(few), modules, Real{});
}

}  // namespace chirpvk::detail
