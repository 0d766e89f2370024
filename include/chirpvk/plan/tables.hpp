#pragma once

// The numbers that kernels read from memory, computed in double precision and rounded once.

#include <complex>
#include <vector>

#include "chirpvk/plan/program.hpp"

namespace chirpvk::detail {

using table = std::vector<std::complex<float>>;

/// Appends one row for each twiddle that the stage's butterflies load; neighbouring butterflies read neighbours.
/// `fold` is the radix of which an earlier stage kept only half the outputs, or 1.
inline void append_stage_twiddles(table& out, const stage& s, u32 fold) {
  const u32 classes = fold / 2 + 1;
  const u64 turns = u64{s.done} / classes * fold * s.radix;
  const auto append_row = [&](u64 power) {
    for (u32 phase = 0; phase < s.done; ++phase) {
      out.emplace_back(unit_root((phase / classes * fold + phase % classes) * power, turns));
    }
  };
  for (u32 k = 1; k < s.first_odd; ++k) append_row(k * s.radix / s.first_odd);
  for (u32 k = 1; k < s.second_odd; ++k) append_row(k << s.twos);
  for (u32 level = s.twos; level-- > 0;) append_row(1U << level);
}

/// Where the chirp's spectrum starts: after the chirp, on a cache line.
inline u32 spectrum_start(const program& p) { return round_up(p.problem.length, 16U); }

/// The mean gain of the passes. The float roots of the levels of two all lie a little inside the unit circle, and
/// unlike other rounding that adds up in step: over Bluestein's three long transforms it would be the largest error.
inline double rounding_gain(const std::vector<pass>& passes) {
  double gain = 1;
  for (const pass& p : passes) {
    for (const stage& s : stages_of(p.task, p.shape)) {
      for (u32 extended = s.radix >> s.twos; extended < s.radix; extended *= 2) {
        for (u32 digit = 0; digit < extended; ++digit) {
          const std::complex<float> root(unit_root(digit, u64{2} * extended));
          gain += (std::abs(std::complex<double>(root)) - 1) / (2 * extended);
        }
      }
    }
  }
  return gain;
}

/// The chirp exp(-pi i n^2 / length), then the convolution's kernel, which the setup passes turn into its spectrum.
/// Nothing unless the program is Bluestein's.
inline table chirp_tables(const program& p) {
  if (p.padded_length == 0) return {};
  table out(spectrum_start(p) + p.padded_length);
  std::complex<float>* kernel = &out[spectrum_start(p)];
  // Two small tables stand in for millions of sines.
  const u64 turns = u64{2} * p.problem.length;
  const u64 step = std::bit_ceil(static_cast<u64>(std::sqrt(turns)));
  std::vector<std::complex<double>> fine;
  std::vector<std::complex<double>> coarse;
  for (u64 turn = 0; turn < step; ++turn) fine.push_back(unit_root(turn, turns));
  for (u64 turn = 0; turn < turns; turn += step) coarse.push_back(unit_root(turn, turns));
  const double divisor = p.padded_length * rounding_gain(p.passes) * rounding_gain(p.setup);
  for (u64 n = 0; n < p.problem.length; ++n) {
    const u64 turn = n * n % turns;
    const std::complex<double> chirp = coarse[turn / step] * fine[turn % step];
    out[n] = chirp;
    const std::complex<double> tap = std::conj(chirp) / divisor;
    if (n < p.problem.outputs()) kernel[n] = tap;
    if (n > 0 && n < p.problem.inputs()) kernel[p.padded_length - n] = tap;
  }
  return out;
}

}  // namespace chirpvk::detail
