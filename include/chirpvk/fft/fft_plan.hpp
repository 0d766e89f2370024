#pragma once

#include "chirpvk/fft/transform_plan.hpp"

namespace chirpvk {

/// Complex transforms of one length: X[k] = sum of x[n] exp(-2 pi i k n / length), and its inverse.
/// Immutable, cheap to copy, and safe to share between threads.
///
/// Each call does as many transforms as its input holds, one after another. The output has the same size. It may be
/// the input itself; otherwise the two must not overlap, and the input is left unchanged.
template <class Real>
class fft_plan {
  static_assert(std::is_same_v<Real, float>, "fft_plan supports float");

 public:
  using complex = std::complex<Real>;

  /// Compiles pipelines and uploads tables. Blocks.
  fft_plan(const context& ctx, const fft_options& options) : plan_(ctx, options, detail::transform_kind::complex) {}

  /// Every length from 1 to this can be planned.
  static std::size_t max_length(const context& ctx) { return detail::max_length(ctx); }

  void forward(recorder& rec, const buffer_view<const complex>& in, const buffer_view<complex>& out) const {
    plan_.record(rec, in, out, false);
  }
  void inverse(recorder& rec, const buffer_view<const complex>& in, const buffer_view<complex>& out) const {
    plan_.record(rec, in, out, true);
  }

  /// On host memory. Blocks.
  void forward(std::span<const complex> in, std::span<complex> out) const { plan_.call(in, out, false); }
  void inverse(std::span<const complex> in, std::span<complex> out) const { plan_.call(in, out, true); }

  [[nodiscard]] std::size_t length() const { return plan_.problem().length; }
  /// The device memory that the plan holds.
  [[nodiscard]] std::size_t table_bytes() const { return plan_.table_bytes(); }
  /// The passes that the planner chose, for people to read.
  [[nodiscard]] std::string describe() const { return plan_.describe(); }

 private:
  detail::transform_plan<complex, complex> plan_;
};

}  // namespace chirpvk
