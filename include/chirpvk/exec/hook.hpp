#pragma once

// A transform of lines whose first load and last store are a user's.

#include "chirpvk/exec/executable.hpp"
#include "chirpvk/plan/planner.hpp"

namespace chirpvk::detail {

/// All the push constants that are left.
using hook_parameters = std::array<u32, 14>;

struct hook_call {
  batch input{};
  batch output{};
  batch extra{};
  u64 first_item = 0;  ///< The number that the hook sees.
  bool inverse = false;
  float scale = 1;
  hook_parameters parameters{};
};

inline std::shared_ptr<const executable> make_hooked(const context& ctx, spirv code, transform problem,
                                                     const std::array<u32, 3>& element_bytes) {
  const auto [input, output, extra] = element_bytes;
  problem.source.hook_bytes = input;
  problem.sink.hook_bytes = output;
  program planned = plan_fft(problem, limits_of(*ctx.device()));
  table_of<float> tables = twist_tables<float>(planned);
  return std::make_shared<const executable>(
      ctx, std::move(planned), std::move(tables),
      fft_modules{.hook = code, .hook_constants = {input, output, extra, problem.length}});
}

inline void record_hooked(recorder& rec, const executable& engine, const hook_call& call, u64 count) {
  // The output is of the user's type, so it cannot hold the points between passes.
  const u64 work_bytes = u64{engine.scratch_length(true)} * point_bytes;
  const u64 slice =
      slice_of(engine.on(), count, std::max({call.input.item_bytes(), call.output.item_bytes(), work_bytes}),
               flag(work_bytes > 0));
  const region scratch = rec.scratch(slice * work_bytes);
  const binding extra = bind(engine.on(), call.extra, engine.tables());
  std::vector<dispatch> dispatches;
  for (u64 first = 0; first < count; first += slice) {
    const auto items = static_cast<u32>(std::min(slice, count - first));
    engine.append(dispatches, {{call.input.items(first, items)}, {call.output.items(first, items)}, {items, 1, 1}},
                  scratch);
    const std::span added = std::span(dispatches).last(engine.steps().size());
    for (dispatch* end : {&added.front(), &added.back()}) {
      const hook_arguments arguments{call.scale, call.inverse ? -1.0F : 1.0F, static_cast<u32>(call.first_item + first),
                                     extra.lead};
      end->set_arguments<sizeof(batch_arguments) + sizeof(pass_arguments)>(arguments, call.parameters);
      end->bound.extra = extra.memory;
      end->bound.may_write_extra = false;
    }
  }
  rec.record(dispatches);
}

}  // namespace chirpvk::detail
