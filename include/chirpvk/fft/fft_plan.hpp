#pragma once

#include "chirpvk/fft/transform_plan.hpp"

namespace chirpvk {

/// Complex transforms over some axes of an array: X[k] = sum of x[n] exp(-2 pi i k n / length), and its inverse.
/// Immutable, cheap to copy, and safe to share between threads.
///
/// `Signal` and `Spectrum` say how the two ends are stored: as `float`, `double` or `half`, `split<>` or in `texels<>`.
/// Each call does as many transforms as its input holds. The output may be the input itself; otherwise the two must not
/// overlap, and the input is left unchanged.
template <class Signal, class Spectrum = Signal>
class fft_plan : public detail::transform_plan<detail::storage<Signal, false>, detail::storage<Spectrum, false>> {
 public:
  /// Compiles pipelines and uploads tables. Blocks.
  fft_plan(const context& ctx, const fft_options& options)
      : fft_plan::transform_plan(ctx, options, detail::transform_kind::complex) {}

  /// Every length from 1 to this can be planned.
  static std::size_t max_length(const context& ctx) { return detail::max_length(ctx, fft_plan::real_bytes); }
};

}  // namespace chirpvk
