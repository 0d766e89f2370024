#pragma once

// Turns a pass into what its shader reads: specialization constants, push constants and twiddles.

#include <vector>

#include "chirpvk/plan/arguments.hpp"
#include "chirpvk/plan/ends.hpp"
#include "chirpvk/plan/exchange.hpp"
#include "chirpvk/plan/tables.hpp"

namespace chirpvk::detail {

#define CHIRPVK_CONSTANT(id, name) u32 name = 0;
struct kernel_constants {
#include "chirpvk/plan/shared/kernel_constants.inc"
};

struct line_constants {
#include "chirpvk/plan/shared/line_constants.inc"
};
#undef CHIRPVK_CONSTANT

struct specialized_pass {
  std::vector<u32> constants;  ///< Indexed by constant ID.
  std::vector<double> reals;   ///< The constants from first_real_id on.
  pass_arguments arguments;    ///< Those that do not depend on the call.
};

/// Appends each radix's first half turn of roots, and tells the stages where.
inline void append_roots(std::vector<double>& reals, std::vector<stage>& stages) {
  u32 count = 0;
  for (stage& s : stages) {
    const stage& first =
        *std::find_if(stages.begin(), stages.end(), [&](auto& other) { return other.radix == s.radix; });
    s.roots = &first == &s ? count : first.roots;
    for (u32 k = 1; &first == &s && 2 * k < s.radix; ++k, ++count) {
      const std::complex<double> root(unit_root<long double>(k, s.radix));
      for (const double part : {root.real(), root.imag()}) reals.push_back(part);
    }
  }
}

inline void write_constants(std::vector<u32>& constants, const kernel_constants& kernel, std::vector<stage> stages) {
#define CHIRPVK_CONSTANT(id, name) constants[id] = kernel.name;
#include "chirpvk/plan/shared/kernel_constants.inc"
#undef CHIRPVK_CONSTANT
  const stage last = stages.back();
  // Unused stages still declare arrays and divide, so they get the constants of a one-point transform.
  const stage unused = stages_of({}, {.radices = {1}}).front();
  while (stages.size() < max_stages) stages.push_back(unused);
  stages.push_back(last);
  for (u32 i = 0; i < stages.size(); ++i) {
#define CHIRPVK_CONSTANT(id, name) constants[first_stage_id + i * ids_per_stage + (id)] = stages[i].name;
#include "chirpvk/plan/shared/stage_constants.inc"
#undef CHIRPVK_CONSTANT
  }
}

inline kernel_constants constants_of(const transform& problem, const pass& p, const std::vector<stage>& stages,
                                     u32 exchange_slots) {
  const kernel_task& task = p.task;
  return {.stage_count = static_cast<u32>(stages.size()),
          .kernel_length = task.length,
          .tile_transforms = p.shape.transforms,
          .held_points = held_points(stages),
          .exchange_parts = p.shape.parts,
          .exchange_slices = p.shape.slices,
          .shared_scalars = std::max(exchange_slots * 2 / p.shape.parts, end_scalars(task, p.shape)),
          .loads_reals = flag(task.in.reals),
          .pads_input = flag(task.in.points > 0),
          .crops_output = flag(task.out.points > 0),
          .twists_input = flag(task.in.twists),
          .twists_output = flag(task.out.twists),
          .chirps_input = flag(task.in.chirps),
          .chirps_output = flag(task.out.chirps),
          .unfolds_input = flag(task.in.half_spectrum),
          .folds_output = flag(task.out.half_spectrum),
          .fold_radix = p.fold_radix > 0 ? p.fold_radix : fold_radix(task, p.shape.radices, stages.back()),
          .split_columns = task.columns,
          .spans_items = flag(task.columns == 0 || task.spans_items),
          .source_column_stride = p.source.column,
          .source_row_stride = p.source.row,
          .source_point_stride = p.source.point,
          .sink_column_stride = p.sink.column,
          .sink_row_stride = p.sink.row,
          .sink_point_stride = p.sink.point,
          .shift_column_stride = p.shift.column,
          .shift_row_stride = p.shift.row,
          .shift_count = p.shift.point,

          .block_first = task.block[0],
          .block_middle = task.block[1],
          .source_cross_stride = problem.source.cross.stride,
          .source_cross_extent = problem.source.cross.extent,
          .source_middle_stride = problem.source.middle.stride,
          .source_middle_extent = problem.source.middle.extent,
          .sink_cross_stride = problem.sink.cross.stride,
          .sink_cross_extent = problem.sink.cross.extent,
          .sink_middle_stride = problem.sink.middle.stride,
          .sink_middle_extent = problem.sink.middle.extent,
          .unfolds_block = flag(problem.unfolds_block),
          .rest_length = problem.rest_length};
}

/// Appends the pass's twiddles to `tables`.
template <class Real>
specialized_pass specialize(const program& whole, const pass& p, const device_limits& limits, table_of<Real>& tables) {
  std::vector<stage> stages = stages_of(p.task, p.shape);
  tables.resize(round_up<std::size_t>(tables.size(), 16));
  const auto twiddles = static_cast<u32>(tables.size());
  u32 slots = 1;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stage& s = stages[i];
    s.table = static_cast<u32>(tables.size()) - twiddles;
    const u32 fold = p.task.halves_first() ? fold_radix(p.task, p.shape.radices, s) : 1;
    if (is_twiddled(s) && s.shift_step == 0) append_stage_twiddles(tables, s, fold);
    if (i > 0 && s.restarts == 0) {
      slots = std::max(slots, lay_out_exchange(stages[i - 1], s, p.shape, slot_bytes(p.task, p.shape),
                                               free_shared_bytes(p.task, limits)));
    }
  }
  std::vector<u32> constants(first_end_id);
  constants[0] = p.shape.threads;
  std::vector reals{static_cast<double>(std::numbers::pi_v<long double> / 2 / p.shift.point / p.task.length)};
  append_roots(reals, stages);
  write_constants(constants, constants_of(whole.problem, p, stages, slots), stages);
  return {std::move(constants),
          std::move(reals),
          {.twiddles = twiddles,
           .output_twists = output_twists_start(whole),
           .spectrum = spectrum_start(whole),
           .item_length = whole.problem.length,
           .input_length = p.input_length,
           .output_length = p.output_length}};
}

