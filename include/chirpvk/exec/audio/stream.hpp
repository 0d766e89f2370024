#pragma once

// A clip that arrives in chunks. Each chunk is joined to the samples that later frames still need, and the front end
// runs on that stretch, so streamed frames come from the same kernel as one-shot ones.

#include <memory>

#include "chirpvk/exec/audio/front_end.hpp"
#include "chirpvk/spirv/append_samples.hpp"

namespace chirpvk::detail {

struct stream_position {
  u64 samples = 0;  ///< Pushed so far.
  u64 frames = 0;   ///< Given out so far.
  u64 kept_from = 0;

  friend bool operator==(const stream_position&, const stream_position&) = default;
};

class stream_kernels {
 public:
  stream_kernels(const context& ctx, std::shared_ptr<const front_end> of)
      : of_(std::move(of)),
        append_(ctx, append_samples_spirv, {}, of_->transform().tables()),
        history_(ctx.device(), (u64{2} * of_->frames().extent + u64{2} * of_->frames().hop + 2) * scalar_bytes,
                 "stream") {}

  [[nodiscard]] const front_end& of() const { return *of_; }
  /// A cosine transform can run on streamed frames unless a whole-clip step comes before it.
  [[nodiscard]] bool finishes() const { return of_->constants().has_clip_step == 0; }

  /// Where the stream stands after `chunk` more samples, and, if `ends`, after its last frames.
  [[nodiscard]] stream_position after(const stream_position& at, u64 chunk, bool ends) const {
    const framing& f = of_->frames();
    stream_position next{.samples = at.samples + chunk};
    if (ends) {
      next.frames = checked_frames(f, next.samples);
      return next;
    }
    // A frame is ready when its samples, the mirror image of any before the start, and the proof that it exists are in.
    const std::int64_t past_first = signed_value(next.samples) - f.first_sample - f.span;
    if (past_first >= 0 && signed_value(next.samples) > -f.first_sample) {
      next.frames = std::min(static_cast<u64>(past_first) / f.hop + 1, f.valid_frames(next.samples));
    }
    // One more for pre-emphasis, and at least what a reflection at the end would read.
    const std::int64_t needed = std::min(frame_start(next.frames), signed_value(next.samples) - f.extent) - 1;
    next.kept_from = static_cast<u64>(std::max<std::int64_t>(needed, 0));
    return next;
  }

  void record(recorder& rec, const stream_position& at, const batch& chunk, bool ends, const region& output) const {
    const device& dev = of_->transform().on();
    const u64 arriving = chunk.memory.bytes / chunk.element_bytes;
    const stream_position next = after(at, arriving, ends);
    const u64 kept = at.samples - at.kept_from;
    const u64 padded = (ends ? of_->frames().padded_length(next.samples) : next.samples) - at.kept_from;
    const clip_list stretch(kept + arriving, padded, next.frames - at.frames,
                            static_cast<std::int32_t>(frame_start(at.frames) - signed_value(at.kept_from)));

    scratch_layout layout(dev);
    front_end::call planned(*of_, stretch, scalar_bytes, finishes(), layout);
    batch joined{history_.whole(), scalar_bytes};
    if (arriving > 0) layout.add(joined.memory, (kept + arriving) * scalar_bytes);
    layout.allocate(rec);

    std::vector<dispatch> dispatches;
    if (arriving > 0) {
      const clip_arguments source{.clip_length = static_cast<u32>(arriving),
                                  .reads_int16 = flag(chunk.element_bytes == 2)};
      dispatches.push_back(
          append_({chunk, joined, 0, history_.whole()}, kept + arriving, 1, source, {.count = static_cast<u32>(kept)}));
    }
    planned.append(rec, dispatches, joined, output);
    rec.record(dispatches);
    if (arriving > 0) {
      const region tail = joined.elements(next.kept_from - at.kept_from, next.samples - next.kept_from).memory;
      rec.copy_region(tail, history_.whole());
    }
  }

 private:
  static std::int64_t signed_value(u64 count) { return static_cast<std::int64_t>(count); }

  [[nodiscard]] std::int64_t frame_start(u64 frame) const {
    return signed_value(frame * of_->frames().hop) + of_->frames().first_sample;
  }

  std::shared_ptr<const front_end> of_;
  small_kernel append_;
  allocation history_;
};

}  // namespace chirpvk::detail
