#pragma once

// An STFT or mel program made ready for one device.

#include <vector>

#include "chirpvk/exec/audio/clip_steps.hpp"
#include "chirpvk/exec/audio/clips.hpp"
#include "chirpvk/spirv/cut_frames.hpp"
#include "chirpvk/spirv/spectra_to_levels.hpp"
#include "chirpvk/spirv/stft.hpp"

namespace chirpvk::detail {

class front_end {
 public:
  front_end(const context& ctx, audio_program planned)
      : frames_(planned.frames),
        constants_(planned.constants),
        fused_(planned.fused),
        transform_(ctx, std::move(planned.transform), std::move(planned.tables),
                   fused_ ? fft_modules{.fused = stft_spirv, .fused_constants = words_of(for_levels(constants_))}
                          : fft_modules{}),
        steps_(ctx, constants_, transform_.tables()) {
    if (fused_) return;
    in_parallel({[&] {
                   cut_ = {ctx, cut_frames_spirv, constants_, transform_.tables()};
                 },
                 [&] {
                   to_levels_ = {ctx, spectra_to_levels_spirv, for_levels(constants_), transform_.tables()};
                 }});
  }

  [[nodiscard]] const framing& frames() const { return frames_; }
  [[nodiscard]] const audio_constants& constants() const { return constants_; }
  [[nodiscard]] const executable& transform() const { return transform_; }
  [[nodiscard]] bool fused() const { return fused_; }
  [[nodiscard]] u32 value_bytes() const { return constants_.exponent == 0 ? point_bytes : scalar_bytes; }

  /// Values in a frame, finished or before the whole-clip steps.
  [[nodiscard]] u32 width(bool finished) const {
    return finished && constants_.cepstra > 0 ? constants_.cepstra : constants_.bands;
  }

  /// Refuses clips that are too long for this device.
  void check(const clip_list& clips, u32 sample_bytes) const {
    check_item_size(transform_.on(), clips.longest(), sample_bytes, "a clip (stream longer ones)");
    check_item_size(transform_.on(), clips.frames() * constants_.bands, value_bytes(),
                    "a clip's output (stream longer ones)");
  }

  /// One call's dispatches. The caller may add to `layout` and `dispatches` between the steps.
  class call {
   public:
    call(const front_end& of, const clip_list& clips, u32 sample_bytes, bool finished, scratch_layout& layout)
        : of_(of), clips_(clips), finishes_(finished && of.steps_.any()), frames_(of.transform_, of.frames_) {
      of.check(clips, sample_bytes);
      columns_ = static_cast<u32>(clips.frames());
      output_ = {.element_bytes = of.value_bytes(), .distance = columns_ * of.width(finished)};
      if (clips.count() == 0 || columns_ == 0) return;
      const batch levels{.element_bytes = of.value_bytes(), .distance = columns_ * of.constants_.bands};
      if (finishes_ && of.constants_.cepstra > 0) levels_ = levels;
      if (finishes_) statistics_ = of.steps_.scratch_for(columns_);

      const u64 clip_bytes =
          std::max<u64>({clips.longest() * sample_bytes, levels.item_bytes(), statistics_.clip_bytes(), 16});
      u64 most = std::min(items_within(of.transform_.on().binding_bytes(), clip_bytes),
                          items_within(scratch_budget, levels_.item_bytes() + statistics_.clip_bytes()));
      if (!of.fused_) most = std::min(most, items_within(frames_.capacity, columns_));
      slice_ = even_slice(clips.count(), most);
      slice_frames_ = static_cast<u32>(even_slice(columns_, frames_.capacity));

      if (!of.fused_) frames_.add_to(layout, slice_ * slice_frames_);
      layout.add(levels_, slice_);
      statistics_.add_to(layout, slice_);
      tables_.resize(ceil_div(clips.count(), slice_));
      for (region& entries : tables_) layout.add(entries, clips.is_uniform() ? 0 : 16 * slice_);
    }