/// The words for the constant IDs from first_end_id on, where the pass runs between arrays.
inline std::vector<u32> line_words(const program& whole, const pass& p, const device_limits& limits) {
  const transform& problem = whole.problem;
  const line_end source = end_at(whole, p.from);
  const line_end sink = end_at(whole, p.to);
  const cosine_transform in = p.from == place::input ? problem.cosine : cosine_transform{};
  const cosine_transform out = p.to == place::output ? problem.cosine : cosine_transform{};
  const line_constants constants{
      .inner_lines = p.from == place::spectrum ? 0 : inner_lines(problem, p),
      .image_planes = std::max({source.format.image_planes, sink.format.image_planes, 1U}),
      .extra_bindings = sink.format.is_split ? limits.extra_bindings : 1,
      .signs_input = flag(p.from == place::input && problem.is_first && !source.format.is_real),
      .scales_output = flag(p.to == place::output && problem.is_last),
      .line_samples = problem.cosine.samples,
      .source_stride = source.stride,
      .source_is_real = flag(source.format.is_real),
      .source_is_half = flag(source.format.real_bytes == 2),
      .source_is_split = flag(source.format.is_split),
      .source_is_short = flag(source.extent > 0),
      .source_folding = recipe_of(in).source_folding,
      .source_reverses = flag(in.is_sine && in.type == 3),
      .source_alternates = flag(in.is_sine && in.type % 2 == 0),
      .sink_stride = sink.stride,
      .sink_is_real = flag(sink.format.is_real),
      .sink_is_half = flag(sink.format.real_bytes == 2),
      .sink_is_split = flag(sink.format.is_split),
      .sink_is_short = flag(sink.extent > 0),
      .sink_folding = recipe_of(out).sink_folding,
      .sink_reverses = flag(out.is_sine && out.type % 2 == 0),
      .sink_alternates = flag(out.is_sine && out.type == 3)};
  return words_of(constants);
}

}  // namespace chirpvk::detail
