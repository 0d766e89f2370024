#pragma once

// A convolution's program made ready for one device.

#include <memory>
#include <vector>

#include "chirpvk/exec/array_executable.hpp"
#include "chirpvk/plan/convolution.hpp"

namespace chirpvk::detail {

/// The shaders in one precision.
struct convolution_modules {
  fft_modules transforms;
  spirv place;
  spirv direct;
  spirv blocks;
};

class convolver {
 public:
  template <class Real>
  convolver(const context& ctx, convolution_program planned, const convolution_modules& modules, Real /*precision*/)
      : device_(ctx.device()), program_(std::move(planned)) {
    const convolution_problem& p = program_.problem;
    if (p.real_bytes == sizeof(double)) device_->require_float64();
    const specialization constants = small_kernel_constants(program_.constants);
    std::vector<std::function<void()>> jobs{[&] { place_ = ctx.pipeline(modules.place, constants); }};
    if (algorithm() == convolution_algorithm::direct) {
      jobs.emplace_back([&] { direct_ = ctx.pipeline(modules.direct, constants); });
    } else {
      jobs.emplace_back([&] { of_kernel_ = make_engine<Real>(ctx, kernel_transform(), modules.transforms); });
    }
    if (algorithm() == convolution_algorithm::whole) {
      jobs.emplace_back([&] { forward_ = make_engine<Real>(ctx, signal_transform(), modules.transforms); });
      jobs.emplace_back([&] { inverse_ = make_engine<Real>(ctx, inverse_transform(), modules.transforms); });
    }
    if (algorithm() == convolution_algorithm::blocks) {
      jobs.emplace_back([&] {
        blocks_ = std::make_unique<executable>(
            ctx, program_.transform, table_of<Real>(),
            fft_modules{.fused = modules.blocks, .fused_constants = words_of(program_.constants)});
      });
    }
    in_parallel(jobs);
  }

  [[nodiscard]] const convolution_program& planned() const { return program_; }
  [[nodiscard]] const device& on() const { return *device_; }
  [[nodiscard]] u64 prepared_bytes() const { return program_.kernel_elements() * program_.kernel_element_bytes(); }

  [[nodiscard]] u64 table_bytes() const {
    u64 bytes = blocks_ ? blocks_->tables().bytes : 0;
    for (const auto* engine : {of_kernel_.get(), forward_.get(), inverse_.get()})
      bytes += engine != nullptr ? engine->table_bytes() : 0;
    return bytes;
  }

  /// From the taps of `count` kernels to what record() reads.
  void prepare(recorder& rec, const region& taps, const region& prepared, u64 count) const {
    const convolution_problem& p = program_.problem;
    const kernel_placement& placement = program_.placement;
    const batch given{taps, p.element_bytes(), static_cast<u32>(volume(p.kernel))};
    batch placed{prepared, p.real_bytes * (2 - program_.constants.places_reals),
                 static_cast<u32>(volume(placement.room))};
    const u64 slice = slice_of(*device_, count, std::max(placed.item_bytes(), prepared_bytes()), 1);
    if (of_kernel_) placed.memory = rec.scratch(slice * placed.item_bytes(), 1);
    convolution_arguments arguments = arguments_for(placement.room, placement.rotation);
    arguments.scale = real_words(of_kernel_ ? 1.0L / placed.distance : 1, p.real_bytes);
    for (u64 first = 0; first < count; first += slice) {
      const u64 items = std::min(slice, count - first);
      const batch sink = placed.items(of_kernel_ ? 0 : first, items);
      const auto elements = static_cast<u32>(items * sink.distance);
      dispatch placing = dispatch_of(*place_, {given.items(first, items), sink, elements},
                                     ceil_div(elements, small_kernel_threads), arguments);
      rec.record({&placing, 1});
      if (of_kernel_)
        of_kernel_->record(rec, {sink.memory}, {prepared.part(first * prepared_bytes(), items * prepared_bytes())},
                           items, false, false, 1);
    }
  }

