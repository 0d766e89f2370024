#pragma once

// Chooses how to convolve: directly, by overlap-save in one dispatch, or through whole transforms.

#include <array>
#include <vector>

#include "chirpvk/plan/arguments.hpp"
#include "chirpvk/plan/planner.hpp"

namespace chirpvk {

enum class convolution_algorithm {
  automatic,
  direct,  ///< Sums of products, for small kernels.
  blocks,  ///< Overlap-save with FFTs that fit a workgroup, in one dimension.
  whole,   ///< A transform of each whole signal, and an inverse that multiplies as it loads.
};

namespace detail {

/// Rows first: x, y, z.
using extents = std::array<u32, 3>;

inline u64 volume(const extents& shape) { return u64{shape[0]} * shape[1] * shape[2]; }

/// output[j] is the sum of kernel[k] signal[j + origin - k], with the kernel reversed and conjugated if it correlates.
struct convolution_problem {
  extents signal{1, 1, 1};
  extents kernel{1, 1, 1};
  extents output{1, 1, 1};
  extents origin{};
  bool wraps = false;
  bool correlates = false;
  bool is_real = true;
  u32 real_bytes = scalar_bytes;

  [[nodiscard]] u32 element_bytes() const { return real_bytes * (is_real ? 1 : 2); }
};

#define CHIRPVK_CONSTANT(id, name) u32 name = 0;
struct convolution_constants {
#include "chirpvk/plan/shared/convolution_constants.inc"
};
#undef CHIRPVK_CONSTANT

/// How a kernel is prepared: padded to `room`, rotated, and transformed unless the algorithm is direct.
struct kernel_placement {
  convolution_algorithm algorithm = convolution_algorithm::direct;
  extents kernel{};
  extents room{};
  extents rotation{};
  bool correlates = false;

  friend bool operator==(const kernel_placement&, const kernel_placement&) = default;
};

struct convolution_program {
  convolution_problem problem{};
  kernel_placement placement{};
  convolution_constants constants{};
  program transform{};  ///< Of blocks.
  u32 hop = 0;
  u32 transforms = 0;
  double cost =
      std::numeric_limits<double>::infinity();  ///< In copies of a complex float. Infinite if it cannot be done.

