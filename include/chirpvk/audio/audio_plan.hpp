#pragma once

// The calls that STFT and mel plans have in common.

#include <memory>
#include <mutex>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "chirpvk/audio/arrays.hpp"
#include "chirpvk/audio/checks.hpp"
#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/plan/describe.hpp"

namespace chirpvk {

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
    record(rec, buffer_view<const detail::element_of<In>>(samples), buffer_view<detail::element_of<Out>>(features),
           {engine_->frames(), clips, samples.size()});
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
    const std::size_t clip_bytes = std::max<std::size_t>(all.longest() * sizeof(in[0]), each * sizeof(out[0]));
    detail::for_each_host_slice(all.count(), clip_bytes, [&](std::size_t first, std::size_t count) {
      const detail::clip_list some = all.part(first, count);
      detail::run_on_host(ctx_, in.subspan(all.start(first), some.samples()),
                          out.subspan(first * each, some.count() * each),
                          [&](recorder& rec, auto input, auto output) { record(rec, input, output, some); });
    });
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
  audio_plan(const context& ctx, detail::audio_problem problem)
      : ctx_(ctx),
        problem_(std::make_shared<const detail::audio_problem>(std::move(problem))),
        engine_(std::make_shared<const detail::front_end>(
            ctx, detail::plan_audio(*problem_, detail::limits_of(*ctx.device())))) {}

  [[nodiscard]] const detail::audio_problem& problem() const { return *problem_; }

 private:
  friend class audio_stream;

  /// Made for the first stream, so that other users do not wait for it.
  [[nodiscard]] std::shared_ptr<const detail::front_end> stream_engine() const {
    if (problem_->layout == layout::frame_major) return engine_;
    const std::scoped_lock lock(for_streams_->mutex);
    if (!for_streams_->engine) {
      for_streams_->engine = std::make_shared<const detail::front_end>(
          ctx_, detail::plan_audio_stream(*problem_, detail::limits_of(*ctx_.device())));
    }
    return for_streams_->engine;
  }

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
  void record(recorder& rec, const buffer_view<const Sample>& in, const buffer_view<Value>& out,
              const detail::clip_list& clips) const {
    check_output<Value>(out.size(), clips);
    rec.use_plan(engine_, *ctx_.device());
    const auto [source, sink] = detail::regions_apart(rec, in, out);
    engine_->record(rec, clips, {source, sizeof(Sample)}, sink);
  }

  struct lazy_engine {
    std::mutex mutex;
    std::shared_ptr<const detail::front_end> engine;
  };

  context ctx_;
  std::shared_ptr<const detail::audio_problem> problem_;
  std::shared_ptr<const detail::front_end> engine_;
  std::shared_ptr<lazy_engine> for_streams_ = std::make_shared<lazy_engine>();
};

}  // namespace chirpvk
