#pragma once

// Batches in device memory, and how a kernel is pointed at them.

#include "chirpvk/plan/arguments.hpp"
#include "chirpvk/plan/kernel.hpp"
#include "chirpvk/vk/recorder.hpp"

namespace chirpvk::detail {

/// Equal items, one after another.
struct batch {
  region memory{};
  u32 element_bytes = point_bytes;
  u32 distance = 0;  ///< Elements in an item.

  [[nodiscard]] u64 item_bytes() const { return u64{distance} * element_bytes; }
  [[nodiscard]] batch items(u64 first, u64 count) const {
    return {memory.part(first * item_bytes(), count * item_bytes()), element_bytes, distance};
  }
  /// Some elements of the first item, as a batch of their own.
  [[nodiscard]] batch elements(u64 first, u64 count) const {
    return {memory.part(first * element_bytes, count * element_bytes), element_bytes, static_cast<u32>(count)};
  }
};

/// The items of `bytes` each that fit `room`, but at least one.
inline u64 items_within(u64 room, u64 bytes) { return std::max<u64>(room / std::max<u64>(bytes, 1), 1); }

/// The size of the fewest equal slices of at most `most` items.
inline u64 even_slice(u64 count, u64 most) { return ceil_div(count, ceil_div(count, most)); }

/// The bytes of a batch that one dispatch can take, where it passes through so many arrays in scratch.
inline u64 slice_room(const device& dev, u32 scratch_arrays) {
  return std::min(dev.binding_bytes(), scratch_arrays > 0 ? scratch_budget / scratch_arrays : ~u64{0});
}

/// The items that it takes.
inline u64 slice_of(const device& dev, u64 count, u64 item_bytes, u32 scratch_arrays) {
  return even_slice(std::max<u64>(count, 1), items_within(slice_room(dev, scratch_arrays), item_bytes));
}

/// An item must fit a binding, and its positions a shader's signed integers, with room for padding.
inline u64 max_item_size(const device& dev, u32 element_bytes) {
  return std::min<u64>(dev.binding_bytes() / element_bytes, u64{1} << 30);
}

inline void check_item_size(const device& dev, u64 elements, u32 element_bytes, const char* what) {
  if (const u64 most = max_item_size(dev, element_bytes); elements > most) {
    raise(errc::too_large, join(what, " must have at most ", most, " elements on this device, but has ", elements));
  }
}

/// Hands out the parts of a call's scratch memory: first their offsets, then, once the size is known, their buffer.
class scratch_layout {
 public:
  explicit scratch_layout(const device& dev) : alignment_(dev.binding_alignment()) {}

  /// `part` must stay where it is until allocate().
  void add(region& part, u64 bytes) {
    part = {VK_NULL_HANDLE, bytes_, bytes};
    bytes_ += round_up(bytes, alignment_);
    parts_.push_back(&part);
  }
  void add(batch& part, u64 items) { add(part.memory, items * part.item_bytes()); }

  void allocate(recorder& rec) {
    const region whole = rec.scratch(bytes_);
    for (region* part : parts_) *part = whole.part(part->offset, part->bytes);
  }

 private:
  u64 alignment_;
  u64 bytes_ = 0;
  std::vector<region*> parts_;
};

/// What one dispatch reads and writes.
struct operands {
  batch source;
  batch sink;
  u32 columns = 0;
  region extra{};  ///< Aligned, if given.
};

/// A binding starts at an aligned offset, and the shader skips the `lead` elements before the batch.
struct binding {
  region memory;
  u32 lead;
};

/// An empty batch is never read, so `stand_in` is bound for it. Its offset is passed on, for an image.
inline binding bind(const device& dev, const batch& data, const region& stand_in) {
  const region& memory = data.memory;
  if (memory.bytes == 0) return {stand_in, static_cast<u32>(memory.offset / data.element_bytes)};
  const u64 lead = memory.offset & (dev.binding_alignment() - 1);
  return {{memory.buffer, memory.offset - lead, round_up<u64>(memory.bytes + lead, scalar_bytes)},
          static_cast<u32>(lead / data.element_bytes)};
}

/// For the kernels whose invocations each take a few of so many elements.
inline grid grid_for_elements(u64 count) {
  return {static_cast<u32>(ceil_div<u64>(count, u64{small_kernel_threads} * invocation_elements)), 1, 1};
}

/// `tables` is empty for a kernel that has none. `pieces` are the push constants that follow the batch's.
template <class... Pieces>
dispatch make_dispatch(const device& dev, const pipeline& kernel, region tables, const operands& data, grid groups,
                       const Pieces&... pieces) {
  const binding source = bind(dev, data.source, tables);
  if (tables.bytes == 0) tables = source.memory;
  const binding sink = bind(dev, data.sink, tables);
  dispatch made{.kernel = &kernel,
                .bound = {source.memory, sink.memory, tables, data.extra.bytes > 0 ? data.extra : tables},
                .groups = groups};
  made.set_arguments(batch_arguments{.source_offset = source.lead,
                                     .sink_offset = sink.lead,
                                     .source_distance = data.source.distance,
                                     .sink_distance = data.sink.distance,
                                     .columns = data.columns},
                     pieces...);
  return made;
}

}  // namespace chirpvk::detail
