#pragma once

// Plans for the types that the CMake function chirpvk_add_hook makes.

#include "chirpvk/exec/hook.hpp"
#include "chirpvk/fft/fft_plan.hpp"
#include "chirpvk/fft/real_fft_plan.hpp"
#include "chirpvk/vk/buffer.hpp"

namespace chirpvk {
namespace detail {

template <class T>
concept hook = std::is_same_v<decltype(T::code), const spirv>;

template <hook Hook, transform_kind kind>
class hook_plan {
  using input = typename Hook::input;
  using output = typename Hook::output;
  using parameters = typename Hook::parameters;
  static constexpr bool has_extra = !std::is_void_v<typename Hook::extra>;
  using extra = std::conditional_t<has_extra, typename Hook::extra, float>;
  using extra_view = buffer_view<const extra>;

  static_assert(16 % sizeof(input) == 0 && 16 % sizeof(extra) == 0, "a hook reads elements of 1, 2, 4, 8 or 16 bytes");
  static_assert(16 % sizeof(output) == 0 && sizeof(output) >= 4, "a hook writes elements of 4, 8 or 16 bytes");
  static_assert(sizeof(parameters) <= sizeof(hook_parameters), "a hook takes at most 14 parameters");

 public:
  /// The shape is one length. Compiles pipelines and uploads tables. Blocks.
  hook_plan(const context& ctx, const fft_options& options)
      : ctx_(ctx),
        problem_(checked_problem(ctx, options, kind, {}, {.is_real = kind != transform_kind::complex}, {})),
        norm_(options.norm) {
    require(options == fft_options{.shape = {length()}, .axes = options.axes, .norm = norm_},
            "a plan with a hook takes one length and a norm, but no other option");
    check_item_size(*ctx.device(), length(), std::max(sizeof(input), sizeof(output)), "one transform");
    engine_ = make_hooked(ctx, Hook::code, {problem_.shape[0], kind}, {sizeof(input), sizeof(output), sizeof(extra)});
  }

  /// The output must overlap neither the input nor the extra buffer.
  void forward(recorder& rec, const buffer_view<const input>& in, const buffer_view<output>& out,
               const parameters& given = {}, const extra_view& extras = {}) const {
    record(rec, in, out, given, extras, 0, false);
  }
  void inverse(recorder& rec, const buffer_view<const input>& in, const buffer_view<output>& out,
               const parameters& given = {}, const extra_view& extras = {}) const
      requires(kind == transform_kind::complex) {
    record(rec, in, out, given, extras, 0, true);
  }

  /// On host memory, but for the extra buffer. Blocks.
  void forward(std::span<const input> in, std::span<output> out, const parameters& given = {},
               const extra_view& extras = {}) const {
    call(in, out, given, extras, false);
  }
  void inverse(std::span<const input> in, std::span<output> out, const parameters& given = {},
               const extra_view& extras = {}) const requires(kind == transform_kind::complex) {
    call(in, out, given, extras, true);
  }

  [[nodiscard]] std::size_t length() const { return problem_.shape[0]; }
  /// The elements of the input and of the output for `count` transforms.
  [[nodiscard]] std::size_t signal_size(std::size_t count = 1) const { return problem_.input.size(count); }
  [[nodiscard]] std::size_t spectrum_size(std::size_t count = 1) const { return problem_.output.size(count); }
  [[nodiscard]] std::string describe() const { return detail::describe(engine_->planned()); }
  [[nodiscard]] std::string recipes() const { return tuning_line(engine_->planned()); }

 private:
  [[nodiscard]] u64 checked_count(u64 in_size, u64 out_size) const {
    const u64 count = items_in(problem_.input, in_size, "input");
    check_items(problem_.output, out_size, count, "output");
    return count;
  }

  void record(recorder& rec, const buffer_view<const input>& in, const buffer_view<output>& out,
              const parameters& given, const extra_view& extras, u64 first_item, bool inverse) const {
    const u64 count = checked_count(in.size(), out.size());
    require(has_extra == (extras.size() > 0), has_extra ? "the hook needs its extra buffer, but that is empty"
                                                        : "the hook has no EXTRA, but was given a buffer");
    check_item_size(engine_->on(), extras.size(), sizeof(extra), "the extra buffer");
    rec.use_plan(engine_, engine_->on());
    hook_call made{{rec.use(in, "input"), sizeof(input), static_cast<u32>(signal_size())},
                   {rec.use(out, "output"), sizeof(output), static_cast<u32>(spectrum_size())},
                   {rec.use(extras, "extra buffer"), sizeof(extra)},
                   first_item,
                   inverse,
                   static_cast<float>(scale_for(norm_, inverse, problem_))};
    require(!made.output.memory.overlaps(made.input.memory) && !made.output.memory.overlaps(made.extra.memory),
            "the output overlaps the input or the extra buffer, and a hook cannot work in place");
    if constexpr (!std::is_empty_v<parameters>) std::memcpy(made.parameters.data(), &given, sizeof(given));
    record_hooked(rec, *engine_, made, count);
  }

  void call(std::span<const input> in, std::span<output> out, const parameters& given, const extra_view& extras,
            bool inverse) const {
    require(!overlap(in, out), "the input and the output overlap");
    call_on_host(ctx_, in, out, checked_count(in.size(), out.size()),
                 [&](recorder& rec, auto source, auto sink, u64 first) {
                   record(rec, source, sink, given, extras, first, inverse);
                 });
  }

  context ctx_;
  array_problem problem_;
  norm norm_;
  std::shared_ptr<const executable> engine_;
};

}  // namespace detail

/// Both directions run the hook's load on the input and its store on the output.
template <detail::hook Hook>
class fft_plan<Hook, Hook> : public detail::hook_plan<Hook, detail::transform_kind::complex> {
  using fft_plan::hook_plan::hook_plan;
};

/// Forward only. The load's imaginary part is ignored, and the store sees length / 2 + 1 bins.
template <detail::hook Hook>
class real_fft_plan<Hook, Hook> : public detail::hook_plan<Hook, detail::transform_kind::real_to_half> {
  using real_fft_plan::hook_plan::hook_plan;
};

}  // namespace chirpvk
