#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "chirpvk/convolve/modules.hpp"
#include "chirpvk/convolve/options.hpp"
#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/exec/recorded_state.hpp"
#include "chirpvk/plan/describe.hpp"
#include "chirpvk/vk/buffer.hpp"

namespace chirpvk {

template <class T>
class convolution_kernel;

/// Convolves signals of one shape with kernels of one shape. `T` is float, double, or a std::complex of either.
/// Immutable, cheap to copy, and safe to share between threads.
///
/// Each call does as many signals as its input holds. The output must not overlap the input.
template <class T>
class convolution_plan {
  static_assert(detail::is_sample_type<T>, "convolution_plan supports float and double, real or complex");
  using real = detail::real_of<T>;

 public:
  /// Compiles pipelines and uploads tables. Blocks.
  convolution_plan(const context& ctx, const convolution_options& options)
      : ctx_(ctx),
        rank_(options.shape.size()),
        engine_(std::make_shared<const detail::convolver>(
            ctx,
            detail::checked_program(
                *ctx.device(),
                detail::checked_convolution(*ctx.device(), options, std::is_same_v<T, real>, sizeof(real)),
                options.algorithm),
            detail::convolution_modules_in<real>(), real{})) {}

  /// `kernel` holds one kernel, or one for each signal.
  void operator()(recorder& rec, const buffer_view<const T>& in, const convolution_kernel<T>& kernel,
                  const buffer_view<T>& out) const {
    record(rec, in, kernel, 0, checked_count(in.size(), kernel, out.size()), out);
  }

  /// On host memory. Blocks.
  void operator()(std::span<const T> in, const convolution_kernel<T>& kernel, std::span<T> out) const {
    const std::size_t count = checked_count(in.size(), kernel, out.size());
    detail::require(!detail::overlap(in, out), "the input and the output overlap");
    detail::call_on_host(ctx_, in, out, count, [&](recorder& rec, auto input, auto output, std::size_t first) {
      record(rec, input, kernel, first, input.size() / signal_size(), output);
    });
  }

  [[nodiscard]] std::vector<T> operator()(std::span<const T> in, const convolution_kernel<T>& kernel) const {
    std::vector<T> out(in.size() / signal_size() * output_size());
    (*this)(in, kernel, out);
    return out;
  }

  /// The elements of one item.
  [[nodiscard]] std::size_t signal_size() const { return detail::volume(planned().problem.signal); }
  [[nodiscard]] std::size_t kernel_size() const { return detail::volume(planned().problem.kernel); }
  [[nodiscard]] std::size_t output_size() const { return detail::volume(planned().problem.output); }
  [[nodiscard]] std::vector<std::size_t> output_shape() const { return shape_of(planned().problem.output); }
  [[nodiscard]] convolution_algorithm algorithm() const { return planned().placement.algorithm; }
  /// The device memory that the plan holds.
  [[nodiscard]] std::size_t table_bytes() const { return engine_->table_bytes(); }

  /// What the planner chose, for people to read.
  [[nodiscard]] std::string describe() const {
    if (algorithm() == convolution_algorithm::direct) return "direct sums";
    if (algorithm() == convolution_algorithm::whole)
      return detail::join("whole transforms of ", detail::listed(shape_of(planned().placement.room)));
    return detail::join("blocks of ", planned().hop,
                        " outputs: ", detail::describe(planned().transform.passes.front()));
  }

 private:
  friend class convolution_kernel<T>;

  [[nodiscard]] const detail::convolution_program& planned() const { return engine_->planned(); }

  [[nodiscard]] std::vector<std::size_t> shape_of(const detail::extents& sizes) const {
    return {sizes.rend() - static_cast<std::ptrdiff_t>(rank_), sizes.rend()};
  }

  [[nodiscard]] std::size_t checked_count(std::size_t in_size, const convolution_kernel<T>& kernel,
                                          std::size_t out_size) const {
    using detail::require;
    require(kernel.plan_.planned().placement == planned().placement && &kernel.plan_.engine_->on() == &engine_->on(),
            "the kernel was made for another plan, whose context, sizes, mode or algorithm differ");
    require(*kernel.is_filled_, "the kernel has room for ", kernel.count(), ", but was never assigned any taps");
    require(in_size % signal_size() == 0, "the input must be a whole number of signals of ", signal_size(),
            " elements, but has ", in_size);
    const std::size_t count = in_size / signal_size();
    require(kernel.count() == 1 || kernel.count() == count, "there must be 1 kernel, or one for each of the ", count,
            " signals, but there are ", kernel.count());
    require(out_size == count * output_size(), "the output must have ", count * output_size(), " elements, but has ",
            out_size);
    return count;
  }

  void record(recorder& rec, const buffer_view<const T>& in, const convolution_kernel<T>& kernel, std::size_t first,
              std::size_t count, const buffer_view<T>& out) const {
    rec.use_plan(engine_, engine_->on());
    const detail::region source = rec.use(in, "input");
    const detail::region sink = rec.use(out, "output");
    detail::require(!source.overlaps(sink), "the input and the output overlap");
    kernel.is_filled_.before_use(rec, "kernel");
    const detail::region kernels = rec.use(kernel.prepared_.view(), "kernel");
    const std::size_t bytes = engine_->prepared_bytes();
    engine_->record(rec, source, kernel.count() == 1 ? kernels : kernels.part(first * bytes, count * bytes), sink,
                    count);
  }

  context ctx_;
  std::size_t rank_;
  std::shared_ptr<const detail::convolver> engine_;
};

/// Kernels in device memory, in the form that a plan reads: usually their spectra. It can be moved, not copied.
template <class T>
class convolution_kernel {
 public:
  /// From the taps of one kernel or several. Blocks.
  convolution_kernel(const convolution_plan<T>& plan, std::span<const T> taps)
      : convolution_kernel(plan, count_in(plan, taps.size())) {
    const buffer<T> given(plan.ctx_, taps);
    plan.ctx_.run([&](recorder& rec) { assign(rec, given); });
  }

  /// Room for so many, which assign() must fill before they are used.
  convolution_kernel(const convolution_plan<T>& plan, std::size_t count)
      : plan_(plan), prepared_(plan.ctx_, detail::capped_product(count, plan.engine_->prepared_bytes())) {
    detail::require(count > 0, "the kernel is empty");
  }

  /// Replaces them all with taps from device memory.
  void assign(recorder& rec, const buffer_view<const T>& taps) {
    rec.use_plan(plan_.engine_, plan_.engine_->on());
    const detail::region source = rec.use(taps, "kernel");
    detail::require(count_in(plan_, taps.size()) == count(), "there is room for ", count(),
                    " kernels, but the taps are of ", taps.size() / plan_.kernel_size());
    is_filled_.before_change(rec, "kernel");
    plan_.engine_->prepare(rec, source, rec.use(prepared_.view(), "kernel"), count());
    *is_filled_ = true;
  }

  [[nodiscard]] std::size_t count() const { return prepared_.size() / plan_.engine_->prepared_bytes(); }

 private:
  friend class convolution_plan<T>;

  static std::size_t count_in(const convolution_plan<T>& plan, std::size_t taps) {
    detail::require(taps % plan.kernel_size() == 0, "the taps must be a whole number of kernels of ",
                    plan.kernel_size(), ", but there are ", taps);
    return taps / plan.kernel_size();
  }

  convolution_plan<T> plan_;
  buffer<std::byte> prepared_;
  detail::recorded_state<bool> is_filled_;
};

template <class T, class Taps>
convolution_kernel(const convolution_plan<T>&, const Taps&) -> convolution_kernel<T>;

}  // namespace chirpvk
