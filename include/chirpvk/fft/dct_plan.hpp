#pragma once

#include "chirpvk/fft/transform_plan.hpp"

namespace chirpvk {

/// Cosine or sine transforms of real arrays. forward() is SciPy's dctn or dstn, and inverse() its idctn or idstn of the
/// same type. Otherwise like fft_plan.
template <class Signal, class Spectrum = Signal>
class dct_plan : public detail::transform_plan<detail::storage<Signal, true>, detail::storage<Spectrum, true>> {
 public:
  /// Compiles pipelines and uploads tables. Blocks.
  dct_plan(const context& ctx, const dct_options& options)
      : dct_plan::transform_plan(
            ctx, {options.shape, options.axes, options.norm, options.signal, options.spectrum, false, options.effort},
            detail::transform_kind::complex, cosine_of(options)) {}

  /// Every length from 1 to this can be planned.
  static std::size_t max_length(const context& ctx) { return detail::max_length(ctx, dct_plan::real_bytes, true); }

 private:
  static detail::cosine_transform cosine_of(const dct_options& options) {
    detail::require(options.type >= 1 && options.type <= 4, "the type must be 1, 2, 3 or 4, but is ", options.type);
    return {.type = static_cast<detail::u32>(options.type),
            .is_sine = options.sine,
            .is_orthogonal = options.norm == norm::ortho};
  }
};

}  // namespace chirpvk
