#pragma once

#include "chirpvk/audio/stft_plan.hpp"
#include "chirpvk/exec/audio/overlap_add.hpp"

namespace chirpvk {

/// The inverse of an stft_plan with the same options, as librosa.istft computes it: overlapping inverse transforms,
/// windowed again and divided by the summed squares of the window. Immutable, cheap to copy and thread-safe.
///
/// The output's size sets each clip's length. Samples that no frame covers are zero.
template <class Real>
class istft_plan {
  static_assert(std::is_same_v<Real, float>, "istft_plan supports float");

 public:
  using complex = std::complex<Real>;

  /// Compiles pipelines and uploads tables. Blocks.
  istft_plan(const context& ctx, const stft_options& options)
      : ctx_(ctx),
        engine_(std::make_shared<const detail::inverse_stft>(
            ctx, detail::plan_inverse_stft(invertible(options), detail::limits_of(*ctx.device())))) {}

  /// The length that librosa gives a clip of so many frames.
  [[nodiscard]] std::size_t samples(std::size_t frames) const { return engine_->frames().samples_for(frames); }

  /// Both views hold `clips` clips of equal size.
  void operator()(recorder& rec, const buffer_view<const complex>& spectra, const buffer_view<Real>& samples,
                  std::size_t clips = 1) const {
    check_sizes(spectra.size(), samples.size(), clips);
    rec.use_plan(engine_, *ctx_.device());
    const auto [source, sink] = detail::regions_apart(rec, spectra, samples);
    engine_->record(rec, {source, sizeof(complex), static_cast<detail::u32>(spectra.size() / clips)},
                    {sink, sizeof(Real), static_cast<detail::u32>(samples.size() / clips)}, clips);
  }

  /// On host memory. Blocks.
  void operator()(std::span<const complex> spectra, std::span<Real> samples, std::size_t clips = 1) const {
    check_sizes(spectra.size(), samples.size(), clips);
    detail::require(!detail::overlap(spectra, samples), "the input and the output overlap");
    detail::call_on_host(ctx_, spectra, samples, clips,
                         [&](recorder& rec, auto input, auto output, std::size_t /*first*/) {
                           (*this)(rec, input, output, output.size() / (samples.size() / clips));
                         });
  }

 private:
  static detail::audio_problem invertible(const stft_options& options) {
    const frame_options& frames = options.frames;
    detail::require(options.output == stft_output::complex, "the inverse STFT needs output to be complex");
    detail::require(frames.preemphasis == 0 && frames.frame_preemphasis == 0 && !frames.remove_mean,
                    "the inverse STFT cannot undo preemphasis, frame_preemphasis or remove_mean");
    detail::require(frames.last != last_frame::zeroed && frames.frame_multiple == 1,
                    "the inverse STFT cannot tell frames of zeros from sound: check last and frame_multiple");
    return detail::checked_problem(options);
  }

  void check_sizes(std::size_t bins, std::size_t samples, std::size_t clips) const {
    const std::size_t width = engine_->frames().bins();
    detail::require(clips > 0, "clips must be at least 1, but is 0");
    detail::require(bins % clips == 0 && bins / clips % width == 0, "the input must be ", clips, " x whole frames x ",
                    width, " bins, but has ", bins);
    detail::require(samples % clips == 0, "the output must be ", clips, " clips of equal length, but has ", samples,
                    " samples");
    detail::check_item_size(*ctx_.device(), bins / clips, sizeof(complex), "a clip's spectra");
    detail::check_item_size(*ctx_.device(), samples / clips, sizeof(Real), "a clip");
  }

  context ctx_;
  std::shared_ptr<const detail::inverse_stft> engine_;
};

}  // namespace chirpvk
