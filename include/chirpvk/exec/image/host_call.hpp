#pragma once

// Filters frames in host memory. Only their pixels travel, so the gaps between rows are neither read nor written.

#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/exec/image/filter.hpp"

namespace chirpvk::detail {

/// So many of the frames, without gaps, in `memory`.
inline stored_frames packed_frames(const stored_frames& given, u64 count, const region& memory = {}) {
  const u64 row = u64{given.shape.width} * given.format.bytes();
  const u64 frame = row * given.shape.height;
  return {given.format, {given.shape.width, given.shape.height, count}, memory.part(0, count * frame), row, frame};
}

/// Some of the frames at `base` as one run of bytes: themselves if they have no gaps, or else a copy.
template <class Byte>
class packed_bytes {
 public:
  packed_bytes(const stored_frames& given, Byte* base, u64 first, u64 count)
      : given_(given), packed_(packed_frames(given, count)), start_(base + given.frames(first, count).memory.offset) {
    if (given.row_pitch != packed_.row_pitch || (count > 1 && given.frame_pitch != packed_.frame_pitch))
      copy_.resize(packed_.memory.bytes);
  }

  [[nodiscard]] std::span<Byte> bytes() { return {copy_.empty() ? start_ : copy_.data(), packed_.memory.bytes}; }

  /// Fills the copy of an input, or writes back that of an output.
  void copy_rows() {
    const u64 height = given_.shape.height;
    const u64 size = packed_.row_pitch;
    for (u64 row = 0; row * size < copy_.size(); ++row) {
      Byte* place = start_ + row / height * given_.frame_pitch + row % height * given_.row_pitch;
      if constexpr (std::is_const_v<Byte>) {
        std::copy_n(place, size, &copy_[row * size]);
      } else {
        std::copy_n(&copy_[row * size], size, place);
      }
    }
  }

 private:
  stored_frames given_;
  stored_frames packed_;
  Byte* start_;
  std::vector<std::byte> copy_;
};

inline void filter_on_host(const context& ctx, const filter_engine& engine, const stored_frames& source,
                           const std::byte* in, const stored_frames& sink, std::byte* out) {
  const u64 frame_bytes = std::max(packed_frames(source, 1).frame_pitch, packed_frames(sink, 1).frame_pitch);
  for_each_host_slice(source.shape.count, frame_bytes, [&](u64 first, u64 count) {
    packed_bytes from(source, in, first, count);
    packed_bytes to(sink, out, first, count);
    from.copy_rows();
    run_parts_on_host(ctx, {from.bytes()}, {to.bytes()}, [&](recorder& rec, auto& input, auto& output) {
      engine.record(rec, packed_frames(source, count, input[0]), packed_frames(sink, count, output[0]));
    });
    to.copy_rows();
  });
}

}  // namespace chirpvk::detail
