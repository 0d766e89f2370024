#pragma once

// A kernel is one specialization of the FFT core: a task, and the shape in which a workgroup carries it out.

#include <bit>
#include <functional>
#include <vector>

#include "chirpvk/plan/numbers.hpp"
#include "chirpvk/recipe.hpp"

namespace chirpvk::detail {

#define CHIRPVK_NUMBER(name, value) inline constexpr u32 name = value;
#include "chirpvk/plan/shared/ids.inc"
#undef CHIRPVK_NUMBER

inline constexpr u32 scalar_bytes = 4;  ///< Of a float.
inline constexpr u32 point_bytes = 2 * scalar_bytes;

/// All that planning knows of a device. The defaults are what Vulkan guarantees.
struct device_limits {
  u32 shared_bytes = 16384;           ///< For one workgroup.
  u32 resident_shared_bytes = 16384;  ///< For all the workgroups on a multiprocessor.
  u32 threads = 128;
  u64 binding_bytes = u64{1} << 27;
  bool is_software = false;
  u32 extra_bindings = 1;  ///< Storage buffers beside the source, the sink and the tables: 1 or 2.
  u64 scratch_bytes = u64{256} << 20;
  u32 multiprocessors = 0;  ///< 0 if the driver does not tell.
  /// What was measured or pinned for a transform of this name.
  std::function<std::optional<recipe>(const std::string&)> recipe_for{};
};

/// What a kernel does to its points at one end, beyond moving them.
struct kernel_end {
  bool columns = false;  ///< Neighbours in memory belong to neighbouring transforms.
  bool reals = false;
  bool half_spectrum = false;
  bool chirps = false;
  u32 points = 0;  ///< Above 0: the input is zero, or the output dropped, from this point of a transform on.
  /// If the end works in shared memory: its scalars for each transform, and for the workgroup.
  u32 shared_each = 0;
  u32 shared_fixed = 0;
  bool twists = false;
  u32 element_bytes = 0;  ///< Above 0 if elements in memory are not the kernel's own numbers.
  u32 pitch = 0;          ///< Above 0: the elements from point to point of a column, if not the task's columns.
  bool is_hook = false;
  bool holds_texels = false;  ///< The results of several tiles wait in registers.

  friend bool operator==(const kernel_end&, const kernel_end&) = default;
};

struct kernel_task {
  u32 length = 1;
  u32 columns = 0;  ///< Transforms in a row of a split transform; 0 if the kernel does whole items.
  kernel_end in{};
  kernel_end out{};
  bool shifted = false;      ///< Continues the transform that earlier passes began.
  bool convolves = false;    ///< Transform, multiply by the spectrum, transform again.
  u32 reserved_scalars = 0;  ///< Shared memory that the ends keep to themselves.

  u32 real_bytes = scalar_bytes;   ///< Of the arithmetic.
  bool spans_items = false;        ///< Though split, a tile holds neighbouring items.
  std::array<u32, 2> block{1, 1};  ///< The first and the middle axis of a block. The rest of the length is its last.
  double load = 0;                 ///< Above 0: the batch is small, and a multiprocessor gets only so many points.

  [[nodiscard]] bool is_block() const { return block[0] > 1; }
  /// The registers, and the time, that a number takes beside a float.
  [[nodiscard]] double width() const { return 1.0 * real_bytes / scalar_bytes; }
  /// The first stage passes on only half its outputs.
  [[nodiscard]] bool halves_first() const { return in.reals && out.half_spectrum; }
  /// The last stage is given only half its inputs.
  [[nodiscard]] bool halves_last() const { return in.half_spectrum && !in.chirps && columns == 0; }

