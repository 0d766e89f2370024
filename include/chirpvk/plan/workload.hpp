#pragma once

// Counts what one workgroup of a kernel does. The cost model turns the counts into time.

#include <numeric>
#include <vector>

#include "chirpvk/plan/kernel.hpp"

namespace chirpvk::detail {

/// Floating-point instructions of one butterfly, as shaders/core/butterfly.glsl computes it.
inline double butterfly_instructions(const stage& s) {
  const bool twiddled = is_twiddled(s);
  const double p = s.first_odd;
  const double q = s.second_odd;
  const double twos = s.twos;
  double each =
      (p - 1) * (p + (twiddled ? 7 : 4)) / p + (q - 1) * (q + 4 + (twiddled ? 7 : 3) * (p - 1) / p) / q + 3 * twos;
  if (twiddled)
    each += s.twos == 0 ? 0 : p > 1 ? 1.5 : s.twos > 2 ? 1.2 : 0;
  else
    each -= p > 1 ? twos / p : std::min(twos, 3.0);
  if (s.is_real != 0) return s.radix * each * 0.45;
  return s.radix * std::max(each - 3.0 * (2 * s.radix - s.given - s.kept) / s.radix, 0.0);
}

/// The memory traffic of one end.
struct traffic {
  double bytes = 0;
  double run_bytes = 0;    ///< What neighbouring invocations touch in one piece.
  bool ragged = false;     ///< Runs start or end inside a 32-byte sector,
  bool straddles = false;  ///< or at least touch more cache lines than they need.
};

/// Instructions count once for each invocation, the spare ones too.
struct workload {
  double arithmetic = 0;
  double butterflies = 0;
  double last_butterflies = 0;
  double later_rounds = 0;  ///< Of the stages after the first, for one invocation.
  double table_loads = 0;
  double long_twiddles = 0;
  double exchanged = 0;  ///< Points written or read.
  double end_points = 0;
  double exchanges = 0;
  double shared_bytes = 0;
  double held_registers = 0;
  traffic in{};
  traffic out{};
};

inline u32 column_pitch(const kernel_task& task, const kernel_end& end) {
  return end.pitch > 0 ? end.pitch : task.columns;
}

inline traffic traffic_of(const kernel_task& task, const kernel_shape& shape, const kernel_end& end, const stage& s) {
  const u32 element =
      end.element_bytes > 0 ? end.element_bytes : std::max(task.real_bytes, scalar_bytes) * (end.reals ? 1 : 2);
  const bool folded = end.half_spectrum && !end.chirps && (task.halves_first() || task.halves_last());
  const u32 points = end.points > 0 ? end.points : folded ? task.length / 2 + 1 : task.length;
  u32 run = s.radix == 1 ? 32 : s.butterflies;
  if (folded && s.radix > 1) run = std::min(run, fold_radix(task, shape.radices, s) / 2 + 1);
  if (s.lane_step > 1) run = s.butterflies / s.lane_step;
  if (end.columns) run = shape.transforms;
  // Where a tile holds all of a few interleaved lines, the next butterflies continue its runs.
  const bool is_interleaved = end.columns && end.pitch > 0 && end.pitch <= shape.transforms;
  if (is_interleaved) run = end.pitch * std::max(32 / shape.transforms, 1U);
  const u32 pitch = is_interleaved ? 0 : end.columns ? column_pitch(task, end) : s.radix == 1 ? 0 : points;
  const bool ragged = (end.chirps && end.pitch == 0) || (end.columns && end.half_spectrum && end.pitch == 0) ||
                      (folded && s.radix > 1 && !end.columns) || std::gcd(run, pitch) * element % 32 != 0;
  const u32 run_bytes = std::min(run, end.columns ? 64U : 32U) * element;
  const bool straddles = end.columns && pitch > run && std::gcd(pitch * element, 128U) < std::min(run_bytes, 128U);
  // Part of a long chirp has left the cache before the next item needs it.
  const bool misses_chirp = end.chirps && task.width() * task.length * task.columns > 1 << 18;
  return {(misses_chirp ? 1.14 : 1) * shape.transforms * points * element, 1.0 * run_bytes, ragged, straddles};
}

inline workload workload_of(const kernel_task& task, const kernel_shape& shape, const std::vector<stage>& stages) {
  workload w{.in = traffic_of(task, shape, task.in, stages.front()),
             .out = traffic_of(task, shape, task.out, stages.back())};
  const auto lanes = [&](const stage& s) { return static_cast<double>(s.rounds * shape.threads); };
  w.held_registers = held_registers(task, stages);
  u32 slots = 0;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const stage& s = stages[i];
    w.arithmetic += lanes(s) * butterfly_instructions(s) * task.width();
    w.butterflies += lanes(s);
    if (i > 0) w.later_rounds += s.rounds;
    if (s.shift_step > 0) {
      const u32 products = s.first_odd / 2 + s.second_odd / 2;
      w.arithmetic += lanes(s) * 4 * products * task.width();
      w.long_twiddles += lanes(s) * (twiddle_rows(s) - products) * std::max(task.width() * task.width(), 1.0);
    } else if (is_twiddled(s)) {
      w.table_loads += lanes(s) * twiddle_rows(s);
    }
    if (s.restarts != 0) {
      w.table_loads += lanes(s) * s.radix;
    } else if (i > 0) {
      w.exchanged += lanes(stages[i - 1]) * stages[i - 1].kept + lanes(s) * s.given;
      w.exchanges += 1;
      slots = std::max(slots, shape.transforms * stages[i - 1].butterflies * stages[i - 1].kept / shape.slices);
    }
  }
  const double loaded = lanes(stages.front()) * stages.front().given;
  w.last_butterflies = lanes(stages.back());
  w.end_points = loaded + w.last_butterflies * stages.back().kept;
  if (task.in.twists) w.table_loads += loaded;
  if (task.out.twists && !task.in.chirps) w.table_loads += w.end_points - loaded;
  // Columns that fill the banks need no padding.
  const bool is_padded = !task.in.columns || !task.out.columns || shape.transforms * slot_bytes(task, shape) < 128;
  w.shared_bytes = std::max((is_padded ? 1.04 : 1) * slots * slot_bytes(task, shape),
                            1.0 * end_scalars(task, shape) * scalar_bytes) +
                   task.reserved_scalars * scalar_bytes;
  // An end in shared memory reads each sample once, or writes next to nothing.
  if (task.in.shared_each > 0) w.in = {1.0 * end_scalars({.in = task.in}, shape) * scalar_bytes, 128};
  if (task.out.shared_each > 0) w.out = {w.out.bytes / 8, 1.0 * std::min(shape.transforms, 32U) * scalar_bytes, true};
  return w;
}

}  // namespace chirpvk::detail
