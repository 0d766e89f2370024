#pragma once

// Chooses how to filter an image. The choice cannot depend on the image's size, which only a call gives.

#include "chirpvk/plan/image/passes.hpp"

namespace chirpvk::detail {

inline constexpr u32 most_filter_taps = 65535;  ///< On an axis, and in all for one pass.
/// A copy of one float takes about as long as so many instructions.
inline constexpr double float_copy_cost = 65;

/// The passes of the `kernels`, with scratch in between if there are two.
inline filter_program filter_by(filter_algorithm algorithm, const filter_problem& problem,
                                const std::vector<filter_kernel>& kernels, const device_limits& limits) {
  filter_program made{.algorithm = algorithm, .cost = 0, .linear_light = problem.linear_light};
  for (const filter_kernel& kernel : kernels) {
    filter_pass& p = made.passes.emplace_back(
        filter_pass_for(problem, kernel, filter_shape_for(kernel, problem.constants.channels, limits)));
    append_weights(made.weights, p, kernel);
    made.cost += p.cost;
  }
  if (kernels.size() == 2) {
    made.passes[0].constants.writes_scratch = made.passes[1].constants.reads_scratch = 1;
    made.cost += float_copy_cost * problem.constants.channels;
  }
  return made;
}

inline filter_program filter_in_one_pass(const filter_problem& problem, const device_limits& limits) {
  if (u64{problem.kernel.width} * problem.kernel.height > most_filter_taps) return {};
  return filter_by(filter_algorithm::one_pass, problem, {problem.kernel}, limits);
}

inline filter_program filter_in_two_passes(const filter_problem& problem, const device_limits& limits) {
  const filter_kernel& whole = problem.kernel;
  if (!whole.is_separable() || whole.rows.size() > 1) return {};
  filter_kernel down = separable({1}, whole.columns[0]);
  filter_kernel along = separable(whole.rows[0], {1});
  down.anchor_y = whole.anchor_y;
  along.anchor_x = whole.anchor_x;
  filter_program made = filter_by(filter_algorithm::two_passes, problem, {down, along}, limits);
  made.passes[1].arguments.border_gain = static_cast<float>(sum_of(whole.columns[0]));
  return made;
}

/// One axis of the FFT's tiles.
struct tile_axis {
  u32 side;
  u32 outputs;

  /// `size` is the kernel's. Outputs come in whole sectors of memory.
  tile_axis(u32 length, u32 size) : side(length), outputs(side >= size + 7 ? (side - size + 1) / 8 * 8 : 0) {}

  /// Points for each output, where the last tile of a typical image hangs half over its edge.
  [[nodiscard]] double waste() const { return side * (1 + outputs / 4000.0) / std::max(outputs, 1U); }
};

/// All of a tile's planes must fit a binding.
inline tile_axis best_tile_axis(u32 size, const device_limits& limits) {
  tile_axis best(32, size);
  for (u32 side = 64; u64{side} * side * 4 * scalar_bytes <= std::min(limits.binding_bytes, limits.scratch_bytes);
       side *= 2) {
    if (const tile_axis next(side, size); best.outputs == 0 || next.waste() < best.waste()) best = next;
  }
  return best;
}

inline filter_program filter_by_fft(const filter_problem& problem, const device_limits& limits) {
  const filter_kernel& kernel = problem.kernel;
  const tile_axis x = best_tile_axis(kernel.width, limits);
  const tile_axis y = best_tile_axis(kernel.height, limits);
  if (kernel.rows.size() > 1 || x.outputs == 0 || y.outputs == 0) return {};
  filter_kernel cut = separable({1}, {1});
  cut.anchor_x = kernel.anchor_x;
  cut.anchor_y = kernel.anchor_y;
  filter_program made = filter_by(filter_algorithm::fft, problem, {cut, separable({1}, {1})}, limits);
  made.tiles = whole_convolution({.signal = {x.side, y.side, 1},
                                  .kernel = {kernel.width, kernel.height, 1},
                                  .output = {x.outputs, y.outputs, 1},
                                  .origin = {kernel.width - 1, kernel.height - 1, 0},
                                  .correlates = true},
                                 limits);
  made.cost += 2 * float_copy_cost * problem.constants.channels * made.tiles.cost / x.side / y.side;
  made.cost *= x.waste() * y.waste();
  return made;
}

inline filter_program plan_filter(const filter_problem& problem, filter_algorithm wanted, const device_limits& limits) {
  using enum filter_algorithm;
  filter_program best;
  for (const auto& [algorithm, make] :
       {std::pair{one_pass, &filter_in_one_pass}, {two_passes, &filter_in_two_passes}, {fft, &filter_by_fft}}) {
    if (wanted != automatic && wanted != algorithm) continue;
    if (filter_program made = make(problem, limits); made.cost < best.cost) best = std::move(made);
  }
  return best;
}

}  // namespace chirpvk::detail