  /// `kernels` is one prepared kernel, or one for each of the `count` signals.
  void record(recorder& rec, const region& signals, const region& kernels, const region& results, u64 count) const {
    if (count == 0) return;
    const convolution_problem& p = program_.problem;
    const batch source{signals, p.element_bytes(), static_cast<u32>(volume(p.signal))};
    const batch sink{results, p.element_bytes(), static_cast<u32>(volume(p.output))};
    const bool is_shared = kernels.bytes == prepared_bytes();
    const u64 largest =
        std::max({source.item_bytes(), sink.item_bytes(), is_shared && !forward_ ? 0 : prepared_bytes()});
    const u64 slice = slice_of(*device_, count, largest, flag(forward_ != nullptr));
    for (u64 first = 0; first < count; first += slice) {
      const u64 items = std::min(slice, count - first);
      const region taps = is_shared ? kernels : kernels.part(first * prepared_bytes(), items * prepared_bytes());
      if (algorithm() == convolution_algorithm::whole) {
        const region spectra = rec.scratch(slice * prepared_bytes(), 1);
        forward_->record(rec, {source.items(first, items).memory}, {spectra}, items, false, false, 1);
        inverse_->record(rec, {.elements = spectra, .factor = {taps, is_shared ? program_.kernel_elements() : 0}},
                         {sink.items(first, items).memory}, items, false, true, 1);
      } else {
        dispatch fused = fused_dispatch(source.items(first, items), taps, sink.items(first, items),
                                        static_cast<u32>(items), is_shared);
        rec.record({&fused, 1});
      }
    }
  }

 private:
  [[nodiscard]] convolution_algorithm algorithm() const { return program_.placement.algorithm; }

  /// From an array of so many `stored` elements to the spectrum of the kernel's room.
  [[nodiscard]] array_problem transform_from(const extents& stored) const {
    const extents& room = program_.placement.room;
    const u32 real_bytes = program_.problem.real_bytes;
    const bool is_real = program_.constants.places_reals != 0;
    return {.shape = {room[2], room[1], room[0]},
            .axes = {0, 1, 2},
            .kind = is_real ? transform_kind::real_to_half : transform_kind::complex,
            .real_bytes = real_bytes,
            .input = dense_side({real_bytes, is_real}, {stored[2], stored[1], stored[0]}),
            .output = dense_side({real_bytes}, {room[2], room[1], is_real ? room[0] / 2 + 1 : room[0]})};
  }

  [[nodiscard]] array_problem kernel_transform() const { return transform_from(program_.placement.room); }
  [[nodiscard]] array_problem signal_transform() const { return transform_from(program_.problem.signal); }
  [[nodiscard]] array_problem inverse_transform() const {
    array_problem problem = inverse_of(transform_from(program_.problem.output));
    problem.input.format.is_product = true;
    return problem;
  }

  [[nodiscard]] convolution_arguments arguments_for(const extents& output, const extents& origin) const {
    const auto& [signal_x, signal_y, signal_z] = program_.problem.signal;
    const auto& [kernel_x, kernel_y, kernel_z] = program_.problem.kernel;
    return {{},        signal_x,  signal_y,  signal_z,  kernel_x,  kernel_y, kernel_z,
            output[0], output[1], output[2], origin[0], origin[1], origin[2]};
  }

  [[nodiscard]] dispatch dispatch_of(const pipeline& kernel, const operands& data, u32 groups,
                                     const convolution_arguments& arguments) const {
    return make_dispatch(*device_, kernel, {}, data, {groups, 1, 1}, arguments);
  }

  [[nodiscard]] dispatch fused_dispatch(const batch& source, const region& taps, const batch& sink, u32 items,
                                        bool is_shared) const {
    const convolution_problem& p = program_.problem;
    const binding kernels = bind(*device_, {taps, program_.kernel_element_bytes()}, {});
    convolution_arguments arguments = arguments_for(p.output, p.origin);
    arguments.kernel_offset = kernels.lead;
    arguments.kernel_distance = is_shared ? 0 : static_cast<u32>(program_.kernel_elements());
    if (algorithm() == convolution_algorithm::direct) {
      const u32 lanes = program_.constants.row_lanes;
      const u32 rows = items * p.output[1] * p.output[2];
      return dispatch_of(*direct_, {source, sink, rows, kernels.memory},
                         ceil_div(p.output[0], lanes * direct_outputs) * ceil_div(rows, small_kernel_threads / lanes),
                         arguments);
    }
    arguments.origin_x -= program_.placement.rotation[0];
    arguments.hop = program_.hop;
    arguments.transforms = program_.transforms;
    const executable::step& s = blocks_->steps().front();
    const u32 transforms = items * program_.transforms;
    return make_dispatch(*device_, *s.compiled, blocks_->tables(), {source, sink, transforms, kernels.memory},
                         {ceil_div(transforms, s.planned->shape.transforms), 1, 1}, arguments, s.arguments);
  }

  shared_device device_;
  convolution_program program_;
  std::shared_ptr<const pipeline> place_;
  std::shared_ptr<const pipeline> direct_;
  std::unique_ptr<executable> blocks_;
  std::shared_ptr<const array_executable> of_kernel_;
  std::shared_ptr<const array_executable> forward_;
  std::shared_ptr<const array_executable> inverse_;
};

}  // namespace chirpvk::detail
