#pragma once

// Cosine and sine transforms as FFTs: the samples are folded into points, and twisted before or after.
// Types II and III are Makhoul's algorithm. A sine transform of type II to IV is the cosine one with the order of the
// samples reversed at one end, and their signs alternating at the other.

#include <complex>
#include <numbers>

#include "chirpvk/plan/program.hpp"

namespace chirpvk::detail {

/// The samples that a transform and its inverse multiply by, together.
inline u64 cosine_period(const cosine_transform& c) {
  return 2 * (c.type != 1 ? u64{c.samples} : c.is_sine ? u64{c.samples} + 1 : u64{c.samples} - 1);
}

struct cosine_recipe {
  u64 length = 0;
  transform_kind kind = transform_kind::complex;
  u32 source_folding = 0;
  u32 sink_folding = 0;
  bool twists_input = false;
  bool twists_output = false;
};

/// All zero for an FFT.
inline cosine_recipe recipe_of(const cosine_transform& c) {
  using enum transform_kind;
  const bool scales_edges = c.is_orthogonal && !c.is_sine;
  const u32 mirrored = c.is_sine ? folding_odd : folding_even;
  switch (c.type) {
    case 1: return {cosine_period(c), real_to_half, mirrored, mirrored, scales_edges, scales_edges};
    case 2: return {c.samples, real_to_half, folding_shuffled, folding_paired, false, true};
    case 3: return {c.samples, half_to_real, folding_paired, folding_shuffled, true, false};
    case 4:
      if (c.samples % 2 != 0) return {c.samples, complex, folding_shuffled, folding_even, true, true};
      return {c.samples / 2, complex, folding_interleaved, folding_interleaved, true, true};
    default: return {};
  }
}

/// The factor of input or output `i`. A half spectrum's upper bins mirror the lower ones, and so do their factors.
template <class Real>
std::complex<Real> cosine_twist(const cosine_transform& c, u64 i, bool of_output) {
  const u64 n = c.samples;
  constexpr Real root_two = std::numbers::sqrt2_v<Real>;
  const Real edge = !c.is_orthogonal ? 1 : of_output ? 1 / root_two : root_two;
  if (c.type == 1) return i == 0 || i == n - 1 ? edge : 1;
  if (c.type == 4 && n % 2 == 0)
    return of_output ? Real{2} * unit_root<Real>(i, 2 * n) : unit_root<Real>(4 * i + 1, 8 * n);
  if (c.type == 4) {
    // The odd samples stand for angles half a turn away.
    return of_output ? Real{2} * unit_root<Real>(2 * i + 1, 8 * n) : unit_root<Real>(2 * i < n ? i : i + n, 2 * n);
  }
  // The core takes only the real part of the middle bin.
  if (c.type == 3 && 2 * i == n) return root_two;
  const Real size = (i == 0 ? edge : 1) * (of_output ? 2 : 1);
  return size * unit_root<Real>(2 * i <= n ? i : 3 * n + i, 4 * n);
}

}  // namespace chirpvk::detail
