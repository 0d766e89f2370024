#pragma once

// The numbers that kernels read from memory, computed in higher precision and rounded once.

#include <complex>
#include <vector>

#include "chirpvk/plan/cosines.hpp"
#include "chirpvk/plan/program.hpp"

namespace chirpvk::detail {

template <class Real>
using table_of = std::vector<std::complex<Real>>;
using table = table_of<float>;

/// Appends one row for each twiddle that the stage's butterflies load; neighbouring butterflies read neighbours.
/// `fold` is the radix of which an earlier stage kept only half the outputs, or 1.
template <class Real>
void append_stage_twiddles(table_of<Real>& out, const stage& s, u32 fold) {
  const u32 classes = fold / 2 + 1;
  const u32 phases = s.done / s.settled;
  const u64 turns = u64{phases} / classes * fold * s.radix;
  const auto append_row = [&](u64 power) {
    for (u32 phase = 0; phase < phases; ++phase) {
      out.emplace_back(unit_root<finer<Real>>((phase / classes * fold + phase % classes) * power, turns));
    }
  };
  for (u32 k = 1; k < s.first_odd; ++k) append_row(k * s.radix / s.first_odd);
  for (u32 k = 1; k < s.second_odd; ++k) append_row(k << s.twos);
  for (u32 level = s.twos; level-- > 0;) append_row(1U << level);
}

/// The input's twists start the tables. The output's follow on a cache line, unless they are the same chirp.
inline u32 output_twists_start(const program& p) {
  const bool are_apart = p.problem.cosine.type > 0 && p.passes.front().task.in.twists;
  return are_apart ? round_up(p.problem.length, 16U) : 0;
}

/// Then comes the chirp's spectrum.
inline u32 spectrum_start(const program& p) {
  return output_twists_start(p) + (p.passes.back().task.out.twists ? round_up(p.problem.length, 16U) : 0);
}

/// The mean gain of the passes. The float roots of the levels of two all lie a little inside the unit circle, and
/// unlike other rounding that adds up in step: over Bluestein's three long transforms it would be the largest error.
template <class Real>
finer<Real> rounding_gain(const std::vector<pass>& passes) {
  finer<Real> gain = 1;
  for (const pass& p : passes) {
    for (const stage& s : stages_of(p.task, p.shape)) {
      for (u32 extended = s.radix >> s.twos; extended < s.radix; extended *= 2) {
        for (u32 digit = 0; digit < extended; ++digit) {
          const std::complex<Real> root(unit_root<finer<Real>>(digit, u64{2} * extended));
          gain += (std::abs(std::complex<finer<Real>>(root)) - 1) / (2 * extended);
        }
      }
    }
  }
  return gain;
}

/// exp(-pi i n^2 / length). Two small tables stand in for millions of sines.
template <class Real>
class chirp {
 public:
  explicit chirp(u64 length) : turns_(2 * length), step_(std::bit_ceil(static_cast<u64>(std::sqrt(turns_)))) {
    for (u64 turn = 0; turn < step_; ++turn) fine_.push_back(unit_root<Real>(turn, turns_));
    for (u64 turn = 0; turn < turns_; turn += step_) coarse_.push_back(unit_root<Real>(turn, turns_));
  }

  std::complex<Real> operator()(u64 n) const {
    const u64 turn = n * n % turns_;
    return coarse_[turn / step_] * fine_[turn % step_];
  }

 private:
  u64 turns_;
  u64 step_;
  table_of<Real> fine_;
  table_of<Real> coarse_;
};

template <class Real>
table_of<Real> whole_turn(u32 length) {
  table_of<Real> roots(length);
  for (u32 n = 0; n < length; ++n) roots[n] = unit_root<finer<Real>>(n, length);
  return roots;
}

/// The twists of the two ends: Bluestein's chirp, a cosine transform's factors, or their products. Then the kernel of
/// Bluestein's convolution, which the setup passes turn into its spectrum.
template <class Real = float>
table_of<Real> twist_tables(const program& p) {
  using fine = finer<Real>;
  const transform& problem = p.problem;
  const bool twists_input = p.passes.front().task.in.twists;
  const bool twists_output = p.passes.back().task.out.twists;
  if (problem.rest_length > 1) return whole_turn<Real>(problem.block[0] * problem.rest_length);
  if (!twists_input && !twists_output) return {};
  table_of<Real> out(spectrum_start(p) + p.padded_length);
  std::complex<Real>* output_twists = out.data() + output_twists_start(p);
  std::complex<Real>* kernel = out.data() + spectrum_start(p);
  const cosine_recipe recipe = recipe_of(problem.cosine);
  const chirp<fine> chirp_at(p.padded_length > 0 ? problem.length : 1);
  const fine divisor = p.padded_length * rounding_gain<Real>(p.passes) * rounding_gain<Real>(p.setup);
  for (u64 n = 0; n < problem.length; ++n) {
    const std::complex<fine> common = p.padded_length > 0 ? chirp_at(n) : 1;
    if (twists_input) out[n] = recipe.twists_input ? common * cosine_twist<fine>(problem.cosine, n, false) : common;
    if (twists_output)
      output_twists[n] = recipe.twists_output ? common * cosine_twist<fine>(problem.cosine, n, true) : common;
    if (p.padded_length == 0) continue;
    const std::complex<fine> tap = std::conj(common) / divisor;
    if (n < problem.outputs()) kernel[n] = tap;
    if (n > 0 && n < problem.inputs()) kernel[p.padded_length - n] = tap;
  }
  return out;
}

}  // namespace chirpvk::detail
