#pragma once

// A plan does not know its batch. The large workgroups that suit a large one would leave most of a GPU idle on a small
// one, so a plan can have a second program for those.

#include "chirpvk/plan/array_planner.hpp"

namespace chirpvk::detail {

/// What an item costs in a batch of so many.
inline double cost_in_batch(const array_program& planned, u64 items, const device_limits& limits) {
  double cost = 0;
  for (const array_step& step : planned.steps) {
    for (const pass& p : step.planned.passes) {
      const double points = step.lines_in_item() * p.points();
      kernel_task task = p.task;
      task.load = static_cast<double>(items) * points / limits.multiprocessors;
      cost += points * kernel_cost(task, p.shape, stages_of(task, p.shape), limits);
    }
  }
  return cost;
}

struct small_batch_program {
  array_program planned{};
  u64 most_items = 0;  ///< 0 if it would not be worth its pipelines.
};

inline small_batch_program plan_small_batches(array_problem problem, const array_program& usual,
                                              const device_limits& limits) {
  const u64 points = std::max(problem.input.elements(), problem.output.elements());
  const auto items_for = [&](u64 load) { return load * limits.multiprocessors / points; };
  // Two of the largest workgroups keep a multiprocessor busy.
  const u64 most_items = items_for(32768);
  if (most_items == 0) return {};
  u64 items = std::max<u64>(items_for(256), 1);
  problem.few_items = static_cast<double>(items) / limits.multiprocessors;
  small_batch_program made{plan_array(problem, limits)};
  constexpr double worthwhile = 0.88;
  if (made.planned.cost >= worthwhile * cost_in_batch(usual, items, limits)) return {};
  do {
    made.most_items = items;
    items += items / 4 + 1;
  } while (items <= most_items && cost_in_batch(made.planned, items, limits) < cost_in_batch(usual, items, limits));
  return made;
}

}  // namespace chirpvk::detail
