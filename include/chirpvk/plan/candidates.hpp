#pragma once

// Lists a few ways to factor a length, or to pad it for Bluestein's algorithm. Their passes have no shapes yet.

#include <functional>
#include <vector>

#include "chirpvk/plan/ends.hpp"
#include "chirpvk/plan/passes.hpp"
#include "chirpvk/plan/shapes.hpp"

namespace chirpvk::detail {

/// Points that fit one binding beside the twiddles.
inline u64 table_room(const device_limits& limits, u32 real_bytes) {
  return limits.binding_bytes / std::max(2 * real_bytes, point_bytes) / 16 * 15;
}

/// Every length up to this has a plan. The tables of a prime length, three times as long, set the limit.
inline u32 max_fft_length(const device_limits& limits, u32 real_bytes = scalar_bytes) {
  return static_cast<u32>(std::bit_floor(table_room(limits, real_bytes) / 3));
}

/// The most even ways to write `length` as a product of two or three factors.
inline std::vector<std::vector<u32>> even_splits(u32 length, u32 count) {
  std::vector<std::vector<u32>> splits;
  const auto offer = [&](std::vector<u32> split) {
    splits.push_back(std::move(split));
    sort_by(splits, [](const std::vector<u32>& parts) { return std::accumulate(parts.begin(), parts.end(), u64{0}); });
    if (splits.size() > 12) splits.pop_back();
  };
  const std::vector<u32> factors = divisors(length, 8192);
  for (const u32 first : factors) {
    const u32 rest = length / first;
    if (count == 2 && rest > 1) offer({first, rest});
    for (const u32 second : factors) {
      if (count == 3 && rest % second == 0 && second < rest) offer({first, second, rest / second});
    }
  }
  return splits;
}

class candidate_lister {
 public:
  /// Simple programs come first. Before those of more passes, `is_worth` is asked with their number.
  candidate_lister(const transform& problem, const device_limits& limits, std::function<bool(u32)> is_worth,
                   std::function<void(program)> visit)
      : problem_(problem), limits_(limits), is_worth_(std::move(is_worth)), visit_(std::move(visit)) {}

  void list_factored() const {
    if (!is_smooth(problem_.length, limits_.is_software ? largest_radix : largest_prime_radix)) return;
    offer(stockham_program(problem_, {problem_.length}));
    for (u32 count = 2; count <= 3 && problem_.block[0] == 1 && is_worth_(count); ++count) {
      for (const auto& split : even_splits(problem_.length, count)) offer(stockham_program(problem_, split));
    }
  }

  /// Where the factors will do, padding competes only with a large prime radix.
  void list_padded(bool factors_will_do) const {
    if (problem_.block[0] > 1 || (factors_will_do && is_smooth(problem_.length, largest_radix))) return;
    // The chirp is even, so with as many outputs as inputs the two ends of the convolution's kernel share a point.
    const u32 needed = problem_.inputs() + problem_.outputs() - (problem_.inputs() == problem_.outputs() ? 2 : 1);
    if (needed <= limits_.threads * most_held_points) {
      // The power of two is often best, and then rules the others out early.
      offer_padded({std::bit_ceil(needed)});
      const u32 most = std::min(needed + needed / 3, std::bit_ceil(needed) - 1);
      for (u32 padded = next_smooth(needed); padded <= most; padded = next_smooth(padded + 1)) offer_padded({padded});
    }
    if (!is_worth_(3)) return;
    for (u32 inner = 64; inner <= 8192 && inner < needed; inner *= 2) offer_outer_factors(needed, {inner});
    if (!is_worth_(5)) return;
    for (u32 inner = 256; inner <= 4096; inner *= 2) {
      for (u32 middle = 64; middle <= 1024; middle *= 2) offer_outer_factors(needed, {middle, inner});
    }
  }

 private:
  void offer_outer_factors(u32 needed, std::vector<u32> factors) const {
    const u32 least = std::max(ceil_div(needed, product(factors)), 2U);
    if (least > 4096) return;
    factors.insert(factors.begin(), 0);
    for (const u32 outer : {next_smooth(least), next_smooth(next_smooth(least) + 1), std::bit_ceil(least)}) {
      factors.front() = outer;
      offer_padded(factors);
    }
  }

  void offer_padded(const std::vector<u32>& factors) const {
    const u64 twists = u64{problem_.length} * (problem_.cosine.type > 0 ? 2 : 1);
    if (product(factors) + twists <= table_room(limits_, problem_.real_bytes))
      offer(bluestein_program(problem_, factors));
  }

  void offer(program candidate) const {
    fit_ends(candidate, limits_);
    visit_(std::move(candidate));
  }

  const transform& problem_;
  const device_limits& limits_;
  std::function<bool(u32)> is_worth_;
  std::function<void(program)> visit_;
};

}  // namespace chirpvk::detail
