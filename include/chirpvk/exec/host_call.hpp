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

/// Uploads `in`, runs `record(rec, input, output)` on views of the two sizes, and downloads `out`.
template <class In, class Out, class Record>
void run_on_host(const context& ctx, std::span<const In> in, std::span<Out> out, Record record) {
  const auto lease = ctx.lease_runner();
  // Sizes are rounded up, so that calls of similar sizes reuse their memory, and shaders can read whole words.
  const auto room = [](std::size_t bytes) { return bytes < staging_bytes ? std::bit_ceil(bytes + 4) : bytes + 4; };
  transfer mover(*lease, room(std::max(in.size_bytes(), out.size_bytes())));
  const region landing = lease->borrow(room(in.size_bytes()), memory_kind::device).whole();
  const region result = lease->borrow(room(out.size_bytes()), memory_kind::device).whole();
  const buffer_view<const In> input{landing.buffer, 0, in.size()};
  const buffer_view<Out> output{result.buffer, 0, out.size()};
  mover.round_trip(
      std::as_bytes(in), landing, [&](recorder& rec) { record(rec, input, output); }, result,
      std::as_writable_bytes(out));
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
