#pragma once

#include "chirpvk/fft/transform_plan.hpp"

namespace chirpvk {

/// Transforms between real samples and the first length / 2 + 1 bins of their spectrum along the last of the axes, like
/// NumPy's rfftn and irfftn. Otherwise like fft_plan. The inverse ignores the imaginary parts of DC and Nyquist.
template <class Signal, class Spectrum = Signal>
class real_fft_plan : public detail::transform_plan<detail::storage<Signal, true>, detail::storage<Spectrum, false>> {
 public:
  /// Compiles pipelines and uploads tables. Blocks.
  real_fft_plan(const context& ctx, const fft_options& options)
      : real_fft_plan::transform_plan(ctx, options, detail::transform_kind::real_to_half) {}

  /// Every length from 1 to this can be planned.
  static std::size_t max_length(const context& ctx) { return detail::max_length(ctx, real_fft_plan::real_bytes); }

  [[nodiscard]] std::size_t bins() const { return this->length() / 2 + 1; }
};

/// The signal's layout for a real transform in place: each row has room for its bins.
inline array_layout padded_rows(std::vector<std::size_t> shape) {
  detail::check_shape(shape);
  shape.back() = 2 * (shape.back() / 2 + 1);
  return {.shape = std::move(shape)};
}

}  // namespace chirpvk
