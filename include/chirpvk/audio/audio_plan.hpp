#pragma once

// The calls that STFT and mel plans have in common.

#include <complex>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "chirpvk/audio/checks.hpp"
#include "chirpvk/exec/audio/front_end.hpp"
#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/plan/describe.hpp"

namespace chirpvk {

namespace detail {

template <class T>
concept sample_type = std::is_same_v<T, float> || std::is_same_v<T, std::int16_t>;

template <class T>
concept feature_type = std::is_same_v<T, float> || std::is_same_v<T, std::complex<float>>;

/// The element of a buffer, a view or a host range.
template <class Array>
using element_of = std::remove_const_t<typename std::remove_cvref_t<Array>::value_type>;

template <class Array>
concept device_samples =
    sample_type<element_of<Array>> && std::is_convertible_v<Array, buffer_view<const element_of<Array>>>;

template <class Array>
concept device_features =
    feature_type<element_of<Array>> && std::is_convertible_v<Array, buffer_view<element_of<Array>>>;

template <class Array>
concept host_samples = std::ranges::contiguous_range<Array> && sample_type<std::ranges::range_value_t<Array>>;

template <class Array>
concept host_features = std::ranges::contiguous_range<Array> && feature_type<std::ranges::range_value_t<Array>>;

template <class Array>
auto host_input(const Array& values) {
  return std::span<const std::ranges::range_value_t<Array>>(values);
}

template <class Value>
void check_value_type(const front_end& of) {
  require(sizeof(Value) == of.value_bytes(), "the plan's output is ",
          of.value_bytes() == point_bytes ? "complex" : "real", ", but the call's is not");
}

/// The checked regions of a call that cannot work in place.
template <class In, class Out>
std::pair<region, region> regions_apart(const context& ctx, buffer_view<const In> in, buffer_view<Out> out) {
  const region source = region_of(in, ctx.handles().device, "input");
  const region sink = region_of(out, ctx.handles().device, "output");
  require(!source.overlaps(sink), "the input and the output overlap");
  return {source, sink};
}

}  // namespace detail

/// The base of stft_plan and mel_plan. Immutable, cheap to copy, and safe to share between threads.
///
/// Samples are float or int16. A buffer of int16 must extend to a multiple of four bytes, as chirpvk's own do.
/// The output has, for each clip, width() x frames() values in the plan's layout.
class audio_plan {
 public:
  /// The frames in the output for a clip of this length, any frames of zeros included.
  [[nodiscard]] std::size_t frames(std::size_t samples) const {
    return engine_->frames().output_frames(valid_frames(samples));
  }
  /// Those of them that hold sound.
  [[nodiscard]] std::size_t valid_frames(std::size_t samples) const {
    return detail::checked_frames(engine_->frames(), samples);
  }
  /// Samples from one frame to the next.
  [[nodiscard]] std::size_t hop() const { return engine_->frames().hop; }
  /// Values in a frame: bins, bands or cepstral coefficients.
  [[nodiscard]] std::size_t width() const { return engine_->width(true); }

  /// The most frames that one clip's output can have on this device, in one call or in a stream's finish().
  [[nodiscard]] std::size_t max_frames() const {
    return detail::max_item_size(*ctx_.device(), engine_->value_bytes()) / engine_->width(false);
  }

  /// The values that a call on so many samples writes. Refuses clips that no call could take.
  [[nodiscard]] std::size_t output_size(std::size_t samples, const clip_batch& clips = {}) const {
    const detail::clip_list all(engine_->frames(), clips, samples);
    engine_->check(all, sizeof(std::int16_t));
    return size_of(all);
  }

  /// On buffers or views.
  template <detail::device_samples In, detail::device_features Out>
  void operator()(recorder& rec, const In& samples, Out&& features, const clip_batch& clips = {}) const {
    const buffer_view<const detail::element_of<In>> in = samples;
    record(rec, in, buffer_view<detail::element_of<Out>>(features), {engine_->frames(), clips, in.size()});
  }

  /// On host memory. Blocks.
  template <detail::host_samples In, detail::host_features Out>
  void operator()(const In& samples, Out&& features, const clip_batch& clips = {}) const {
    const std::span in = detail::host_input(samples);
    const std::span<std::ranges::range_value_t<Out>> out(features);
    const detail::clip_list all(engine_->frames(), clips, in.size());
    check_output<typename decltype(out)::value_type>(out.size(), all);
    detail::require(!detail::overlap(in, out), "the input and the output overlap");
    if (out.empty()) return;
    engine_->check(all, sizeof(in[0]));
    const std::size_t each = out.size() / all.count();
    const std::size_t slice = detail::items_within(
        detail::staging_bytes, std::max<std::size_t>(all.longest() * sizeof(in[0]), each * sizeof(out[0])));
    for (std::size_t first = 0; first < all.count(); first += slice) {
      const detail::clip_list some = all.part(first, std::min(slice, all.count() - first));
      detail::run_on_host(ctx_, in.subspan(all.start(first), some.samples()),
                          out.subspan(first * each, some.count() * each),
                          [&](recorder& rec, auto input, auto output) { record(rec, input, output, some); });
    }
  }

  /// The device memory that the plan holds.
  [[nodiscard]] std::size_t table_bytes() const { return engine_->transform().tables().bytes; }

  /// The dispatches that the planner chose, for people to read.
  [[nodiscard]] std::string describe() const {
    const detail::audio_constants& constants = engine_->constants();
    return detail::join(
        engine_->fused() ? "frames to levels in one dispatch: " : "frames and levels in dispatches of their own: ",
        detail::describe(engine_->transform().planned()),
        constants.has_clip_step != 0 ? "\nthen the whole-clip steps" : "",
        constants.cepstra > 0 ? "\nthen the cosine transform" : "");
  }

 protected:
  audio_plan(const context& ctx, const detail::audio_problem& problem)
      : ctx_(ctx),
        engine_(std::make_shared<const detail::front_end>(
            ctx, detail::plan_audio(problem, detail::limits_of(*ctx.device())))) {}

 private:
  friend class audio_stream;

  [[nodiscard]] std::size_t size_of(const detail::clip_list& clips) const {
    const std::size_t most = std::numeric_limits<std::size_t>::max() / width();
    detail::require(clips.count() == 0 || clips.frames() <= most / clips.count(), "the output's size overflows");
    return clips.count() * clips.frames() * width();
  }

  template <class Value>
  void check_output(std::size_t size, const detail::clip_list& clips) const {
    detail::check_value_type<Value>(*engine_);
    detail::require(size == size_of(clips), "the output must have ", size_of(clips), " elements (", clips.count(),
                    " x ", clips.frames(), " frames x ", width(), "), but has ", size);
  }

  template <class Sample, class Value>
  void record(recorder& rec, buffer_view<const Sample> in, buffer_view<Value> out,
              const detail::clip_list& clips) const {
    check_output<Value>(out.size(), clips);
    const auto [source, sink] = detail::regions_apart(ctx_, in, out);
    rec.keep(engine_);
    engine_->record(rec, clips, {source, sizeof(Sample)}, sink);
  }

  context ctx_;
  std::shared_ptr<const detail::front_end> engine_;
};

}  // namespace chirpvk
