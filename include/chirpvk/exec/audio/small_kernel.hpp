#pragma once

#include <memory>

#include "chirpvk/exec/executable.hpp"
#include "chirpvk/plan/audio/program.hpp"

namespace chirpvk::detail {

/// An audio kernel that holds no FFT.
class small_kernel {
 public:
  small_kernel() = default;
  small_kernel(const context& ctx, spirv code, const audio_constants& constants, const region& tables)
      : device_(ctx.device().get()), tables_(tables) {
    pipeline_ = ctx.pipeline(code, small_kernel_constants(constants));
  }

  /// At least `invocations` for each of `clips`.
  [[nodiscard]] dispatch operator()(const operands& data, u64 invocations, u64 clips, const clip_arguments& clip,
                                    const slice_arguments& slice) const {
    const grid groups{static_cast<u32>(ceil_div<u64>(invocations, small_kernel_threads)), static_cast<u32>(clips), 1};
    return make_dispatch(*device_, *pipeline_, tables_, data, groups, clip, slice);
  }

 private:
  const device* device_ = nullptr;
  region tables_;
  std::shared_ptr<const pipeline> pipeline_;
};

/// Scratch memory for frames, their spectra and the transform between them, where that is not fused.
struct frame_scratch {
  frame_scratch(const executable& transform, const framing& frames)
      : samples{.element_bytes = scalar_bytes, .distance = frames.n_fft},
        spectra{.distance = frames.bins()},
        work{.distance = transform.scratch_length(false)},
        capacity(items_within(std::min(scratch_budget, transform.on().binding_bytes()),
                              samples.item_bytes() + spectra.item_bytes() + work.item_bytes())) {}

  void add_to(scratch_layout& layout, u64 frames) {
    for (batch* part : {&samples, &spectra, &work}) layout.add(*part, frames);
  }

  /// Transforms the first `count` frames or spectra of `from`. The inverse divides by the length.
  void append_transforms(std::vector<dispatch>& dispatches, const executable& transform, const batch& from,
                         const batch& to, u64 count) const {
    const bool inverse = transform.planned().problem.kind == transform_kind::half_to_real;
    transform.append(dispatches,
                     {{from.items(0, count)},
                      {to.items(0, count)},
                      {static_cast<u32>(count), 1, 1},
                      inverse,
                      inverse ? 1.0L / samples.distance : 1},
                     work.memory);
  }

  /// One of the parts, seen as `clips` items of `frames` frames.
  static batch by_clip(const batch& part, u64 clips, u32 frames) {
    return batch{part.memory, part.element_bytes, part.distance * frames}.items(0, clips);
  }

  batch samples;
  batch spectra;
  batch work;
  u64 capacity;  ///< The frames that the budget allows.
};

}  // namespace chirpvk::detail