  /// The elements of a prepared kernel, and their size.
  [[nodiscard]] u64 kernel_elements() const {
    const extents& room = placement.room;
    return placement.algorithm == convolution_algorithm::whole && problem.is_real
               ? volume({room[0] / 2 + 1, room[1], room[2]})
               : volume(room);
  }
  [[nodiscard]] u32 kernel_element_bytes() const {
    return placement.algorithm == convolution_algorithm::direct ? problem.element_bytes() : 2 * problem.real_bytes;
  }
};

inline convolution_program convolution_by(convolution_algorithm algorithm, const convolution_problem& p,
                                          const extents& room, const extents& rotation) {
  return {p,
          {algorithm, p.kernel, room, rotation, p.correlates},
          {.is_real = flag(p.is_real),
           .wraps = flag(p.wraps),
           .correlates = flag(p.correlates),
           .places_reals = flag(p.is_real && algorithm != convolution_algorithm::blocks),
           .row_taps = 1,
           .row_lanes = 1,
           .staging_rounds = 1,
           .direct_scalars = 1}};
}

inline constexpr u32 most_direct_row_taps = 128;
inline constexpr u32 most_direct_taps = 8192;

inline convolution_program direct_convolution(const convolution_problem& p, const device_limits& limits) {
  convolution_program made = convolution_by(convolution_algorithm::direct, p, p.kernel, {});
  if (p.kernel[0] > most_direct_row_taps || volume(p.kernel) > most_direct_taps) return made;
  convolution_constants& c = made.constants;
  c.row_taps = p.kernel[0];
  // Short rows share a workgroup, as long as their margins fit.
  for (c.row_lanes = std::min(std::bit_ceil(ceil_div(p.output[0], direct_outputs)), small_kernel_threads);;
       c.row_lanes *= 2) {
    const u32 staged = c.row_lanes * direct_outputs + c.row_taps - 1;
    c.staging_rounds = ceil_div(staged, c.row_lanes);
    c.direct_scalars = small_kernel_threads / c.row_lanes * staged * (p.is_real ? 1 : 2);
    if (c.staging_rounds <= 2 * direct_outputs && c.direct_scalars * p.real_bytes <= limits.shared_bytes) break;
  }
  // A copy takes about as long as 110 instructions.
  const double instructions =
      p.kernel[1] * p.kernel[2] * (14 + p.kernel[0] * (p.is_real ? 1.8 : 5.0)) * p.real_bytes / scalar_bytes;
  const u64 outputs = volume({round_up(p.output[0], c.row_lanes * direct_outputs), p.output[1], p.output[2]});
  made.cost = static_cast<double>(outputs) * std::max(instructions / 110, 1.0 * p.element_bytes() / point_bytes);
  return made;
}

/// A block's valid outputs come first, because the kernel is rotated by its own length.
inline convolution_program block_convolution(const convolution_problem& p, u32 length, const device_limits& limits) {
  const bool is_whole = p.wraps && !p.is_real && length == p.signal[0];
  convolution_program made = convolution_by(convolution_algorithm::blocks, p, {length, 1, 1},
                                            {is_whole ? p.origin[0] : p.kernel[0] - 1, 0, 0});
  made.constants.is_whole = flag(is_whole);
  made.hop = is_whole ? length : length - p.kernel[0] + 1;
  made.transforms = ceil_div(p.output[0], made.hop * (p.is_real ? 2 : 1));
  pass only{.task = {.length = length,
                     .out = {.points = is_whole ? 0 : made.hop},
                     .convolves = true,
                     .real_bytes = p.real_bytes},
            .output_length = made.hop};
  const costed_shape best = best_shape(only.task, limits);
  only.shape = best.shape;
  made.transform = {.problem = {length, transform_kind::complex, p.real_bytes}, .passes = {only}};
  made.cost = best.cost * length * made.transforms;
  return made;
}

inline convolution_program block_convolution(const convolution_problem& p, const device_limits& limits) {
  convolution_program best;
  if (volume(p.signal) > p.signal[0] || volume(p.kernel) > p.kernel[0]) return best;
  std::vector<u32> lengths;
  if (p.wraps && !p.is_real && p.signal[0] > 1 && is_smooth(p.signal[0], largest_radix)) lengths.push_back(p.signal[0]);
  for (u32 power = 64; power <= 16384; power *= 2) {
    for (const u32 length : {power / 4 * 3, power}) {
      if (length > p.kernel[0] && length / 2 < std::max(p.output[0] + p.kernel[0], 32U)) lengths.push_back(length);
    }
  }
  for (const u32 length : lengths) {
    if (convolution_program made = block_convolution(p, length, limits); made.cost < best.cost) best = std::move(made);
  }
  return best;
}

/// The transforms are just long enough that what wraps round misses the outputs.
inline convolution_program whole_convolution(const convolution_problem& p, const device_limits& limits) {
  extents room = p.signal;
  double passes = 0;
  for (std::size_t axis = 0; axis < room.size(); ++axis) {
    const u32 needed = p.wraps ? p.signal[axis]
                               : std::max({p.signal[axis] + p.kernel[axis] - 1 - p.origin[axis],
                                           p.origin[axis] + p.output[axis], p.kernel[axis]});
    if (needed > max_fft_length(limits, p.real_bytes)) return {};
    if (!p.wraps) room[axis] = next_smooth(needed);
    passes += room[axis] > 8192 ? 2 : room[axis] > 1 ? 1 : 0;
  }
  convolution_program made = convolution_by(convolution_algorithm::whole, p, room, p.origin);
  if (1.0 * room[0] * room[1] * room[2] > 0x1p31 ||
      made.kernel_elements() * made.kernel_element_bytes() > limits.binding_bytes)
    return {};
  made.cost = static_cast<double>(volume(room)) * (2.3 * passes + 0.5) * p.element_bytes() / point_bytes;
  return made;
}

inline convolution_program plan_convolution(const convolution_problem& problem, convolution_algorithm wanted,
                                            const device_limits& limits) {
  using enum convolution_algorithm;
  convolution_program best;
  const auto consider = [&](convolution_algorithm algorithm,
                            convolution_program (*make)(const convolution_problem&, const device_limits&)) {
    if (wanted != automatic && wanted != algorithm) return;
    if (convolution_program made = make(problem, limits); made.cost < best.cost) best = std::move(made);
  };
  consider(direct, direct_convolution);
  consider(blocks, block_convolution);
  consider(whole, whole_convolution);
  return best;
}

}  // namespace detail
}  // namespace chirpvk
