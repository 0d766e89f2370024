#pragma once

#include <future>

#include "chirpvk/fft/transform_plan.hpp"

namespace chirpvk {

/// Transforms between `length` real samples and the first length / 2 + 1 bins of their spectrum, like NumPy's rfft
/// and irfft. Immutable, cheap to copy, and safe to share between threads.
///
/// Each call does as many transforms as its input holds. The input and the output must not overlap, and the input is
/// left unchanged. The inverse ignores the imaginary parts of DC and Nyquist.
template <class Real>
class real_fft_plan {
  static_assert(std::is_same_v<Real, float>, "real_fft_plan supports float");

 public:
  using complex = std::complex<Real>;

  /// Compiles pipelines and uploads tables. Blocks.
  real_fft_plan(const context& ctx, const fft_options& options)
      : real_fft_plan(ctx, options, std::async(std::launch::async, [&] {
                        return inverse_plan(ctx, options, detail::transform_kind::half_to_real);
                      })) {}

  /// Every length from 1 to this can be planned.
  static std::size_t max_length(const context& ctx) { return detail::max_length(ctx); }

  void forward(recorder& rec, const buffer_view<const Real>& in, const buffer_view<complex>& out) const {
    forward_.record(rec, in, out, false);
  }
  void inverse(recorder& rec, const buffer_view<const complex>& in, const buffer_view<Real>& out) const {
    inverse_.record(rec, in, out, true);
  }

  /// On host memory. Blocks.
  void forward(std::span<const Real> in, std::span<complex> out) const { forward_.call(in, out, false); }
  void inverse(std::span<const complex> in, std::span<Real> out) const { inverse_.call(in, out, true); }

  [[nodiscard]] std::size_t length() const { return forward_.problem().length; }
  [[nodiscard]] std::size_t bins() const { return forward_.problem().outputs(); }
  /// The device memory that the plan holds.
  [[nodiscard]] std::size_t table_bytes() const { return forward_.table_bytes() + inverse_.table_bytes(); }
  /// The passes that the planner chose, for people to read.
  [[nodiscard]] std::string describe() const {
    return "forward: " + forward_.describe() + "\ninverse: " + inverse_.describe();
  }

 private:
  using inverse_plan = detail::transform_plan<complex, Real>;

  real_fft_plan(const context& ctx, const fft_options& options, std::future<inverse_plan> inverse)
      : forward_(ctx, options, detail::transform_kind::real_to_half), inverse_(inverse.get()) {}

  detail::transform_plan<Real, complex> forward_;
  inverse_plan inverse_;
};

}  // namespace chirpvk