    /// Once the scratch memory is allocated.
    void append(recorder& rec, std::vector<dispatch>& dispatches, const batch& samples, const region& output) {
      output_.memory = output;
      for (std::size_t i = 0; i < tables_.size(); ++i) {
        const u64 first = i * slice_;
        const clip_list clips = clips_.part(first, std::min(slice_, clips_.count() - first));
        if (!clips.is_uniform()) {
          const std::vector<std::array<u32, 4>> entries = clips.table();
          rec.write_region(tables_[i], std::as_bytes(std::span(entries)));
        }
        const clip_arguments arguments = clips.arguments(samples.element_bytes);
        batch source = samples.elements(clips_.start(first), clips.samples());
        source.distance = arguments.clip_length;
        const batch sink = output_.items(first, clips.count());
        const batch levels = levels_.distance > 0 ? levels_.items(0, clips.count()) : sink;
        append_levels(dispatches, {source, levels, columns_, tables_[i]}, clips.count(), arguments);
        if (finishes_) {
          of_.steps_.append(dispatches, {levels, sink, columns_, tables_[i]}, columns_, clips.count(), arguments,
                            statistics_);
        }
      }
    }

   private:
    void append_levels(std::vector<dispatch>& dispatches, const operands& data, u64 clips,
                       const clip_arguments& clip) const {
      const executable& transform = of_.transform_;
      if (of_.fused_) {
        const executable::step& s = transform.steps().front();
        const grid groups{ceil_div(columns_, s.planned->shape.transforms), static_cast<u32>(clips), 1};
        dispatches.push_back(
            make_dispatch(transform.on(), *s.compiled, transform.tables(), data, groups, clip, s.arguments));
        return;
      }
      for (u32 first = 0; first < columns_; first += slice_frames_) {
        const slice_arguments slice{.first_frame = first, .slice_frames = std::min(slice_frames_, columns_ - first)};
        const u64 count = slice.slice_frames;
        const batch cut = frame_scratch::by_clip(frames_.samples, clips, slice.slice_frames);
        const batch spectra = frame_scratch::by_clip(frames_.spectra, clips, slice.slice_frames);
        dispatches.push_back(
            of_.cut_({data.source, cut, 0, data.extra}, count * small_kernel_threads, clips, clip, slice));
        frames_.append_transforms(dispatches, transform, frames_.samples, frames_.spectra, clips * count);
        dispatches.push_back(of_.to_levels_({spectra, data.sink, columns_, data.extra}, count * of_.constants_.bands,
                                            clips, clip, slice));
      }
    }

    const front_end& of_;
    const clip_list& clips_;
    bool finishes_;
    u32 columns_ = 0;
    u64 slice_ = 0;
    u32 slice_frames_ = 0;
    batch output_;
    batch levels_;  ///< In scratch, where the output is too narrow for them.
    frame_scratch frames_;
    clip_steps::scratch statistics_;
    std::vector<region> tables_;  ///< Of each slice's clips.
  };

  void record(recorder& rec, const clip_list& clips, const batch& samples, const region& output) const {
    scratch_layout layout(transform_.on());
    call planned(*this, clips, samples.element_bytes, true, layout);
    layout.allocate(rec);
    std::vector<dispatch> dispatches;
    planned.append(rec, dispatches, samples, output);
    rec.record(dispatches);
  }

  /// The whole-clip steps alone, on one clip's `frames` frames. The plan must have some.
  void record_finish(recorder& rec, const region& levels, u32 frames, const region& output) const {
    const auto columns = static_cast<u32>(frames_.output_frames(frames));
    if (columns == 0) return;
    scratch_layout layout(transform_.on());
    clip_steps::scratch statistics = steps_.scratch_for(columns);
    statistics.add_to(layout, 1);
    layout.allocate(rec);
    std::vector<dispatch> dispatches;
    steps_.append(dispatches, {{levels, scalar_bytes}, {output, scalar_bytes}, columns}, frames, 1,
                  {.valid_frames = frames}, statistics);
    rec.record(dispatches);
  }

 private:
  framing frames_;
  audio_constants constants_;
  bool fused_;
  executable transform_;
  clip_steps steps_;
  small_kernel cut_;
  small_kernel to_levels_;
};

}  // namespace chirpvk::detail
