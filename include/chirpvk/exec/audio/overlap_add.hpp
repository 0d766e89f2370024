#pragma once

// The inverse STFT made ready for one device: inverse real transforms into scratch, then overlap and add.

#include <vector>

#include "chirpvk/exec/audio/small_kernel.hpp"
#include "chirpvk/spirv/gather_spectra.hpp"
#include "chirpvk/spirv/overlap_add.hpp"

namespace chirpvk::detail {

class inverse_stft {
 public:
  inverse_stft(const context& ctx, audio_program planned)
      : frames_(planned.frames),
        gathers_(planned.constants.frame_major == 0),
        transform_(ctx, std::move(planned.transform), std::move(planned.tables), {}),
        overlap_add_(ctx, overlap_add_spirv, planned.constants, transform_.tables()) {
    if (gathers_) gather_ = {ctx, gather_spectra_spirv, planned.constants, transform_.tables()};
  }

  [[nodiscard]] const framing& frames() const { return frames_; }
  [[nodiscard]] const executable& transform() const { return transform_; }

  /// An item of either batch is a clip.
  void record(recorder& rec, const batch& spectra, const batch& samples, u64 clips) const {
    if (clips == 0 || samples.distance == 0) return;
    const u64 frames = spectra.distance / frames_.bins();
    frame_scratch scratch(transform_, frames_);
    // A clip that exceeds the scratch goes in stretches of samples, and the frames at a seam are transformed twice.
    const u64 overlap = ceil_div(frames_.span, frames_.hop);
    const u64 slice_frames = std::min(frames, std::max(scratch.capacity, 2 * overlap));
    const u64 stretch = slice_frames == frames ? samples.distance : (slice_frames - overlap) * frames_.hop;
    const u64 clip_bytes = std::max(spectra.item_bytes(), samples.item_bytes());
    const u64 slice = even_slice(clips, std::min(items_within(scratch.capacity, frames),
                                                 items_within(transform_.on().binding_bytes(), clip_bytes)));
    check_item_size(transform_.on(), slice_frames * scratch.work.distance, point_bytes, "the frames over one sample");
    scratch_layout layout(transform_.on());
    scratch.add_to(layout, slice * slice_frames);
    layout.allocate(rec);

    std::vector<dispatch> dispatches;
    for (u64 clip = 0; clip < clips; clip += slice) {
      const u64 count = std::min(slice, clips - clip);
      for (u64 start = 0; start < samples.distance; start += stretch) {
        const u64 length = std::min(stretch, samples.distance - start);
        const batch sink = samples.items(clip, count);
        append(dispatches, spectra.items(clip, count), length == samples.distance ? sink : sink.elements(start, length),
               count, start, scratch);
      }
    }
    rec.record(dispatches);
  }

 private:
  /// Writes the samples of `sink`, which begin at sample `start` of each clip.
  void append(std::vector<dispatch>& dispatches, const batch& spectra, const batch& sink, u64 clips, u64 start,
              const frame_scratch& scratch) const {
    const u32 bins = frames_.bins();
    const u32 frames = spectra.distance / bins;
    const std::int64_t position = static_cast<std::int64_t>(start) - frames_.first_sample;
    const auto frames_started_by = [&](std::int64_t at) {
      return at < 0 ? 0 : static_cast<u32>(std::min<std::int64_t>(at / frames_.hop + 1, frames));
    };
    // Several clips' frames lie together only if all are taken.
    const u32 first = clips > 1 ? 0 : frames_started_by(position - frames_.span);
    const u32 count = clips > 1 ? frames : frames_started_by(position + sink.distance - 1) - first;
    const slice_arguments slice{.first_frame = first, .slice_frames = count, .count = sink.distance};
    const u64 total = clips * count;
    if (total > 0) {
      batch source = batch{spectra.memory, point_bytes, bins}.items(first, total);
      if (gathers_) {
        source = scratch.spectra.items(0, total);
        dispatches.push_back(gather_({spectra, frame_scratch::by_clip(scratch.spectra, clips, count), frames},
                                     u64{round_up(bins, 4U)} * round_up(count, 4U), clips, {}, slice));
      }
      scratch.append_transforms(dispatches, transform_, source, scratch.samples, total);
    }
    const clip_arguments origin{.first_sample =
                                    static_cast<std::int32_t>(std::int64_t{first} * frames_.hop - position)};
    dispatches.push_back(overlap_add_({frame_scratch::by_clip(scratch.samples, clips, count), sink}, sink.distance,
                                      clips, origin, slice));
  }

  framing frames_;
  bool gathers_;
  executable transform_;
  small_kernel overlap_add_;
  small_kernel gather_;
};

}  // namespace chirpvk::detail
