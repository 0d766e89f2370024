#pragma once

// Runs a recorded operation on ordinary host memory.

#include <functional>
#include <span>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/vk/transfer.hpp"

namespace chirpvk::detail {

template <class A, class B>
bool overlap(std::span<A> a, std::span<B> b) {
  const std::less<const void*> before;
  return !a.empty() && !b.empty() && before(a.data(), b.data() + b.size()) && before(b.data(), a.data() + a.size());
}

/// Uploads the parts of `in`, runs `record(rec, input, output)` on regions of the same sizes, and downloads the parts
/// of `out`.
template <std::size_t Parts, class Record>
void run_parts_on_host(const context& ctx, const std::array<std::span<const std::byte>, Parts>& in,
                       const std::array<std::span<std::byte>, Parts>& out, Record record) {
  const auto lease = ctx.lease_runner();
  // Sizes are rounded up, so that calls of similar sizes reuse their memory, and shaders can read whole words.
  const auto room = [](std::size_t bytes) { return bytes < staging_bytes ? std::bit_ceil(bytes + 4) : bytes + 4; };
  const auto borrow = [&](std::size_t bytes) {
    return lease->borrow(room(bytes), memory_kind::device).whole().part(0, bytes);
  };
  transfer mover(*lease, room(std::max(in[0].size(), out[0].size())));
  std::array<region, Parts> input{};
  std::array<region, Parts> output{};
  for (std::size_t i = 0; i < Parts; ++i) {
    if (i == 0 || !in[i].empty()) input[i] = borrow(in[i].size());
    if (i == 0 || !out[i].empty()) output[i] = borrow(out[i].size());
    if (i > 0) mover.send(in[i], input[i]);
  }
  mover.round_trip(
      in[0], input[0], [&](recorder& rec) { record(rec, input, output); }, output[0], out[0]);
  for (std::size_t i = 1; i < Parts; ++i) mover.receive(output[i], out[i]);
}

/// The same for one array at each end, which `record` gets as views.
template <class In, class Out, class Record>
void run_on_host(const context& ctx, std::span<const In> in, std::span<Out> out, Record record) {
  run_parts_on_host<1>(ctx, {std::as_bytes(in)}, {std::as_writable_bytes(out)},
                       [&](recorder& rec, auto& input, auto& output) {
                         record(rec, buffer_view<const In>{input[0].buffer, 0, in.size()},
                                buffer_view<Out>{output[0].buffer, 0, out.size()});
                       });
}

/// The same for `count` equal items, a bounded number at a time.
template <class In, class Out, class Record>
void call_on_host(const context& ctx, std::span<const In> in, std::span<Out> out, std::size_t count, Record record) {
  if (out.empty()) return;
  const std::size_t in_item = in.size() / count;
  const std::size_t out_item = out.size() / count;
  const std::size_t slice = items_within(staging_bytes, std::max(in_item * sizeof(In), out_item * sizeof(Out)));
  for (std::size_t first = 0; first < count; first += slice) {
    const std::size_t items = std::min(slice, count - first);
    run_on_host(ctx, in.subspan(first * in_item, items * in_item), out.subspan(first * out_item, items * out_item),
                record);
  }
}

}  // namespace chirpvk::detail
