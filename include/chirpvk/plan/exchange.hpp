#pragma once

// Lays an exchange out in shared memory. A slot is a linear function of four coordinates, so a butterfly's points are
// one address plus constants. The order of the coordinates and the padding come from counting bank conflicts.

#include <array>
#include <limits>
#include <vector>

#include "chirpvk/plan/kernel.hpp"

namespace chirpvk::detail {

using slot_coordinates = std::array<u32, 4>;  ///< Transform, phase, digit, group.

/// Where the outputs of `from` have a phase of `to`, or its mirror image; see shaders/core/exchange.glsl.
inline u32 kept_phase(const stage& from, const stage& to, u32 phase) {
  if (to.earlier_fold == 0) return phase;
  const u32 classes = to.earlier_fold / 2 + 1;
  if (phase % to.earlier_fold >= classes) phase = from.done * from.kept / classes * to.earlier_fold - phase;
  return phase / to.earlier_fold * classes + phase % to.earlier_fold;
}

/// The coordinates that some of the workgroup's memory requests touch: `banks` lanes a request.
class exchange_requests {
 public:
  exchange_requests(const stage& from, const stage& to, const kernel_shape& shape, u32 slot_size)
      : banks_(std::min(128 / slot_size, 32U)) {
    sample(from, shape, [&](u32 transform, u32 butterfly) -> slot_coordinates {
      return {transform, butterfly % from.done, 0, butterfly / from.done};
    });
    sample(to, shape, [&](u32 transform, u32 butterfly) -> slot_coordinates {
      const u32 phase = kept_phase(from, to, butterfly % to.done);
      return {transform, phase % from.done, phase / from.done, butterfly / to.done};
    });
  }

  [[nodiscard]] u32 banks() const { return banks_; }

  /// Turns that a request takes on average; 1 is free of conflicts. The count stops once it is past `enough`.
  [[nodiscard]] double turns(const slot_coordinates& strides, double enough = INFINITY) const {
    const auto count = static_cast<double>(requests_.size());
    double total = count;
    for (const auto& request : requests_) {
      std::array<std::uint8_t, 32> hits{};
      std::uint8_t worst = 0;
      for (const slot_coordinates& at : request) {
        const u32 slot = at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2] + at[3] * strides[3];
        worst = std::max(worst, ++hits[slot & (banks_ - 1)]);
      }
      total += worst - 1;
      if (total > enough * count + 0.5) break;
    }
    return total / count;
  }

 private:
  template <class Coordinates>
  void sample(const stage& s, const kernel_shape& shape, Coordinates coordinates) {
    const u32 total = shape.transforms * s.butterflies;
    for (u32 i = 0; i < 12; ++i) {
      auto& request = requests_.emplace_back();
      const u32 first = i * 7 % ceil_div(total, banks_) * banks_;
      for (u32 id = first; id < std::min(first + banks_, total); ++id) {
        const u32 lanes = s.butterflies / s.lane_step;
        request.push_back(s.across != 0
                              ? coordinates(id % shape.transforms, id / shape.transforms)
                              : coordinates(id / s.butterflies, id % lanes * s.lane_step + id % s.butterflies / lanes));
      }
    }
  }

  u32 banks_;
  std::vector<std::vector<slot_coordinates>> requests_;
};

/// Sets the slot strides of `to`, within `bytes`, and returns the slots they span.
inline u32 lay_out_exchange(const stage& from, stage& to, const kernel_shape& shape, u32 slot_size, u32 bytes) {
  const exchange_requests requests(from, to, shape, slot_size);
  const slot_coordinates sizes{shape.transforms, from.done, from.kept, from.butterflies / from.done / shape.slices};
  const double unpadded = sizes[0] * sizes[1] * sizes[2] * sizes[3];
  double best = std::numeric_limits<double>::infinity();
  u32 best_span = 0;

  // Returns the layout's score, and keeps the best. Padding costs occupancy, so it must pay for itself.
  const auto try_layout = [&](const slot_coordinates& order, const slot_coordinates& padding, double to_beat) {
    slot_coordinates strides{};
    u32 span = 1;
    for (const u32 axis : order) {
      strides[axis] = span + padding[axis];
      span += strides[axis] * (sizes[axis] - 1);
    }
    if (span > bytes / slot_size) return std::numeric_limits<double>::infinity();
    const double score = requests.turns(strides, to_beat - 2 * span / unpadded) + 2 * span / unpadded;
    if (score < best) {
      best = score;
      best_span = span;
      to.transform_slots = strides[0];
      to.phase_slots = strides[1];
      to.digit_slots = strides[2];
      to.group_slots = strides[3];
    }
    return score;
  };

  constexpr std::array<slot_coordinates, 4> orders{{{1, 2, 3, 0}, {1, 3, 2, 0}, {0, 1, 2, 3}, {0, 1, 3, 2}}};
  for (const slot_coordinates& order : orders) {
    // Steepest descent: each step changes the one padding that helps most.
    slot_coordinates padding{};
    double reached = try_layout(order, padding, INFINITY);
    for (double before = 0; reached != before && best > 3;) {
      before = reached;
      const slot_coordinates start = padding;
      for (const u32 axis : {order[1], order[2], order[3]}) {
        slot_coordinates trial = start;
        for (trial[axis] = 0; trial[axis] < requests.banks() && sizes[axis] > 1; ++trial[axis]) {
          if (const double score = try_layout(order, trial, reached); score < reached) {
            reached = score;
            padding = trial;
          }
        }
      }
    }
  }
  return best_span;
}

}  // namespace chirpvk::detail
