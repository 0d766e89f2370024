#pragma once

// Estimates a kernel's time from its workload. The form of the model holds on any GPU: memory, instruction issue and
// latency overlap, and registers and shared memory decide how many workgroups hide the latency. The weights were
// fitted to timings of some thousand kernels on an NVIDIA H200. Times are in cycles of one multiprocessor.

#include <cmath>

#include "chirpvk/plan/workload.hpp"

namespace chirpvk::detail {

/// The registers that a compiler typically takes.
inline double typical_registers(const kernel_task& task, const kernel_shape& shape, const workload& w) {
  // The branches of a sliced exchange keep it from fetching twiddles and tables reach ahead.
  const double sliced = shape.slices == 1 ? 0 : (task.convolves ? 1 : 0) + (task.shifted ? 0.25 : 0);
  return 12.0 + w.held_registers * (1.4 + (task.convolves ? 0.83 : 0)) +
         0.78 * (w.long_twiddles + w.butterflies) / shape.threads + w.held_registers * sliced * -0.66;
}

inline double resident_workgroups(const kernel_shape& shape, const workload& w, double registers,
                                  const device_limits& limits) {
  const double warps = std::min(4 * std::floor(512 / std::min(registers, 255.0)), 64.0);
  const double by_memory = (limits.resident_shared_bytes + 4096) / (w.shared_bytes + 1024);
  return std::clamp(std::floor(std::min(warps * 32 / shape.threads, by_memory)), 1.0, 32.0);
}

inline double issue_cycles(const kernel_task& task, const kernel_shape& shape, const workload& w) {
  double instructions = w.arithmetic + 19.0 * w.butterflies + 13.0 * w.table_loads + 8.6 * w.long_twiddles +
                        0.25 * w.exchanged * task.width() * (shape.parts + 1.9 * (shape.slices - 1));
  if (task.in.shared_each > 0) instructions += 330.0 * shape.threads;
  if (task.out.shared_each > 0) instructions += 31.0 * shape.transforms * task.length;
  const double register_cap = 512.0 / ceil_div(shape.threads, 128U);
  const double spills = std::max((w.held_registers + 32) / register_cap - 1, 0.0);
  return 1.2 * instructions / 128 * (1 + 2.3 * spills);
}

/// Short runs waste part of each cache line, and writing part of a sector is dearer still. Columns that span many
/// megabytes also miss the address cache.
inline double memory_cycles(const kernel_task& task, const workload& w) {
  const auto reach = [&](const kernel_end& end) {
    const double span = task.width() * task.length * column_pitch(task, end);
    const double doublings = std::max(std::log2(span + 1) - 19, 0.0);
    return 1 + 0.3 * doublings + (task.columns == 0 ? 0.025 * doublings * doublings : 0);
  };
  // Whole columns are mostly written where they were just read, so the rest of a sector is in the cache.
  const double ragged = task.columns == 0 && task.out.pitch > 0 ? 1.6 : 4.3;
  const double reading = w.in.bytes * (1 + (task.in.columns ? reach(task.in) * 8.9 : 1.5) / w.in.run_bytes);
  const double writing = w.out.bytes * (1 + (task.out.columns ? reach(task.out) * 12.0 : 5.5) *
                                                (w.out.ragged ? ragged : 1) / w.out.run_bytes);
  // Rows in runs of under half a line cannot reach the memory's full rate.
  const auto is_choppy = [](const kernel_end& end, const traffic& t) {
    return !end.columns && end.shared_each == 0 && t.run_bytes < 64;
  };
  return (is_choppy(task.in, w.in) || is_choppy(task.out, w.out) ? 1.05 : 1) * 0.96 * (reading + writing) /
         (2 * point_bytes);
}

/// No shape with these radices costs less: it is their instructions alone, with no spare invocation.
inline double least_cost(const kernel_task& task, const std::vector<u32>& radices) {
  const kernel_shape ideal{.radices = radices, .threads = 1};
  workload w = workload_of(task, ideal, stages_of(task, ideal));
  w.held_registers = 0;
  return task.in.shared_each > 0 ? 0 : issue_cycles(task, ideal, w) / task.length;
}

/// The time for the kernel's points, as a multiple of the time to copy as many complex floats. Where that is
/// sure to be at least `enough`, the result may be `enough`.
inline double kernel_cost(const kernel_task& task, const kernel_shape& shape, const std::vector<stage>& stages,
                          const device_limits& limits, double enough = INFINITY) {
  const workload w = workload_of(task, shape, stages);
  const double filled =
      task.columns > 0 && !task.spans_items ? 1.0 * task.columns / round_up(task.columns, shape.transforms) : 1.0;
  const double points = filled * shape.transforms * task.length;
  // A software driver's time to compile grows steeply with an invocation's memory accesses, up to minutes.
  if (limits.is_software) {
    const double accesses = w.exchanged + w.end_points;
    return 1 + 0.05 * accesses / points + std::pow(accesses / shape.threads / 40, 2);
  }

  const double issue = issue_cycles(task, shape, w);
  const double memory = filled * memory_cycles(task, w);
  const double bound = enough * points;
  if (bound * bound * bound <= memory * memory * memory + issue * issue * issue) return enough;
  const double alone = 680.0 + 0.24 * memory + issue * (0.44 + 180.0 / shape.threads + 0.99 * shape.threads / 1024) +
                       14.0 * w.exchanges * shape.parts * shape.slices;
  // The register count is a guess, and one register too many can halve the occupancy, so several guesses are averaged.
  double cycles = 0;
  for (const double luck : {0.9, 1.05, 1.2}) {
    const double resident = resident_workgroups(shape, w, luck * typical_registers(task, shape, w), limits);
    const double latency = alone / resident;
    // A half spectrum's lines are read in two goes, through the cache that shared memory leaves.
    const double evictions = task.halves_last() ? 0.03 * resident * w.shared_bytes / limits.resident_shared_bytes : 0;
    cycles +=
        std::cbrt(memory * memory * memory + issue * issue * issue + latency * latency * latency) * (1 + evictions) / 3;
  }
  // A workgroup takes some time to launch, however small. Between equals, the smaller kernel compiles sooner.
  return std::max(cycles, 280.0) / points * (1 + 0.0005 * w.held_registers);
}

}  // namespace chirpvk::detail
