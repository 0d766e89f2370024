#pragma once

// What follows the frames' own levels: the steps that need a whole clip, and the cosine transform of MFCCs.

#include <algorithm>
#include <vector>

#include "chirpvk/exec/audio/small_kernel.hpp"
#include "chirpvk/spirv/finish_clips.hpp"
#include "chirpvk/spirv/measure_clips.hpp"
#include "chirpvk/spirv/summarize_clips.hpp"

namespace chirpvk::detail {

class clip_steps {
 public:
  clip_steps(const context& ctx, const audio_constants& constants, const region& tables) : constants_(constants) {
    in_parallel(constants.has_clip_step != 0 ? 3 : flag(any()), [&](std::size_t i) {
      if (i == 0) finish_ = {ctx, finish_clips_spirv, constants, tables};
      if (i == 1) measure_ = {ctx, measure_clips_spirv, for_levels(constants), tables};
      if (i == 2) summarize_ = {ctx, summarize_clips_spirv, constants, tables};
    });
  }

  [[nodiscard]] bool any() const { return constants_.has_clip_step != 0 || constants_.cepstra > 0; }

  struct scratch {
    batch shares{.element_bytes = 4 * scalar_bytes};
    batch summaries{.element_bytes = 4 * scalar_bytes};

    [[nodiscard]] u64 clip_bytes() const { return shares.item_bytes() + summaries.item_bytes(); }
    void add_to(scratch_layout& layout, u64 clips) {
      layout.add(shares, clips);
      layout.add(summaries, clips);
    }
  };

  [[nodiscard]] scratch scratch_for(u32 frames) const {
    scratch needed;
    if (constants_.has_clip_step == 0) return needed;
    // About 32 frames to a share, in whole cache lines, and not more shares than one workgroup merges quickly.
    const u32 wanted = std::clamp(frames / 32, 1U, std::max(65536 / constants_.bands, 1U));
    needed.shares.distance = constants_.bands * std::min(round_up(wanted, 32U), frames);
    needed.summaries.distance = constants_.normalization != 0 ? constants_.bands : 1;
    return needed;
  }

  /// `data` goes from levels with `level_frames` frames to the output. Its extra region is the clip table.
  void append(std::vector<dispatch>& dispatches, operands data, u32 level_frames, u64 clips, const clip_arguments& clip,
              const scratch& memory) const {
    if (constants_.has_clip_step != 0) {
      const batch shares = memory.shares.items(0, clips);
      const batch summaries = memory.summaries.items(0, clips);
      dispatches.push_back(measure_({data.source, shares, level_frames, data.extra}, shares.distance, clips, clip,
                                    {.count = shares.distance / constants_.bands}));
      dispatches.push_back(summarize_({shares, summaries, 0, data.extra},
                                      u64{summaries.distance} * small_kernel_threads, clips, clip,
                                      {.count = shares.distance / summaries.distance}));
      data.extra = summaries.memory;
    }
    const u32 invocations = constants_.cepstra > 0
                                ? ceil_div(constants_.cepstra, 4 * constants_.cepstrum_quads) * data.columns
                                : ceil_div(constants_.bands * data.columns, finished_cells);
    if (any()) dispatches.push_back(finish_(data, invocations, clips, clip, {.count = level_frames}));
  }

 private:
  audio_constants constants_;
  small_kernel measure_;
  small_kernel summarize_;
  small_kernel finish_;
};

}  // namespace chirpvk::detail
