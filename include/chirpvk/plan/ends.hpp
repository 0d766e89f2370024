#pragma once

// Fits a program's passes to the memory that its transform reads and writes.

#include "chirpvk/plan/cosines.hpp"
#include "chirpvk/plan/program.hpp"

namespace chirpvk::detail {

/// Where a pass finds its points, or leaves them.
inline line_end end_at(const program& whole, place at) {
  if (at == place::input) return whole.problem.source;
  if (at == place::output) return whole.problem.sink;
  return {.format = whole.problem.work_format(), .stride = at == place::work ? whole.work_stride : 1};
}

/// Scratch memory for the lines between a step's passes. The other half of the budget is for arrays between steps.
inline u64 work_room(const device_limits& limits) { return std::min(limits.scratch_bytes / 2, limits.binding_bytes); }

inline void fit_end(kernel_end& end, const line_end& memory, const walk& way, const program& whole) {
  const bool is_own = memory.format.real_bytes == whole.problem.work_format().real_bytes && !memory.format.is_split &&
                      memory.format.is_real == end.reals;
  if (!is_own) end.element_bytes = memory.format.bytes() * (memory.format.is_split ? 2 : 1);
  end.is_hook = memory.hook_bytes > 0;
  if (end.is_hook) end.element_bytes = memory.hook_bytes;
  if (whole.passes.size() == 1 ? !memory.columns : !whole.problem.spans_lines()) return;
  end.columns = true;
  end.pitch = memory.stride * way.point;
}

inline void fit_ends(program& whole, const device_limits& limits) {
  const transform& problem = whole.problem;
  if (whole.passes.size() > 1 && problem.spans_lines()) {
    const u64 room = work_room(limits) / problem.work_format().bytes() / whole.work_length / problem.image_planes();
    whole.work_stride = static_cast<u32>(std::clamp<u64>(std::bit_floor(room), 1, problem.neighbours));
  }
  for (pass& p : whole.setup) {
    p.task.real_bytes = problem.work_format().real_bytes;
    // The kernels for a single line are small, and so compile soon.
    p.task.load = p.points() / 128;
  }
  for (pass& p : whole.passes) {
    const line_end source = end_at(whole, p.from);
    const line_end sink = end_at(whole, p.to);
    // Bluestein's products span too many magnitudes for half precision.
    p.task.real_bytes = whole.padded_length > 0 ? problem.work_format().real_bytes : problem.real_bytes;
    p.task.block = problem.block;
    p.task.load = problem.few_lines * p.points();
    p.task.spans_items = p.task.columns > 0 && problem.spans_lines();
    p.task.in.twists = p.task.in.chirps;
    p.task.out.twists = p.task.out.chirps;
    p.task.out.holds_texels = sink.format.image_planes > 1;
    fit_end(p.task.in, source, p.source, whole);
    fit_end(p.task.out, sink, p.sink, whole);
  }
  const cosine_recipe recipe = recipe_of(problem.cosine);
  whole.passes.front().task.in.twists |= recipe.twists_input;
  whole.passes.back().task.out.twists |= recipe.twists_output;
}

/// Above 0 if a tile runs on from the last of so many lines to the next outer ones. Where that would only shift later
/// tiles off their cache lines, each outer line starts new tiles.
inline u32 inner_lines(const transform& problem, const pass& p) {
  const bool spans = p.task.columns == 0 || p.task.spans_items;
  const bool would_shift = problem.neighbours % p.shape.transforms != 0 && problem.neighbours > 16 * p.shape.transforms;
  return problem.has_outer_lines && !(spans && would_shift) ? problem.neighbours : 0;
}

}  // namespace chirpvk::detail
