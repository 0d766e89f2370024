#pragma once

// Runs a recorded operation on ordinary host memory.

#include <functional>
#include <span>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/plan/array.hpp"
#include "chirpvk/vk/transfer.hpp"

namespace chirpvk::detail {

template <class A, class B>
bool overlap(std::span<A> a, std::span<B> b) {
  const std::less<const void*> before;
  return !a.empty() && !b.empty() && before(a.data(), b.data() + b.size()) && before(b.data(), a.data() + a.size());
}

/// One array of a host call on the device, and its way there or back. A small one travels in the call's own submission.
class host_array {
 public:
  host_array(const context& ctx, runner& owner, std::size_t bytes) : ctx_(&ctx) {
    const bool is_unified = ctx.device()->is_unified;
    if (is_unified || bytes <= staging_bytes) visible_ = &borrow_room(owner, bytes, memory_kind::host);
    memory_ = (is_unified ? *visible_ : borrow_room(owner, bytes, memory_kind::device)).whole().part(0, bytes);
  }
  host_array() = default;

  [[nodiscard]] const region& memory() const { return memory_; }
  /// Empty unless the call's submission has to copy it.
  [[nodiscard]] region staged() const {
    return visible_ != nullptr && visible_->whole().buffer != memory_.buffer ? visible_->whole().part(0, memory_.bytes)
                                                                             : region{};
  }

  void send(std::span<const std::byte> from) const {
    if (visible_ != nullptr) {
      std::copy(from.begin(), from.end(), visible_->mapped());
    } else if (!from.empty()) {
      upload(*ctx_, from, memory_);
    }
  }

  void receive(std::span<std::byte> to) const {
    if (visible_ != nullptr) {
      std::copy_n(visible_->mapped(), to.size(), to.begin());
    } else if (!to.empty()) {
      download(*ctx_, memory_, to);
    }
  }

 private:
  const context* ctx_ = nullptr;
  const allocation* visible_ = nullptr;
  region memory_{};
};

using host_parts = std::array<region, 2>;

/// Uploads the parts of `in`, runs `record(rec, input, output)` on regions of the same sizes, and downloads the parts
/// of `out`. The second parts may be empty.
inline void run_parts_on_host(const context& ctx, const std::array<std::span<const std::byte>, 2>& in,
                              const std::array<std::span<std::byte>, 2>& out,
                              const std::function<void(recorder&, const host_parts&, const host_parts&)>& record) {
  const auto lease = ctx.lease_runner();
  std::array<host_array, 2> input;
  std::array<host_array, 2> output;
  for (std::size_t i = 0; i < 2; ++i) {
    if (i == 0 || !in[i].empty()) input[i] = {ctx, *lease, in[i].size()};
    if (i == 0 || !out[i].empty()) output[i] = {ctx, *lease, out[i].size()};
    input[i].send(in[i]);
  }
  lease->run([&](recorder& rec) {
    for (const host_array& part : input) rec.copy_region(part.staged(), part.memory());
    record(rec, {input[0].memory(), input[1].memory()}, {output[0].memory(), output[1].memory()});
    for (const host_array& part : output) rec.copy_region(part.memory().part(0, part.staged().bytes), part.staged());
  });
  for (std::size_t i = 0; i < 2; ++i) output[i].receive(out[i]);
}

/// Calls `job(first, items)` on slices that fit the staging memory, side by side. Larger items go one at a time.
inline void for_each_host_slice(std::size_t count, std::size_t item_bytes,
                                const std::function<void(std::size_t, std::size_t)>& job) {
  const std::size_t room = host_slice_bytes(count * item_bytes);
  for_each_slice(count, items_within(room, item_bytes), item_bytes <= staging_bytes, job);
}

/// Runs `record` on views of one array at each end.
template <class In, class Out, class Record>
void run_on_host(const context& ctx, std::span<const In> in, std::span<Out> out, Record record) {
  run_parts_on_host(ctx, {std::as_bytes(in)}, {std::as_writable_bytes(out)},
                    [&](recorder& rec, auto& input, auto& output) {
                      record(rec, buffer_view<const In>{input[0].buffer, 0, in.size()},
                             buffer_view<Out>{output[0].buffer, 0, out.size()});
                    });
}

/// The same for `count` equal items, a slice at a time. `record` also gets the number of its first.
template <class In, class Out, class Record>
void call_on_host(const context& ctx, std::span<const In> in, std::span<Out> out, std::size_t count, Record record) {
  if (out.empty()) return;
  const std::size_t in_item = in.size() / count;
  const std::size_t out_item = out.size() / count;
  for_each_host_slice(count, std::max(in_item * sizeof(In), out_item * sizeof(Out)), [&](auto first, auto items) {
    run_on_host(ctx, in.subspan(first * in_item, items * in_item), out.subspan(first * out_item, items * out_item),
                [&](recorder& rec, auto input, auto output) { record(rec, input, output, first); });
  });
}

/// Copies the elements of `count` items, and nothing between them.
inline void copy_elements(const array_side& side, u64 count, const std::byte* from, std::byte* to) {
  const std::vector<std::pair<u64, u64>> axes = side.axes_by_stride(count);
  u64 run = 1;
  auto outer = axes.begin();
  for (; outer != axes.end() && (outer->first == run || outer->second == 1); ++outer) run *= outer->second;
  std::vector<u64> position(static_cast<std::size_t>(axes.end() - outer));
  for (u64 left = side.elements() * count / run, at = 0; left > 0; --left) {
    std::copy_n(from + at * side.format.bytes(), run * side.format.bytes(), to + at * side.format.bytes());
    auto axis = outer;
    for (u64& index : position) {
      at += axis->first;
      if (++index < axis->second) break;
      at -= std::exchange(index, 0) * axis++->first;
    }
  }
}

}  // namespace chirpvk::detail
