#pragma once

// One direction of a one-dimensional plan: its checks and its two kinds of call.

#include <complex>
#include <memory>
#include <span>
#include <string>

#include "chirpvk/exec/executable.hpp"
#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/fft/options.hpp"
#include "chirpvk/plan/describe.hpp"

namespace chirpvk::detail {

template <class In, class Out>
class transform_plan {
 public:
  transform_plan(const context& ctx, const fft_options& options, transform_kind kind)
      : ctx_(ctx),
        norm_(options.norm),
        executable_(std::make_shared<const executable>(
            ctx, plan_fft({checked_length(ctx, options), kind}, limits_of(*ctx.device())))) {}

  void record(recorder& rec, const buffer_view<const In>& in, const buffer_view<Out>& out, bool inverse) const {
    executable_->check_recorder(rec);
    const region source = rec.use(in, "input");
    const region sink = rec.use(out, "output");
    const std::size_t count = checked_count(in.size(), problem().inputs(), out.size(), problem().outputs());
    check_overlap<In, Out>(source.overlaps(sink), source == sink);
    rec.keep(executable_);
    executable_->record(rec, {.input = {source, sizeof(In), problem().inputs()},
                              .output = {sink, sizeof(Out), problem().outputs()},
                              .count = count,
                              .inverse = inverse,
                              .scale = scale_for(norm_, inverse, problem().length)});
  }

  void call(std::span<const In> in, std::span<Out> out, bool inverse) const {
    const std::size_t count = checked_count(in.size(), problem().inputs(), out.size(), problem().outputs());
    check_overlap<In, Out>(overlap(in, out), static_cast<const void*>(in.data()) == out.data());
    call_on_host(ctx_, in, out, count,
                 [&](recorder& rec, auto input, auto output) { record(rec, input, output, inverse); });
  }

  [[nodiscard]] const transform& problem() const { return executable_->planned().problem; }
  [[nodiscard]] std::size_t table_bytes() const { return executable_->tables().bytes; }
  [[nodiscard]] std::string describe() const { return detail::describe(executable_->planned()); }

 private:
  context ctx_;
  norm norm_;
  std::shared_ptr<const executable> executable_;
};

}  // namespace chirpvk::detail
