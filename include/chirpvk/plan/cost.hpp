#pragma once

// Estimates a kernel's time from its workload. The form of the model holds on any GPU: memory, instruction issue and
// latency overlap, and registers and shared memory decide how many workgroups hide the latency. The weights were
// fitted to timings of some thousand kernels on NVIDIA's H200. Times are in cycles of one multiprocessor.

#include <cmath>

#include "chirpvk/plan/workload.hpp"

namespace chirpvk::detail {

/// Of a dispatch and the barrier after it.
inline constexpr double launch_cycles = 4400;

/// The registers that a compiler typically needs.
inline double typical_registers(const kernel_task& task, const kernel_shape& shape, const workload& w) {
  const double least = 12.3 + 1.11 * w.held_registers + 1.77 * w.later_rounds;
  // The branches of a sliced exchange keep it from fetching or computing far ahead.
  if (shape.slices > 1) return least;
  const double ahead = task.convolves ? 1.03 : task.in.is_hook || task.out.is_hook ? 0.44 : 0.244;
  return least + ahead * w.held_registers + 0.591 * w.long_twiddles / shape.threads;
}

inline double resident_workgroups(const kernel_shape& shape, const workload& w, double registers,
                                  const device_limits& limits) {
  const double warps = 4 * std::floor(512 / std::clamp(8 * std::ceil(registers / 8), 32.0, 256.0));
  const double by_memory = limits.resident_shared_bytes / std::max(w.shared_bytes, 1.0);
  return std::clamp(std::floor(std::min(warps * 32 / shape.threads, by_memory)), 1.0, 32.0);
}

inline double issue_cycles(const kernel_task& task, const kernel_shape& shape, const workload& w) {
  // Only a convolution is short enough of instructions to gain from exchanging whole points.
  const double each_exchanged = (task.convolves ? 1.86 * shape.parts : 0) + 0.781 * (shape.slices - 1);
  double instructions = w.arithmetic + 28.4 * w.butterflies + 6.91 * w.table_loads + 9.92 * w.long_twiddles +
                        each_exchanged * w.exchanged * task.width() + 1.06 * w.end_points;
  if (task.out.half_spectrum) instructions += 108 * w.last_butterflies;
  // The blocks of a signal test each point against its ends.
  if (task.convolves && !task.out.chirps && task.out.points > 0) instructions += 3.16 * w.end_points;
  if (task.out.shared_each > 0) instructions += (58.2 + 20.5 * shape.transforms) * task.length;
  const double register_cap = 512.0 / ceil_div(shape.threads, 128U);
  const double spills = std::max((w.held_registers + 32) / register_cap - 1, 0.0);
  return instructions / 128 * (1 + spills * (0.399 + 5 * spills));
}

/// Short runs waste part of each cache line, and writing part of a sector is dearer still. Columns that span many
/// megabytes also miss the address cache.
inline double memory_cycles(const kernel_task& task, const workload& w) {
  const auto reach = [&](const kernel_end& end) {
    return 1 + 0.16 * std::max(std::log2(task.width() * task.length * column_pitch(task, end) + 1) - 19, 0.0);
  };
  // Whole columns are mostly written where they were just read, so the rest of a sector is in the cache.
  double ragged = task.columns == 0 && task.out.pitch > 0 ? 2.17 : 6.22;
  // Runs of bins meet their mirror images, which come much later. After one exchange they even alternate with them.
  if (task.out.half_spectrum && !task.out.columns && task.out.shared_each == 0) ragged = w.exchanges > 1 ? 11 : 15.6;
  const auto misfit = [](const traffic& runs, double if_ragged, double if_straddling) {
    return runs.ragged ? if_ragged : runs.straddles ? if_straddling : 1;
  };
  const double read_gap = task.in.columns ? reach(task.in) * 11 * misfit(w.in, 1.3, 1.37) : 1.43;
  const double write_gap = (task.out.columns ? reach(task.out) * 10.1 : 3.96) * misfit(w.out, ragged, 1.91);
  return (w.in.bytes * (0.895 + read_gap / w.in.run_bytes) + w.out.bytes * (0.937 + write_gap / w.out.run_bytes)) /
         (2 * point_bytes);
}

/// No shape with these radices costs less: it is their instructions alone, with no spare invocation.
inline double least_cost(const kernel_task& task, const std::vector<u32>& radices) {
  const kernel_shape ideal{.radices = radices, .threads = 1};
  workload w = workload_of(task, ideal, stages_of(task, ideal));
  w.held_registers = 0;
  return issue_cycles(task, ideal, w) / task.length;
}

/// The time for two things that overlap, but never perfectly.
inline double overlapped(double a, double b) { return std::sqrt(std::sqrt(a * a * a * a + b * b * b * b)); }

/// A workgroup's share of a multiprocessor's time, when so many take turns on it.
inline double steady_cycles(double memory, double issue, double resident, u32 threads) {
  const double warps = resident * threads / 32;
  // Each of four schedulers has its own warps, and the busiest sets the pace.
  const double stalled = issue * (1 + 0.728 * (4 * std::ceil(warps / 4) / warps - 1)) * (1 + 0.747 / resident);
  const double in_turn = (resident > 1 ? 0.257 / resident : 0.283) + 1.32 / warps;
  return overlapped(memory, stalled) + in_turn * std::min(memory, stalled);
}

/// The time for the kernel's points, as a multiple of the time to copy as many complex floats in a large batch. Where
/// that is sure to be at least `enough`, the result may be `enough`.
inline double kernel_cost(const kernel_task& task, const kernel_shape& shape, const std::vector<stage>& stages,
                          const device_limits& limits, double enough = INFINITY) {
  const workload w = workload_of(task, shape, stages);
  const double filled =
      task.columns > 0 && !task.spans_items ? 1.0 * task.columns / round_up(task.columns, shape.transforms) : 1.0;
  const double points = filled * shape.transforms * task.length;
  // A software driver's time to compile grows steeply with an invocation's memory accesses, up to minutes.
  // Its blocks are small, and always worth the pass that they save.
  if (limits.is_software) {
    const double accesses = w.exchanged + w.end_points;
    const double cost = 1 + 0.05 * accesses / points + std::pow(accesses / shape.threads / 40, 2);
    return task.is_block() ? cost / 10 : cost;
  }

  const double issue = issue_cycles(task, shape, w);
  const double memory = filled * memory_cycles(task, w);
  const double load = task.load > 0 ? task.load : 1 << 18;
  // Nothing hides the first workgroup's latency.
  const double first =
      launch_cycles + (1.1 * w.arithmetic + 0.84 * issue * round_up(shape.threads, 128U)) / shape.threads +
      (0.2 + 0.28 * std::min(load / points, 1.0)) * memory + 190 * w.exchanges * shape.parts * shape.slices;
  const double later = (task.load > 0 ? std::ceil(load / points) : load / points) - 1;
  if (first + later * overlapped(memory, issue) >= enough * load) return enough;
  // The register count is a guess, and one register too many can halve the occupancy, so several guesses are averaged.
  const double doubt = shape.slices > 1 ? 0.083 : 0.145;
  const double registers = typical_registers(task, shape, w);
  double each = 0;
  for (const double luck : {1 - doubt, 1.0, 1 + doubt}) {
    const double resident = resident_workgroups(shape, w, luck * registers, limits);
    each += steady_cycles(memory, issue, resident, shape.threads) / 3;
  }
  // A workgroup takes some time to start, however small.
  return (first + later * std::max(each, 205.0)) / load;
}

}  // namespace chirpvk::detail
