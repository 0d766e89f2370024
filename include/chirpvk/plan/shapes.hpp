#pragma once

// Lists the shapes that can carry out a task, and picks the cheapest.

#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "chirpvk/plan/cost.hpp"
#include "chirpvk/plan/kernel.hpp"

namespace chirpvk::detail {

inline constexpr u32 largest_radix = 32;
inline constexpr u32 largest_prime_radix = 43;  ///< Larger ones run out of registers.
inline constexpr u32 most_held_points = 48;

/// Only a prime is worth a butterfly of more than largest_radix complex points.
inline bool is_radix(u32 n) { return n <= largest_radix || (n <= largest_prime_radix && !is_smooth(n, largest_radix)); }

/// Every ordered way to write `length` as a product of `count` radices. The first may be any up to `first_largest`.
inline std::vector<std::vector<u32>> factorings(u32 length, u32 count, u32 first_largest) {
  if (count == 1)
    return length <= first_largest || is_radix(length) ? std::vector{1, std::vector{length}}
                                                       : std::vector<std::vector<u32>>{};
  std::vector<std::vector<u32>> all;
  for (const u32 radix : divisors(length, std::min(largest_prime_radix, length - 1))) {
    if (!is_radix(radix)) continue;
    for (std::vector<u32>& earlier : factorings(length / radix, count - 1, first_largest)) {
      earlier.push_back(radix);
      all.push_back(std::move(earlier));
    }
  }
  return all;
}

/// Radix lists with the fewest stages, and with one more where that is still few.
inline std::vector<std::vector<u32>> shortest_factorings(u32 length, u32 most, u32 first_largest) {
  std::vector<std::vector<u32>> choices;
  for (u32 count = 1; count <= most; ++count) {
    const bool enough = !choices.empty();
    if (enough && count == 4) break;
    for (std::vector<u32>& radices : factorings(length, count, first_largest)) choices.push_back(std::move(radices));
    if (enough) break;
  }
  return choices;
}

/// A block's stages take one axis after another. A last stage that holds whole rows cannot store them well, so one
/// that only moves points may follow.
inline std::vector<std::vector<u32>> block_radix_choices(const kernel_task& task) {
  std::vector<std::vector<u32>> choices(1);
  for (const u32 length : {task.block[0], task.block[1], task.length / task.block[0] / task.block[1]}) {
    if (length == 1) continue;
    const std::vector<std::vector<u32>> of_axis = shortest_factorings(length, length > 128 ? 3 : 2, largest_radix);
    for (const std::vector<u32>& earlier : std::exchange(choices, {})) {
      for (const std::vector<u32>& radices : of_axis) {
        if (earlier.size() + radices.size() > max_stages) continue;
        choices.push_back(earlier);
        for (const u32 radix : radices) choices.back().push_back(radix);
      }
    }
  }
  for (std::size_t i = 0, plain = choices.size(); i < plain && !task.out.columns; ++i) {
    std::vector<u32> moved = choices[i];
    moved.push_back(1);
    if (moved.size() <= max_stages) choices.push_back(std::move(moved));
  }
  return choices;
}

inline std::vector<std::vector<u32>> radix_choices(const kernel_task& task) {
  if (task.is_block()) return block_radix_choices(task);
  // A real butterfly takes half the registers, so it can be twice as large.
  const bool is_real = task.halves_first() || task.halves_last();
  std::vector<std::vector<u32>> choices = shortest_factorings(task.length, task.convolves ? max_stages / 2 : 4,
                                                              is_real ? 2 * largest_radix : largest_radix);
  for (std::size_t i = 0, plain = choices.size(); i < plain; ++i) {
    if (task.halves_last()) std::reverse(choices[i].begin(), choices[i].end());
    std::vector<u32> moved = choices[i];
    if (moved.size() == 1 || (moved.size() == 2 && task.length < 128)) {
      if (!task.in.columns) moved.insert(moved.begin(), 1);
      if (!task.out.columns && !task.convolves) moved.push_back(1);
      if (moved.size() > choices[i].size()) choices.push_back(moved);
    }
  }
  // Only an exchange can turn columns into rows. A single stage comes first.
  if (task.in.columns != task.out.columns && !choices.empty() && choices[0].size() == 1) choices.erase(choices.begin());
  return choices;
}

/// Calls `visit` with each way to pass the shape's tile through shared memory.
template <class Visit>
void for_each_exchange(const kernel_task& task, kernel_shape& shape, const std::vector<stage>& stages, u32 shared_bytes,
                       Visit& visit) {
  u32 points = 0;
  u32 sliceable = 0;
  for (std::size_t i = 1; i < stages.size(); ++i) {
    if (stages[i].restarts != 0) continue;
    points = std::max(points, shape.transforms * stages[i - 1].butterflies * stages[i - 1].kept);
    sliceable = std::gcd(sliceable, stages[i].given);
  }
  for (const u32 rounds : {1U, 2U, 4U, 6U, 8U}) {
    shape.parts = std::min(rounds, 2U);
    shape.slices = rounds / shape.parts;
    if (sliceable % shape.slices != 0 || (shape.slices > 1 && points * task.width() < 2048 * shape.slices)) continue;
    if (points / shape.slices * 33 / 32 * slot_bytes(task, shape) <= shared_bytes) visit(shape, stages);
  }
}

/// Transforms in a workgroup: every count while it is small, then ever coarser. Columns fill whole cache lines,
/// or take all of a few interleaved lines.
inline u32 next_tile(const kernel_task& task, u32 transforms) {
  const u32 interleaved = std::max(task.in.pitch, task.out.pitch);
  if (transforms == 1 && interleaved > 1 && interleaved < 8) return interleaved;
  if (task.in.columns || task.out.columns) return 2 * transforms;
  return transforms + std::max(std::bit_floor(transforms) / 4, 1U);
}

inline bool may_fit(const kernel_task& task, const device_limits& limits) {
  return task.length <= limits.threads * most_held_points;
}

template <class Visit>
void for_each_shape(const kernel_task& task, const std::vector<u32>& radices, const device_limits& limits,
                    Visit visit) {
  const double most_registers = task.width() > 1 || task.out.holds_texels ? 128 : 2 * most_held_points * task.width();
  u32 most_points =
      (task.in.columns || task.out.columns ? 16384 : 4096) * (task.halves_first() || task.halves_last() ? 4 : 1);
  if (task.load > 0) most_points = static_cast<u32>(std::min<double>(std::max(4 * task.load, 1024.0), most_points));
  for (kernel_shape shape{.radices = radices};
       shape.transforms <= std::clamp(std::min(most_points, 32768U) / task.length, 1U, 1024U);
       shape.transforms = next_tile(task, shape.transforms)) {
    if (end_scalars(task, shape) * scalar_bytes > free_shared_bytes(task, limits)) break;
    std::vector<stage> stages = stages_of(task, shape);
    // A workgroup is just large enough for some stage to take a whole number of rounds.
    u64 sizes = 0;  // A bit for each multiple of 32.
    for (const stage& s : stages) {
      for (u32 rounds = 1; rounds <= 4; ++rounds) {
        const u32 warps = ceil_div(shape.transforms * s.butterflies, 32 * rounds);
        if ((s.radix > 1 || task.length == 1) && 32 * warps <= limits.threads) sizes |= u64{1} << warps;
      }
    }
    for (; sizes != 0; sizes &= sizes - 1) {
      shape.threads = 32 * static_cast<u32>(std::countr_zero(sizes));
      for (stage& s : stages) s.rounds = ceil_div(shape.transforms * s.butterflies, shape.threads);
      if (held_registers(task, stages) <= most_registers) {
        for_each_exchange(task, shape, stages, free_shared_bytes(task, limits), visit);
      }
    }
  }
}

struct costed_shape {
  kernel_shape shape{};
  double cost = std::numeric_limits<double>::infinity();  ///< Stays infinite if no workgroup can do the task.
};

/// Only shapes that cost less than `enough` count.
inline costed_shape best_shape(const kernel_task& task, const device_limits& limits, double enough = INFINITY) {
  costed_shape best;
  if (!may_fit(task, limits)) return best;
  for (const std::vector<u32>& radices : radix_choices(task)) {
    if (!limits.is_software && least_cost(task, radices) >= enough) continue;
    for_each_shape(task, radices, limits, [&](const kernel_shape& shape, const std::vector<stage>& stages) {
      if (const double cost = kernel_cost(task, shape, stages, limits, enough); cost < enough)
        best = {shape, enough = cost};
    });
  }
  return best;
}

}  // namespace chirpvk::detail
