#pragma once

// Chooses the passes for a length: the cheapest among a few ways to factor it, or to pad it for Bluestein's algorithm.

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

class fft_planner {
 public:
  /// `adapt` may change the only pass of a candidate, and restricts the search to such candidates.
  fft_planner(const transform& problem, const device_limits& limits, std::function<void(pass&)> adapt = {})
      : problem_(problem), length_(problem.length), limits_(limits), adapt_(std::move(adapt)) {}

  program plan() {
    if (is_smooth(length_, largest_prime_radix)) {
      consider(stockham_program(problem_, {length_}));
      for (u32 count = 2; count <= 3 && worth_trying(count); ++count) {
        for (const auto& split : even_splits(length_, count)) consider(stockham_program(problem_, split));
      }
    }
    if (!best_.feasible() && problem_.block[0] == 1) plan_bluestein();
    for (pass& p : best_.setup) p.shape = shape_for(p.task).shape;
    return best_;
  }

 private:
  // Each pass is also a dispatch and a barrier, which the cost leaves out, so short lengths keep to one.
  [[nodiscard]] bool worth_trying(u32 passes) const {
    if (adapt_ || problem_.block[0] > 1) return false;
    const double least_cost =
        passes * problem_.work_format().real_bytes / (problem_.kind == transform_kind::complex ? 4.0 : 8.0);
    const u32 short_length =
        limits_.is_software || problem_.spans_lines() ? 1024 : 65536 / problem_.work_format().bytes();
    return !best_.feasible() || (length_ > short_length && best_.cost > least_cost);
  }

  void plan_bluestein() {
    // The chirp is even, so with as many outputs as inputs the two ends of the convolution's kernel share a point.
    const u32 needed = problem_.inputs() + problem_.outputs() - (problem_.inputs() == problem_.outputs() ? 2 : 1);
    if (needed <= limits_.threads * most_held_points) {
      for (u32 padded = next_smooth(needed); padded <= std::bit_ceil(needed); padded = next_smooth(padded + 1)) {
        if (padded <= needed + needed / 3 || std::has_single_bit(padded)) consider_bluestein({padded});
      }
    }
    if (!worth_trying(5)) return;
    for (u32 inner = 64; inner <= 8192 && inner < needed; inner *= 2) consider_outer_factors(needed, {inner});
    if (!worth_trying(9)) return;
    for (u32 inner = 256; inner <= 4096; inner *= 2) {
      for (u32 middle = 64; middle <= 1024; middle *= 2) consider_outer_factors(needed, {middle, inner});
    }
  }

  void consider_outer_factors(u32 needed, std::vector<u32> factors) {
    const u32 least = std::max(ceil_div(needed, product(factors)), 2U);
    if (least > 4096) return;
    factors.insert(factors.begin(), 0);
    for (const u32 outer : {next_smooth(least), next_smooth(next_smooth(least) + 1), std::bit_ceil(least)}) {
      factors.front() = outer;
      consider_bluestein(factors);
    }
  }

  void consider_bluestein(const std::vector<u32>& factors) {
    const u64 twists = u64{length_} * (problem_.cosine.type > 0 ? 2 : 1);
    if (product(factors) + twists <= table_room(limits_, problem_.real_bytes))
      consider(bluestein_program(problem_, factors));
  }

  void consider(program candidate) {
    fit_ends(candidate, limits_);
    if (adapt_) adapt_(candidate.passes.front());
    candidate.cost = 0;
    for (pass& p : candidate.passes) {
      const double share = 1.0 * p.task.length * std::max(p.task.columns, 1U) * p.rows / length_;
      const costed_shape found =
          candidate.passes.size() == 1 ? best_shape(p.task, limits_, best_.cost / share) : shape_for(p.task);
      p.shape = found.shape;
      candidate.cost += found.cost * share;
      if (candidate.cost >= best_.cost) return;
    }
    best_ = std::move(candidate);
  }

  const costed_shape& shape_for(const kernel_task& task) {
    for (const auto& [known, found] : shapes_) {
      if (known == task) return found;
    }
    return shapes_.emplace_back(task, best_shape(task, limits_)).second;
  }

  transform problem_;
  u32 length_;
  device_limits limits_;
  std::function<void(pass&)> adapt_;
  program best_;
  std::vector<std::pair<kernel_task, costed_shape>> shapes_;
};

/// For a length from 1 to max_fft_length().
inline program plan_fft(const transform& problem, const device_limits& limits) {
  return fft_planner(problem, limits).plan();
}

}  // namespace chirpvk::detail
