#pragma once

#include <memory>

#include "chirpvk/convolve/modules.hpp"
#include "chirpvk/convolve/options.hpp"
#include "chirpvk/fft/direction.hpp"

namespace chirpvk {

struct product_options {
  bool conjugate = false;  ///< The second factor, for a correlation.
};

/// The inverse transform of a product of spectra, which multiplies them as it loads them. `T` is the signal's type:
/// for float or double the options are a real_fft_plan's, and for a std::complex an fft_plan's.
template <class T>
class inverse_product_plan {
  static_assert(detail::is_sample_type<T>, "inverse_product_plan supports float and double, real or complex");
  using real = detail::real_of<T>;
  using signal = detail::storage<real, std::is_same_v<T, real>>;
  using spectrum = detail::storage<real, false>;

 public:
  using complex = std::complex<real>;

  /// Compiles pipelines and uploads tables. Blocks.
  inverse_product_plan(const context& ctx, const fft_options& options) {
    using namespace detail;
    require(!options.half_arithmetic && options.effort == effort::estimate,
            "an inverse product has no half arithmetic, and cannot be measured");
    const transform_kind kind = signal::format.is_real ? transform_kind::real_to_half : transform_kind::complex;
    array_problem problem = inverse_of(checked_problem(ctx, options, kind, {}, signal::format, spectrum::format));
    problem.input.format.is_product = true;
    inverse_ = std::make_shared<const direction>(
        ctx, problem, make_engine<real>(ctx, problem, convolution_modules_in<real>().transforms), options.norm, true);
  }

  /// `b` is as many spectra as `a`, or one for them all. The output may be `a`, as in place, but must not overlap `b`.
  void operator()(recorder& rec, const buffer_view<const complex>& a, const buffer_view<const complex>& b,
                  const buffer_view<T>& out, const product_options& options = {}) const {
    using namespace detail;
    const array_side& side = inverse_->problem().input;
    const u64 count = items_in(side, a.size(), "input");
    const u64 factors = items_in(side, b.size(), "second factor");
    const bool repeats = factors == 1 && count > 1;
    require(factors == count || factors == 1, "the second factor must be 1 spectrum or ", count, ", but is ", factors);
    require(!repeats || side.distance >= side.span(), "one second factor cannot serve items that are interleaved");
    const region memory = rec.use(b, "second factor");
    require(!memory.overlaps(rec.use(out, "output")), "the second factor and the output overlap");
    inverse_->record<spectrum, signal>(rec, a, out,
                                       {repeats ? memory.part(0, side.span() * sizeof(complex)) : memory,
                                        repeats ? side.distance : 0, 0, options.conjugate});
  }

 private:
  std::shared_ptr<const detail::direction> inverse_;
};

}  // namespace chirpvk
