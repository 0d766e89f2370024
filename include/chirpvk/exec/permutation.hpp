#pragma once

// Moves the elements of each item of a batch, in one dispatch or a few.

#include <memory>
#include <vector>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/spirv/permute.hpp"
#include "chirpvk/vk/context.hpp"

namespace chirpvk::detail {

/// Within each run of `period` elements, element i goes to (i + shift) % period.
struct rotation {
  u32 period = 1;
  u32 shift = 0;
};

class permutation {
 public:
  /// Either reverses the lowest bits of the index, or rotates. The periods must nest like an array's axes.
  permutation(const context& ctx, u32 element_bytes, u32 item_size, u32 reversed_bits,
              const std::vector<rotation>& rotations)
      : device_(ctx.device()), element_bytes_(element_bytes), item_size_(item_size) {
    const auto compile = [&](u32 bits, std::span<const rotation> some) {
      specialization constants{.words = {small_kernel_threads, element_bytes / 4, bits}};
      for (const rotation& r : some) {
        constants.words.push_back(r.period);
        constants.words.push_back(r.shift);
      }
      return ctx.pipeline(permute_spirv, constants);
    };
    for (std::size_t first = 0; first < std::max<std::size_t>(rotations.size(), 1); first += axes_in_a_pass) {
      passes_.push_back(compile(
          reversed_bits, std::span(rotations).subspan(first, std::min(rotations.size() - first, axes_in_a_pass))));
    }
    if (passes_.size() % 2 != 0) copy_ = compile(0, {});
  }

  /// The source and the sink are the same, or apart. A pass never works in place, so they alternate with scratch.
  void record(recorder& rec, const region& source, const region& sink) const {
    const batch input{source, element_bytes_, item_size_};
    const batch output{sink, element_bytes_, item_size_};
    const u64 count = source.bytes / input.item_bytes();
    if (count == 0) return;
    const std::size_t passes = passes_.size() + (source == sink ? passes_.size() % 2 : 0);
    const u64 slice = slice_of(*device_, count, input.item_bytes(), flag(passes > 1));
    const batch scratch{rec.scratch(passes > 1 ? slice * input.item_bytes() : 0), element_bytes_, item_size_};
    std::vector<dispatch> dispatches;
    for (u64 first = 0; first < count; first += slice) {
      const u64 items = std::min(slice, count - first);
      batch from = input.items(first, items);
      for (std::size_t i = 0; i < passes; ++i) {
        const batch to = (passes - i) % 2 == 0 ? scratch.items(0, items) : output.items(first, items);
        dispatches.push_back(make_dispatch(*device_, i < passes_.size() ? *passes_[i] : *copy_, {},
                                           {from, to, static_cast<u32>(items * item_size_)},
                                           grid_for_elements(items * item_size_)));
        from = to;
      }
    }
    rec.record(dispatches);
  }

  [[nodiscard]] const device& on() const { return *device_; }
  [[nodiscard]] u32 item_size() const { return item_size_; }

 private:
  static constexpr std::size_t axes_in_a_pass = 4;

  shared_device device_;
  u32 element_bytes_;
  u32 item_size_;
  std::vector<std::shared_ptr<const pipeline>> passes_;
  std::shared_ptr<const pipeline> copy_;
};

}  // namespace chirpvk::detail
