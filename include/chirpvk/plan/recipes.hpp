#pragma once

// Between programs and the lines of a tuning file. Files outlive releases, so the names here must not change.

#include "chirpvk/plan/candidates.hpp"

namespace chirpvk::detail {

/// What sets this end apart from a plain row of the transform's own numbers.
inline std::string name_of(const line_end& end, u32 dense_stride, u32 neighbours, const char* side) {
  std::string text;
  if (end.format.real_bytes == 2) text += " half";
  if (end.format.is_split) text += " split";
  if (end.format.is_product) text += " product";
  if (end.format.image_planes > 0) text += join(" image ", end.format.image_planes);
  if (end.hook_bytes > 0) text += join(" hook ", end.hook_bytes);
  if (end.columns) text += join(" ", neighbours, " columns");
  if (end.stride != dense_stride) text += join(" stride ", end.stride);
  if (end.extent > 0) text += join(" extent ", end.extent);
  return text.empty() ? text : join(", ", side, text);
}

/// Such as "c2c f32 1080, from 1920 columns stride 1920, to 1920 columns stride 1920".
inline std::string name_of(const transform& problem) {
  const cosine_transform& cosine = problem.cosine;
  std::string text = problem.kind == transform_kind::complex        ? "c2c"
                     : problem.kind == transform_kind::real_to_half ? "r2c"
                                                                    : "c2r";
  if (cosine.type > 0) text = join(cosine.is_sine ? "dst" : "dct", cosine.type);
  text += join(" f", 8 * problem.real_bytes, " ");
  for (const u32 axis : problem.block) text += axis > 1 ? join(axis, "x") : "";
  return join(
      text, cosine.type > 0 ? cosine.samples : problem.length / problem.block[0] / problem.block[1],
      name_of(problem.source, problem.block[0] > 1 ? problem.length / problem.block[0] : 1, problem.neighbours, "from"),
      name_of(problem.sink, 1, problem.neighbours, "to"), problem.few_lines > 0 ? ", few" : "");
}

inline recipe::pass choices_of(const kernel_shape& shape) {
  return {shape.radices, shape.transforms, shape.threads, shape.parts * shape.slices};
}

inline recipe choices_of(const program& planned) {
  recipe made;
  for (const pass& p : planned.passes) made.passes.push_back(choices_of(p.shape));
  return made;
}

inline std::string tuning_line(const std::string& name, const recipe& choices) {
  return join(name, ": ", text_of(choices));
}

inline std::string tuning_line(const program& planned) {
  return join(tuning_line(planned.name, choices_of(planned)), "\n");
}

/// Visits the programs that the estimate was chosen from, with up to so many passes.
inline void for_each_alternative(const program& estimated, const device_limits& limits, std::size_t most_passes,
                                 std::function<void(program)> visit) {
  const candidate_lister lister(
      estimated.problem, limits, [&](u32 passes) { return passes <= most_passes; }, std::move(visit));
  lister.list_factored();
  lister.list_padded(estimated.padded_length == 0);
}

/// False unless the planner itself could have chosen it, so that no recipe can make a wrong kernel.
inline bool take_shape(pass& p, const recipe::pass& wanted, const device_limits& limits) {
  if (product(wanted.radices) != p.task.length || !may_fit(p.task, limits)) return false;
  bool is_offered = false;
  // Small batches of any size share a name.
  kernel_task task = p.task;
  task.load = 0;
  for (const std::vector<u32>& radices : radix_choices(p.task)) {
    if (radices != wanted.radices) continue;
    for_each_shape(task, radices, limits, [&](const kernel_shape& shape, const std::vector<stage>& /*stages*/) {
      if (choices_of(shape) != wanted) return;
      p.shape = shape;
      is_offered = true;
    });
  }
  return is_offered;
}

/// The result keeps the estimate's cost, so that a recipe does not change how an array's axes are grouped.
inline program following(const recipe& wanted, const program& estimated, const device_limits& limits) {
  program found = estimated;
  found.objection = join("the recipe \"", tuning_line(name_of(estimated.problem), wanted),
                         "\" is not possible: its radices must make up the length, and its threads suit its tile and "
                         "the device. Remove it from the tuning file or the pins, or try ",
                         text_of(choices_of(estimated)));
  for_each_alternative(estimated, limits, wanted.passes.size(), [&](program candidate) {
    if (candidate.passes.size() != wanted.passes.size()) return;
    for (std::size_t i = 0; i < wanted.passes.size(); ++i) {
      if (!take_shape(candidate.passes[i], wanted.passes[i], limits)) return;
    }
    for (pass& p : candidate.setup) {
      if ((p.shape = best_shape(p.task, limits).shape).radices.empty()) return;
    }
    candidate.cost = estimated.cost;
    found = std::move(candidate);
  });
  return found;
}

}  // namespace chirpvk::detail
