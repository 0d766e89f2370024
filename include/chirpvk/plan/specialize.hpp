#pragma once

// Turns a pass into what its shader reads: specialization constants, push constants and twiddles.

#include <map>
#include <vector>

#include "chirpvk/plan/arguments.hpp"
#include "chirpvk/plan/exchange.hpp"
#include "chirpvk/plan/tables.hpp"

namespace chirpvk::detail {

#define CHIRPVK_CONSTANT(id, name) u32 name = 0;
struct kernel_constants {
#include "chirpvk/plan/shared/kernel_constants.inc"
};
#undef CHIRPVK_CONSTANT

struct specialized_pass {
  std::vector<u32> constants;  ///< Indexed by constant ID.
  pass_arguments arguments;    ///< Those that do not depend on the call.
};

/// Lists each radix's first half turn of roots among the constants, and tells the stages where.
inline void add_roots(std::vector<u32>& constants, std::vector<stage>& stages) {
  std::map<u32, u32> starts;
  u32 count = 0;
  for (stage& s : stages) {
    const auto [start, is_new] = starts.try_emplace(s.radix, count);
    s.roots = start->second;
    for (u32 k = 1; is_new && 2 * k < s.radix; ++k, ++count) {
      const std::complex<float> root(unit_root(k, s.radix));
      constants.at(first_root_id + 2 * count) = std::bit_cast<u32>(root.real());
      constants.at(first_root_id + 2 * count + 1) = std::bit_cast<u32>(root.imag());
    }
  }
}

inline void write_constants(std::vector<u32>& constants, const kernel_constants& kernel, std::vector<stage> stages) {
#define CHIRPVK_CONSTANT(id, name) constants[id] = kernel.name;
#include "chirpvk/plan/shared/kernel_constants.inc"
#undef CHIRPVK_CONSTANT
  // Unused stages still declare arrays and divide, so they get the constants of a one-point transform.
  stages.resize(max_stages, stages_of({}, {.radices = {1}}).front());
  for (u32 i = 0; i < max_stages; ++i) {
#define CHIRPVK_CONSTANT(id, name) constants[first_stage_id + i * ids_per_stage + (id)] = stages[i].name;
#include "chirpvk/plan/shared/stage_constants.inc"
#undef CHIRPVK_CONSTANT
  }
}

inline kernel_constants constants_of(const pass& p, const std::vector<stage>& stages, u32 exchange_slots) {
  const kernel_task& task = p.task;
  return {.stage_count = static_cast<u32>(stages.size()),
          .kernel_length = task.length,
          .tile_transforms = p.shape.transforms,
          .held_points = held_points(stages),
          .exchange_parts = p.shape.parts,
          .exchange_slices = p.shape.slices,
          .shared_scalars = std::max(exchange_slots * slot_bytes(p.shape) / scalar_bytes, end_scalars(task, p.shape)),
          .is_split = flag(task.columns > 0),
          .loads_columns = flag(task.in.columns),
          .stores_columns = flag(task.out.columns),
          .loads_reals = flag(task.in.reals),
          .stores_reals = flag(task.out.reals),
          .signs_input = flag(p.from == place::input && !task.in.reals),
          .scales_output = flag(p.to == place::output),
          .pads_input = flag(task.in.points > 0),
          .crops_output = flag(task.out.points > 0),
          .chirps_input = flag(task.in.chirps),
          .chirps_output = flag(task.out.chirps),
          .unfolds_input = flag(task.in.half_spectrum),
          .folds_output = flag(task.out.half_spectrum),
          .fold_radix = p.fold_radix > 0 ? p.fold_radix : fold_radix(task, p.shape.radices)};
}

inline pass_arguments arguments_of(const program& whole, const pass& p, u32 twiddles) {
  return {.source_column_stride = p.source.column,
          .source_row_stride = p.source.row,
          .source_point_stride = p.source.point,
          .sink_column_stride = p.sink.column,
          .sink_row_stride = p.sink.row,
          .sink_point_stride = p.sink.point,
          .shift_column_stride = p.shift.column,
          .shift_row_stride = p.shift.row,
          .shift_count = p.shift.point,
          .shift_angle = static_cast<float>(std::numbers::pi / 2 / p.shift.point / p.task.length),
          .twiddles = twiddles,
          .spectrum = spectrum_start(whole),
          .item_length = whole.problem.length,
          .input_length = p.input_length,
          .output_length = p.output_length};
}

/// Appends the pass's twiddles to `tables`.
inline specialized_pass specialize(const program& whole, const pass& p, const device_limits& limits, table& tables) {
  std::vector<stage> stages = stages_of(p.task, p.shape);
  tables.resize(round_up<std::size_t>(tables.size(), 16));
  const auto twiddles = static_cast<u32>(tables.size());
  const u32 fold = p.task.halves_first() ? fold_radix(p.task, p.shape.radices) : 1;
  u32 slots = 1;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stage& s = stages[i];
    s.table = static_cast<u32>(tables.size()) - twiddles;
    if (s.done > 1 && s.shift_step == 0) append_stage_twiddles(tables, s, fold);
    if (i > 0 && s.restarts == 0) {
      slots = std::max(
          slots, lay_out_exchange(stages[i - 1], s, p.shape, free_shared_bytes(p.task, limits) / slot_bytes(p.shape)));
    }
  }
  std::vector<u32> constants(first_end_id);
  constants[0] = p.shape.threads;
  add_roots(constants, stages);
  write_constants(constants, constants_of(p, stages, slots), stages);
  return {std::move(constants), arguments_of(whole, p, twiddles)};
}

}  // namespace chirpvk::detail
