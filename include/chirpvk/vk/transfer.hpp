#pragma once

// Moves bytes between ordinary host memory and a buffer, through bounded staging memory. One thread cannot copy as fast
// as the bus, so several each take a slice at a time, and their copies overlap one another's work on the device.

#include <atomic>
#include <bit>
#include <cstring>
#include <span>

#include "chirpvk/parallel.hpp"
#include "chirpvk/vk/context.hpp"

namespace chirpvk::detail {

/// For each thread.
inline constexpr std::size_t staging_bytes = std::size_t{4} << 20;
inline constexpr std::size_t most_host_threads = 8;

/// Calls `job(first, items)` on each slice of `count` items, on several threads if it `may_overlap`.
inline void for_each_slice(std::size_t count, std::size_t slice, bool may_overlap,
                           const std::function<void(std::size_t, std::size_t)>& job) {
  slice = std::min(slice, count);
  std::atomic<std::size_t> next = 0;
  in_parallel(may_overlap && slice < count ? std::min(most_host_threads, (count - 1) / slice + 1) : 1,
              [&](std::size_t) {
                const std::exception_ptr failure = failure_of([&] {
                  for (std::size_t first = 0; (first = next.fetch_add(slice)) < count;)
                    job(first, std::min(slice, count - first));
                });
                // After a failure the other threads stop too.
                next = count;
                if (failure) std::rethrow_exception(failure);
              });
}

/// Sizes are rounded up, so that calls of similar sizes reuse their memory, and shaders can read whole words.
inline const allocation& borrow_room(runner& from, std::size_t bytes, memory_kind kind) {
  return from.borrow(bytes <= staging_bytes ? std::max<std::size_t>(std::bit_ceil(bytes), 4) : bytes + 3, kind);
}

/// A slice of so many bytes in all is small enough to keep all the threads busy.
inline std::size_t host_slice_bytes(std::size_t bytes) {
  return std::clamp(bytes / most_host_threads, staging_bytes / 4, staging_bytes);
}

inline void for_each_staged(const context& ctx, std::size_t bytes,
                            const std::function<void(runner&, const allocation&, std::size_t, std::size_t)>& job) {
  const std::size_t slice = std::bit_floor(host_slice_bytes(bytes));
  for_each_slice(bytes, slice, true, [&](std::size_t first, std::size_t size) {
    const auto lease = ctx.lease_runner();
    job(*lease, borrow_room(*lease, size, memory_kind::host), first, size);
  });
}

inline void upload(const context& ctx, std::span<const std::byte> from, region to) {
  for_each_staged(
      ctx, from.size(), [&](runner& through, const allocation& staging, std::size_t first, std::size_t size) {
        std::memcpy(staging.mapped(), &from[first], size);
        through.run([&](recorder& rec) { rec.copy_region(staging.whole().part(0, size), to.part(first, size)); });
      });
}

inline void download(const context& ctx, region from, std::span<std::byte> to) {
  for_each_staged(ctx, to.size(), [&](runner& through, const allocation& staging, std::size_t first, std::size_t size) {
    through.run([&](recorder& rec) { rec.copy_region(from.part(first, size), staging.whole().part(0, size)); });
    std::memcpy(&to[first], staging.mapped(), size);
  });
}

}  // namespace chirpvk::detail
