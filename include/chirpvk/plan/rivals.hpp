#pragma once

// The recipes that are worth measuring against a program's own.

#include "chirpvk/plan/planner.hpp"

namespace chirpvk::detail {

/// Keeps the cheapest so many.
class shortlist {
 public:
  explicit shortlist(std::size_t most) : most_(most) {}

  void offer(double cost, const recipe& choices) {
    if (!std::isfinite(cost) || (entries_.size() == most_ && cost >= entries_.back().first)) return;
    if (std::any_of(entries_.begin(), entries_.end(), [&](auto& known) { return known.second == choices; })) return;
    entries_.emplace_back(cost, choices);
    sort_by(entries_, [](const auto& known) { return known.first; });
    if (entries_.size() > most_) entries_.pop_back();
  }

  void offer(const shortlist& other) {
    for (const auto& [cost, choices] : other.entries_) offer(cost, choices);
  }

  /// The estimate is seldom off by half.
  [[nodiscard]] std::vector<recipe> recipes() const {
    std::vector<recipe> all;
    for (const auto& [cost, choices] : entries_) {
      if (cost < 1.5 * entries_.front().first) all.push_back(choices);
    }
    return all;
  }

 private:
  std::size_t most_;
  std::vector<std::pair<double, recipe>> entries_;
};

/// Other splits into passes, or other lengths to pad to.
inline std::vector<recipe> rival_programs(const program& planned, const device_limits& limits, std::size_t most) {
  shortlist best(most);
  program_shaper shaper(limits);
  for_each_alternative(planned, limits, planned.passes.size() + (planned.padded_length > 0 ? 2 : 1),
                       [&](program rival) {
                         shaper.shape(rival);
                         best.offer(rival.cost, choices_of(rival));
                       });
  return best.recipes();
}

/// Other shapes of one pass. Those of the same radices and exchange tend to be alike, so few of each take part.
inline std::vector<recipe> rival_shapes(const program& planned, std::size_t number, const device_limits& limits,
                                        std::size_t most) {
  const kernel_task& task = planned.passes[number].task;
  recipe changed = choices_of(planned);
  shortlist best(most);
  for (const std::vector<u32>& radices : radix_choices(task)) {
    std::array alike{shortlist(2), shortlist(2), shortlist(1)};
    for_each_shape(task, radices, limits, [&](const kernel_shape& shape, const std::vector<stage>& stages) {
      changed.passes[number] = choices_of(shape);
      alike.at(shape.slices > 1 ? 2 : shape.parts - 1).offer(kernel_cost(task, shape, stages, limits), changed);
    });
    for (const shortlist& some : alike) best.offer(some);
  }
  return best.recipes();
}

}  // namespace chirpvk::detail
