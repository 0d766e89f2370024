#pragma once

// What follows the frames' own levels: the steps that need a whole clip, and the cosine transform of MFCCs.

#include <cmath>
#include <vector>

#include "chirpvk/exec/audio/small_kernel.hpp"
#include "chirpvk/spirv/finish_clips.hpp"
#include "chirpvk/spirv/measure_clips.hpp"
#include "chirpvk/spirv/summarize_clips.hpp"

namespace chirpvk::detail {

class clip_steps {
 public:
  clip_steps(const context& ctx, const audio_constants& constants, const region& tables) : constants_(constants) {
    if (constants.has_clip_step != 0) {
      measure_ = {ctx, measure_clips_spirv, constants, tables};
      summarize_ = {ctx, summarize_clips_spirv, constants, tables};
    }
    if (any()) finish_ = {ctx, finish_clips_spirv, constants, tables};
  }

  [[nodiscard]] bool any() const { return constants_.has_clip_step != 0 || constants_.cepstra > 0; }

  struct scratch {
    batch shares{.element_bytes = 4 * scalar_bytes};
    batch summaries{};

    [[nodiscard]] u64 clip_bytes() const { return shares.item_bytes() + summaries.item_bytes(); }
    void add_to(scratch_layout& layout, u64 clips) {
      layout.add(shares, clips);
      layout.add(summaries, clips);
    }
  };

  /// Measuring a share and merging the shares take about equally long.
  [[nodiscard]] scratch scratch_for(u32 frames) const {
    scratch needed;
    if (constants_.has_clip_step == 0) return needed;
    needed.shares.distance = constants_.bands * std::max(static_cast<u32>(std::sqrt(frames)) / 2, 1U);
    needed.summaries.distance = constants_.bands + 2;
    return needed;
  }

  /// `data` goes from levels with `level_frames` frames to the output. Its extra region is the clip table.
  void append(std::vector<dispatch>& dispatches, operands data, u32 level_frames, u64 clips, const clip_arguments& clip,
              const scratch& memory) const {
    if (constants_.has_clip_step != 0) {
      const batch shares = memory.shares.items(0, clips);
      const batch summaries = memory.summaries.items(0, clips);
      const slice_arguments split{.count = shares.distance / constants_.bands};
      dispatches.push_back(
          measure_({data.source, shares, level_frames, data.extra}, shares.distance, clips, clip, split));
      dispatches.push_back(summarize_({shares, summaries, 0, data.extra}, 1, clips, clip, split));
      data.extra = summaries.memory;
    }
    const u32 rows =
        constants_.cepstra > 0 ? ceil_div(constants_.cepstra, 4 * constants_.cepstrum_quads) : constants_.bands;
    if (any()) dispatches.push_back(finish_(data, u64{rows} * data.columns, clips, clip, {.count = level_frames}));
  }

 private:
  audio_constants constants_;
  small_kernel measure_;
  small_kernel summarize_;
  small_kernel finish_;
};

}  // namespace chirpvk::detail
