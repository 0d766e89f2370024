#pragma once

// A program made ready for one device: its pipelines and tables, and how a call becomes dispatches.

#include <future>
#include <memory>
#include <vector>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/exec/limits.hpp"
#include "chirpvk/plan/specialize.hpp"
#include "chirpvk/spirv/fft.hpp"
#include "chirpvk/vk/transfer.hpp"

namespace chirpvk::detail {

/// The module that a program's passes run in, with the constants of its own load and store.
struct kernel_module {
  spirv code = fft_spirv;
  std::vector<u32> end_constants{};
};

/// The input and the output are either the same memory or apart.
struct transform_call {
  batch input;
  batch output;
  u64 count = 0;
  bool inverse = false;
  float scale = 1;
};

class executable {
 public:
  struct step {
    const pass* planned;
    std::shared_ptr<const pipeline> compiled;
    pass_arguments arguments;
  };

  executable(const context& ctx, const program& planned) : executable(ctx, planned, chirp_tables(planned), {}) {}

  /// `tables` starts with chirp_tables(), and may go on with what the module's ends read.
  executable(const context& ctx, program planned, table tables, const kernel_module& module)
      : device_(ctx.device()), program_(std::move(planned)) {
    const auto start_compiling = [&](const std::vector<pass>& passes, const kernel_module& in) {
      std::vector<std::future<step>> started;
      for (const pass& p : passes) {
        specialized_pass made = specialize(program_, p, limits_of(*device_), tables);
        made.constants.insert(made.constants.end(), in.end_constants.begin(), in.end_constants.end());
        started.push_back(std::async(std::launch::async, [&ctx, &p, code = in.code, made] {
          return step{&p, ctx.pipeline(code, made.constants), made.arguments};
        }));
      }
      return started;
    };
    std::vector<std::future<step>> passes = start_compiling(program_.passes, module);
    std::vector<std::future<step>> setup = start_compiling(program_.setup, {});

    tables.resize(std::max<std::size_t>(tables.size(), 1));
    check_item_size(*device_, tables.size(), point_bytes, "the plan's table");
    tables_ = std::make_unique<allocation>(device_, tables.size() * point_bytes, memory_kind::device);
    upload(ctx, std::as_bytes(std::span(tables)), tables_->whole());
    for (auto& compiling : passes) steps_.push_back(compiling.get());
    if (!setup.empty()) run_setup(ctx, setup);
  }

  [[nodiscard]] const program& planned() const { return program_; }
  [[nodiscard]] const std::vector<step>& steps() const { return steps_; }
  [[nodiscard]] region tables() const { return tables_->whole(); }
  [[nodiscard]] const device& on() const { return *device_; }

  void check_recorder(const recorder& rec) const {
    require(&rec.device() == device_.get(), "the plan and the recorder belong to different contexts");
  }

  /// Points of scratch memory that an item needs.
  [[nodiscard]] u32 scratch_length(bool in_place) const {
    const bool output_serves = program_.problem.kind == transform_kind::complex && program_.padded_length == 0;
    return steps_.size() == 1 || (output_serves && !in_place) ? 0 : program_.work_length;
  }

  /// Takes any number of items, in slices that fit the bindings and the scratch budget.
  void record(recorder& rec, const transform_call& call) const {
    if (call.count == 0) return;
    batch scratch{.distance = scratch_length(call.input.memory == call.output.memory)};
    const u64 largest = std::max({call.input.item_bytes(), call.output.item_bytes(), scratch.item_bytes()});
    u64 most = items_within(device_->binding_bytes(), largest);
    if (scratch.distance > 0) most = std::min(most, items_within(scratch_budget, scratch.item_bytes()));
    const u64 slice = even_slice(call.count, most);
    scratch.memory = rec.scratch(slice * scratch.item_bytes());

    std::vector<dispatch> dispatches;
    for (u64 first = 0; first < call.count; first += slice) {
      const u64 count = std::min(slice, call.count - first);
      append(dispatches,
             {call.input.items(first, count), call.output.items(first, count), count, call.inverse, call.scale},
             scratch);
    }
    rec.record(dispatches);
  }

  /// The dispatches for one such slice.
  void append(std::vector<dispatch>& dispatches, const transform_call& call, const batch& scratch) const {
    const batch work = scratch.distance > 0 ? scratch.items(0, call.count) : call.output;
    for (const step& s : steps_) {
      pass_arguments arguments = s.arguments;
      arguments.sign = call.inverse ? -1.0F : 1.0F;
      arguments.scale = call.scale;
      dispatches.push_back(dispatch_of(s, arguments, s.planned->from == place::input ? call.input : work,
                                       s.planned->to == place::output ? call.output : work, call.count));
    }
  }

 private:
  void run_setup(const context& ctx, std::vector<std::future<step>>& compiling) const {
    const batch spectrum = batch{tables()}.elements(spectrum_start(program_), program_.padded_length);
    std::vector<step> setup;
    std::vector<dispatch> dispatches;
    for (auto& compiled : compiling) {
      const step& s = setup.emplace_back(compiled.get());
      dispatches.push_back(dispatch_of(s, s.arguments, spectrum, spectrum, 1));
    }
    ctx.run([&](recorder& rec) { rec.record(dispatches); });
  }

  [[nodiscard]] dispatch dispatch_of(const step& s, const pass_arguments& arguments, const batch& source,
                                     const batch& sink, u64 count) const {
    const pass& p = *s.planned;
    const auto items = static_cast<u32>(count);
    const bool is_split = p.task.columns > 0;
    const u32 columns = is_split ? p.task.columns : items;
    return make_dispatch(*device_, s.compiled->handle(), tables(), {source, sink, columns},
                         {ceil_div(columns, p.shape.transforms) * p.rows, is_split ? items : 1, 1}, arguments);
  }

  shared_device device_;
  program program_;
  std::vector<step> steps_;
  std::unique_ptr<allocation> tables_;
};

}  // namespace chirpvk::detail
