#pragma once

// Chooses the passes for a length: by its recipe if there is one, else the candidate with the least estimated cost.

#include <functional>
#include <vector>

#include "chirpvk/plan/recipes.hpp"

namespace chirpvk::detail {

/// Gives a candidate's passes their best shapes, and the candidate its cost.
class program_shaper {
 public:
  explicit program_shaper(const device_limits& limits) : limits_(limits) {}

  /// Gives up once the cost has reached `enough`.
  void shape(program& candidate, double enough = INFINITY) {
    candidate.cost = 0;
    for (pass& p : candidate.passes) {
      const double share = p.points() / candidate.problem.length;
      const costed_shape found =
          candidate.passes.size() == 1 ? best_shape(p.task, limits_, enough / share) : shape_for(p.task);
      p.shape = found.shape;
      candidate.cost += found.cost * share;
      if (candidate.cost >= enough) return;
    }
  }

  const costed_shape& shape_for(const kernel_task& task) {
    for (const auto& [known, found] : shapes_) {
      if (known == task) return found;
    }
    return shapes_.emplace_back(task, best_shape(task, limits_)).second;
  }

 private:
  const device_limits& limits_;
  std::vector<std::pair<kernel_task, costed_shape>> shapes_;
};

/// `adapt` may change the only pass of a candidate, and restricts the search to such candidates.
inline program estimate_fft(const transform& problem, const device_limits& limits,
                            const std::function<void(pass&)>& adapt = {}) {
  program best;
  program_shaper shaper(limits);
  // Short lengths keep to one pass, which also spares the search.
  const auto is_worth = [&](u32 passes) {
    const u32 copies = best.padded_length > 0 ? 2 * passes - 1 : passes;
    const double least = problem.few_lines > 0 ? passes * launch_cycles / (problem.few_lines * problem.length)
                                               : copies * problem.work_format().real_bytes /
                                                     (problem.kind == transform_kind::complex ? 4.0 : 8.0);
    const u32 short_length = limits.is_software || problem.spans_lines() ? 1024 : 65536 / problem.work_format().bytes();
    return !adapt && (!best.feasible() || (problem.length > short_length && best.cost > least));
  };
  const candidate_lister lister(problem, limits, is_worth, [&](program candidate) {
    if (adapt) adapt(candidate.passes.front());
    shaper.shape(candidate, best.cost);
    if (candidate.cost < best.cost) best = std::move(candidate);
  });
  lister.list_factored();
  lister.list_padded(best.feasible());
  for (pass& p : best.setup) p.shape = shaper.shape_for(p.task).shape;
  return best;
}

/// For a length from 1 to max_fft_length().
inline program plan_fft(const transform& problem, const device_limits& limits) {
  program planned = estimate_fft(problem, limits);
  const std::string name = name_of(problem);
  const std::optional<recipe> wanted = limits.recipe_for && planned.feasible() ? limits.recipe_for(name) : std::nullopt;
  if (wanted) planned = following(*wanted, planned, limits);
  planned.name = name;
  return planned;
}

}  // namespace chirpvk::detail
