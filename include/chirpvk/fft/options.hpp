#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "chirpvk/exec/limits.hpp"
#include "chirpvk/fft/norm.hpp"
#include "chirpvk/plan/planner.hpp"
#include "chirpvk/vk/context.hpp"

namespace chirpvk {

struct fft_options {
  std::vector<std::size_t> shape{};  ///< One length.
  chirpvk::norm norm = chirpvk::norm::backward;
};

namespace detail {

inline float scale_for(norm scaling, bool inverse, std::size_t length) {
  const auto n = static_cast<double>(length);
  if (scaling == norm::ortho) return static_cast<float>(1 / std::sqrt(n));
  return scaling == (inverse ? norm::backward : norm::forward) ? static_cast<float>(1 / n) : 1.0F;
}

inline u32 max_length(const context& ctx) { return max_fft_length(limits_of(*ctx.device())); }

inline u32 checked_length(const context& ctx, const fft_options& options) {
  require(options.shape.size() == 1, "shape must have 1 axis, but has ", options.shape.size());
  const std::size_t length = options.shape.front();
  require(length > 0, "the length must be at least 1, but is 0");
  if (const u32 most = max_length(ctx); length > most) {
    raise(errc::too_large, join("the length must be at most ", most, " on ", ctx.device_name(), ", but is ", length));
  }
  return static_cast<u32>(length);
}

/// The number of transforms in a call, whose input and output must be whole items of these sizes.
inline std::size_t checked_count(std::size_t in_size, std::size_t in_item, std::size_t out_size, std::size_t out_item) {
  require(in_size % in_item == 0, "the input must be a whole number of transforms of ", in_item, " elements, but has ",
          in_size);
  const std::size_t count = in_size / in_item;
  require(out_size % out_item == 0 && out_size / out_item == count, "the output must have ", count * out_item,
          " elements, but has ", out_size);
  return count;
}

/// Only a call from one type to the same can work in place.
template <class In, class Out>
void check_overlap(bool overlaps, bool same_start) {
  if constexpr (std::is_same_v<In, Out>) {
    require(!overlaps || same_start, "the input and the output partly overlap");
  } else {
    require(!overlaps, "the input and the output overlap");
  }
}

}  // namespace detail
}  // namespace chirpvk