  friend bool operator==(const kernel_task&, const kernel_task&) = default;
};

struct kernel_shape {
  /// Radix 1 only moves points, so that short transforms reach memory in whole lines.
  std::vector<u32> radices{};
  u32 transforms = 1;
  u32 threads = 32;
  u32 parts = 1;
  u32 slices = 1;
};

#define CHIRPVK_CONSTANT(id, name) u32 name = 0;
struct stage {
#include "chirpvk/plan/shared/stage_constants.inc"
};
#undef CHIRPVK_CONSTANT

/// The stage's radix and levels. Two odd levels take fewer operations than one.
inline stage factor_radix(u32 radix) {
  const auto twos = static_cast<u32>(std::countr_zero(radix));
  const u32 odd = radix >> twos;
  u32 second = 1;
  for (u32 factor = 3; factor * factor <= odd; factor += 2) {
    if (odd % factor == 0) second = factor;
  }
  return {.radix = radix, .first_odd = odd / second, .second_odd = second, .twos = twos};
}

inline bool is_twiddled(const stage& s) { return s.done > s.settled || s.shift_step > 0; }

/// Twiddles that a butterfly loads.
inline u32 twiddle_rows(const stage& s) { return s.first_odd + s.second_odd - 2 + s.twos; }

/// The radix whose digit a real transform keeps only half of, or 1.
inline u32 fold_radix(const kernel_task& task, const std::vector<u32>& radices) {
  u32 found = 1;
  for (const u32 radix : radices) {
    if (radix > 1 && (task.halves_last() || (task.halves_first() && found == 1))) found = radix;
  }
  return found;
}

/// The kernel's stages, without their tables and exchange layouts.
inline std::vector<stage> stages_of(const kernel_task& task, const kernel_shape& shape) {
  const std::size_t count = shape.radices.size();
  const u32 fold = fold_radix(task, shape.radices);
  std::vector<stage> stages(task.convolves ? 2 * count : count);
  u32 done = 1;
  u32 remaining = task.length;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stage& s = stages[i];
    s = factor_radix(shape.radices[i < count ? i : 2 * count - 1 - i]);
    if (i == count) {
      s.restarts = done = 1;
      remaining = task.length;
    }
    const bool is_first = s.radix > 1 && remaining == task.length;
    const bool is_last = s.radix > 1 && remaining == s.radix;
    remaining /= s.radix;
    s.is_real = task.halves_first() && is_first ? 1 : 0;
    s.given = task.halves_last() && is_last ? s.radix / 2 + 1 : s.radix;
    s.kept = s.is_real != 0 ? s.radix / 2 + 1 : s.radix;
    s.done = done;
    s.butterflies = done * (task.halves_last() && remaining > 1 ? remaining / fold * (fold / 2 + 1) : remaining);
    s.rounds = ceil_div(shape.transforms * s.butterflies, shape.threads);
    s.across = (i + 1 == stages.size() ? task.out : task.in).columns ? 1 : 0;
    s.shift_step = task.shifted && i < count ? remaining : 0;
    const u32 earlier_axes = task.block[0] * task.block[1];
    s.settled = done >= earlier_axes ? earlier_axes : done >= task.block[0] ? task.block[0] : 1;
    // A block's last axis comes out as the highest digits, but lies along the rows of memory.
    s.lane_step = i + 1 == stages.size() && s.across == 0 ? s.settled : 1;
    done *= s.kept;
  }
  if (stage& last = stages.back(); task.halves_first() && task.length / last.radix > fold) {
    last.earlier_fold = fold;
    last.done = last.butterflies = task.length / last.radix / 2 + 1;
    last.rounds = ceil_div(shape.transforms * last.butterflies, shape.threads);
  }
  if (task.in.points > 0) stages.front().given = ceil_div(task.in.points, task.length / stages.front().radix);
  if (task.out.points > 0) stages.back().kept = ceil_div(task.out.points, task.length / stages.back().radix);
  return stages;
}

/// The same for one stage, which may class the bins anew.
inline u32 fold_radix(const kernel_task& task, const std::vector<u32>& radices, const stage& s) {
  return s.earlier_fold > 0 ? task.length / s.radix : fold_radix(task, radices);
}

inline u32 held_points(const std::vector<stage>& stages) {
  u32 most = 0;
  for (const stage& s : stages) most = std::max(most, s.rounds * s.radix);
  return most;
}

/// The registers that those points take.
inline double held_registers(const kernel_task& task, const std::vector<stage>& stages) {
  u32 most = 0;
  for (const stage& s : stages) {
    // A butterfly that is given half its inputs still grows while it is computed.
    const bool is_given_half = s.given < s.radix && s.done > 1;
    const u32 each = s.is_real != 0 || is_given_half ? s.radix + 2 : 2 * s.radix;
    most = std::max(most, s.rounds * each + (is_given_half ? s.radix / 2 : 0));
  }
  return most * task.width() + (task.out.holds_texels ? 3 * stages.back().rounds * stages.back().kept : 0);
}

/// Scalars that the ends of a tile keep in shared memory.
inline u32 end_scalars(const kernel_task& task, const kernel_shape& shape) {
  const auto of = [&](const kernel_end& end) { return shape.transforms * end.shared_each + end.shared_fixed; };
  return std::max(of(task.in), of(task.out));
}

/// Shared memory for the exchanges and the ends to take turns in.
inline u32 free_shared_bytes(const kernel_task& task, const device_limits& limits) {
  return limits.shared_bytes - task.reserved_scalars * scalar_bytes;
}

/// Bytes of one slot of an exchange.
inline u32 slot_bytes(const kernel_task& task, const kernel_shape& shape) { return 2 * task.real_bytes / shape.parts; }

}  // namespace chirpvk::detail
