#pragma once

#include "chirpvk/audio/audio_plan.hpp"
#include "chirpvk/exec/audio/stream.hpp"
#include "chirpvk/exec/stream_progress.hpp"

namespace chirpvk {

/// One clip that arrives in chunks of any size, in constant memory. One thread at a time may use it.
///
/// Each call writes the frames that became ready one after another, whatever the plan's layout, and returns their
/// number. Together they are the plan's valid frames before any whole-clip step; finish() does the rest.
/// Recorded calls must each run once, in order; those in a context::run that throws are taken back.
class audio_stream {
 public:
  /// A plan's first stream compiles pipelines, and blocks.
  explicit audio_stream(const audio_plan& plan)
      : ctx_(plan.ctx_), kernels_(std::make_shared<const detail::stream_kernels>(ctx_, plan.stream_engine())) {}

  audio_stream(audio_stream&&) = default;
  audio_stream& operator=(audio_stream&&) = default;
  ~audio_stream() = default;

  /// Values in a streamed frame: the plan's width, or its bands if MFCCs must wait for finish().
  [[nodiscard]] std::size_t width() const { return kernels_->of().width(kernels_->finishes()); }
  /// Whether the plan has whole-clip steps.
  [[nodiscard]] bool needs_finish() const { return !kernels_->finishes(); }

  /// The frames that the next call will write.
  [[nodiscard]] std::size_t frames_from_push(std::size_t samples) const { return frames_from(samples, false); }
  [[nodiscard]] std::size_t frames_from_flush() const { return frames_from(0, true); }

  template <detail::device_samples In, detail::device_features Out>
  std::size_t push(recorder& rec, const In& chunk, Out&& frames) {
    return record(rec, buffer_view<const detail::element_of<In>>(chunk), buffer_view<detail::element_of<Out>>(frames),
                  false);
  }

  /// Ends the clip. The stream is then ready for another.
  template <detail::device_features Out>
  std::size_t flush(recorder& rec, Out&& frames) {
    return record(rec, buffer_view<const float>{}, buffer_view<detail::element_of<Out>>(frames), true);
  }

  /// On host memory. These block. `Value` is std::complex<float> for a complex STFT.
  template <detail::feature_type Value = float, detail::host_samples In>
  [[nodiscard]] std::vector<Value> push(const In& chunk) {
    return call<Value>(detail::host_input(chunk), false);
  }
  template <detail::feature_type Value = float>
  [[nodiscard]] std::vector<Value> flush() {
    return call<Value>(std::span<const float>(), true);
  }

  /// Forgets the clip so far.
  void reset() { at_.reset(); }

  /// Runs the whole-clip steps on all of a clip's streamed frames, one after another. The output is the plan's own for
  /// that clip, in its layout, and must not overlap the input.
  void finish(recorder& rec, const buffer_view<const float>& streamed, const buffer_view<float>& features) const {
    const std::size_t size = finished_size(streamed.size());
    detail::require(features.size() == size, "the output must have ", size, " elements, but has ", features.size());
    const auto [source, sink] = detail::regions_apart(rec, streamed, features);
    rec.use_plan(kernels_, *ctx_.device());
    kernels_->of().record_finish(rec, source, static_cast<detail::u32>(streamed.size() / width()), sink);
  }

  [[nodiscard]] std::vector<float> finish(std::span<const float> streamed) const {
    std::vector<float> features(finished_size(streamed.size()));
    detail::run_on_host(ctx_, streamed, std::span(features),
                        [&](recorder& rec, auto input, auto output) { finish(rec, input, output); });
    return features;
  }

 private:
  [[nodiscard]] std::size_t frames_from(std::size_t samples, bool ends) const {
    return kernels_->after(*at_, samples, ends).frames - at_->frames;
  }

  [[nodiscard]] std::size_t finished_size(std::size_t streamed) const {
    detail::require(needs_finish(), "the plan has no whole-clip step, so its streamed frames are already finished");
    detail::require(streamed % width() == 0, "the input must be whole frames of ", width(), " values, but has ",
                    streamed);
    const std::size_t frames = kernels_->of().frames().output_frames(streamed / width());
    detail::check_item_size(*ctx_.device(), frames * width(), sizeof(float), "a clip's output");
    return frames * kernels_->of().width(true);
  }

  template <class Sample, class Value>
  std::size_t record(recorder& rec, const buffer_view<const Sample>& chunk, const buffer_view<Value>& out, bool ends) {
    detail::check_value_type<Value>(kernels_->of());
    const auto [source, sink] = detail::regions_apart(rec, chunk, out);
    const std::size_t frames = frames_from(chunk.size(), ends);
    const std::size_t size = frames * width();
    detail::require(out.size() >= size, "the output must have at least ", size, " elements, but has ", out.size());
    rec.use_plan(kernels_, *ctx_.device());
    at_.before_recording(rec);
    kernels_->record(rec, *at_, {source, sizeof(Sample)}, ends, sink.part(0, size * sizeof(Value)));
    *at_ = ends ? detail::stream_position{} : kernels_->after(*at_, chunk.size(), false);
    return frames;
  }

  /// A long chunk goes in pieces, so that device memory stays bounded.
  template <class Value, class Sample>
  std::vector<Value> call(std::span<const Sample> chunk, bool ends) {
    const std::size_t piece_frames = detail::items_within(detail::staging_bytes, width() * sizeof(Value));
    const std::size_t piece =
        std::min(piece_frames * kernels_->of().frames().hop, detail::staging_bytes / sizeof(float));
    std::vector<Value> all(frames_from(chunk.size(), ends) * width());
    std::span<Value> unwritten(all);
    at_.guard([&] {
      do {
        const std::span<const Sample> some = chunk.first(std::min(piece, chunk.size()));
        const std::span<Value> frames = unwritten.first(frames_from(some.size(), ends) * width());
        detail::run_on_host(ctx_, some, frames, [&](recorder& rec, const auto& input, const auto& output) {
          record(rec, input, output, ends);
        });
        chunk = chunk.subspan(some.size());
        unwritten = unwritten.subspan(frames.size());
      } while (!chunk.empty());
    });
    return all;
  }

  context ctx_;
  std::shared_ptr<const detail::stream_kernels> kernels_;
  detail::stream_progress<detail::stream_position> at_;
};

}  // namespace chirpvk
