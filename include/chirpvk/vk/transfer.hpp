#pragma once

// Moves bytes between ordinary host memory and a buffer, through bounded staging memory.

#include <cstring>
#include <span>

#include "chirpvk/vk/context.hpp"

namespace chirpvk::detail {

inline constexpr std::size_t staging_bytes = std::size_t{16} << 20;

class transfer {
 public:
  /// `largest` is the most bytes that one upload or download will move.
  transfer(runner& through, std::size_t largest)
      : runner_(through), staging_(through.borrow(std::min(largest, staging_bytes), memory_kind::host)) {}

  /// Uploads, runs what `record` records, and downloads. Small data takes a single submission.
  template <class Record>
  void round_trip(std::span<const std::byte> from, region landing, Record record, region result,
                  std::span<std::byte> to) {
    const region staged = staging_.whole();
    for (std::size_t sent = 0, received = 0;;) {
      const std::size_t sending = std::min(from.size() - sent, staging_bytes);
      const bool all_sent = sent + sending == from.size();
      const std::size_t receiving = all_sent ? std::min(to.size() - received, staging_bytes) : 0;
      std::copy_n(from.data() + sent, sending, staging_.mapped());
      runner_.run([&](recorder& rec) {
        rec.copy_region(staged.part(0, sending), landing.part(sent, sending));
        if (all_sent && received == 0) record(rec);
        rec.copy_region(result.part(received, receiving), staged.part(0, receiving));
      });
      std::copy_n(staging_.mapped(), receiving, to.data() + received);
      sent += sending;
      received += receiving;
      if (all_sent && received == to.size()) return;
    }
  }

  void send(std::span<const std::byte> from, region to) {
    if (!from.empty()) round_trip(from, to, nothing, {}, {});
  }

  void receive(region from, std::span<std::byte> to) {
    if (!to.empty()) round_trip({}, {}, nothing, from, to);
  }

 private:
  static void nothing(recorder& /*rec*/) {}

  runner& runner_;
  const allocation& staging_;
};

inline void upload(const context& ctx, std::span<const std::byte> from, region to) {
  const auto lease = ctx.lease_runner();
  transfer(*lease, from.size()).send(from, to);
}

inline void download(const context& ctx, region from, std::span<std::byte> to) {
  const auto lease = ctx.lease_runner();
  transfer(*lease, to.size()).receive(from, to);
}

}  // namespace chirpvk::detail
