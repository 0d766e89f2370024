#pragma once

// Transforms of host data in one call, on the default context. Each takes a contiguous range of floats or doubles, or
// of complex numbers of those, works in that precision, and blocks.

#include <complex>
#include <span>
#include <vector>

#include "chirpvk/fft/dct_plan.hpp"
#include "chirpvk/fft/fft_plan.hpp"
#include "chirpvk/fft/plan_cache.hpp"
#include "chirpvk/fft/real_fft_plan.hpp"

namespace chirpvk {

namespace detail {

template <class Range>
using value_in = std::remove_cvref_t<decltype(*std::data(std::declval<const Range&>()))>;
template <class Range>
using real_in = decltype(std::real(std::declval<value_in<Range>>()));
template <class Range>
using complex_vector = std::vector<std::complex<real_in<Range>>>;

/// `values` is a batch of the options' shape, which by default is that of a line of them.
template <class Plan, class Result, bool inverse, class Value, class Options>
std::vector<Result> transform_once(std::span<const Value> values, Options options) {
  require(!options.shape.empty() || options.axes.size() <= 1, "the options have axes, but no shape");
  if (options.shape.empty()) options.shape = {values.size()};
  const Plan plan = cached_plan<Plan>(options);
  std::vector<Result> result(inverse ? plan.signal_size(plan.spectra_in(values.size()))
                                     : plan.spectrum_size(plan.signals_in(values.size())));
  if constexpr (inverse) {
    plan.inverse(values, result);
  } else {
    plan.forward(values, result);
  }
  return result;
}

template <bool inverse, class Range>
complex_vector<Range> complex_once(const Range& values, const fft_options& options) {
  using complex = std::complex<real_in<Range>>;
  if constexpr (std::is_same_v<value_in<Range>, complex>) {
    return transform_once<fft_plan<real_in<Range>>, complex, inverse, complex>(values, options);
  } else {
    return complex_once<inverse>(std::vector<complex>(std::begin(values), std::end(values)), options);
  }
}

}  // namespace detail

/// Real values are taken as complex.
template <class Range>
detail::complex_vector<Range> fftn(const Range& signal, const fft_options& options) {
  return detail::complex_once<false>(signal, options);
}

template <class Range>
detail::complex_vector<Range> ifftn(const Range& spectrum, const fft_options& options) {
  return detail::complex_once<true>(spectrum, options);
}

template <class Range>
detail::complex_vector<Range> rfftn(const Range& signal, const fft_options& options) {
  using real = detail::real_in<Range>;
  static_assert(std::is_same_v<detail::value_in<Range>, real>, "a real transform takes floats or doubles");
  return detail::transform_once<real_fft_plan<real>, std::complex<real>, false, real>(signal, options);
}

/// The options give the signal's shape, because two lengths have the same number of bins.
template <class Range>
std::vector<detail::real_in<Range>> irfftn(const Range& spectrum, const fft_options& options) {
  using real = detail::real_in<Range>;
  static_assert(!std::is_same_v<detail::value_in<Range>, real>, "a spectrum is complex");
  detail::check_shape(options.shape);
  return detail::transform_once<real_fft_plan<real>, real, true, std::complex<real>>(spectrum, options);
}

/// Also the sine transform, and of any number of axes.
template <class Range>
std::vector<detail::real_in<Range>> dct(const Range& signal, const dct_options& options = {}) {
  using real = detail::real_in<Range>;
  return detail::transform_once<dct_plan<real>, real, false, real>(signal, options);
}

template <class Range>
std::vector<detail::real_in<Range>> idct(const Range& spectrum, const dct_options& options = {}) {
  using real = detail::real_in<Range>;
  return detail::transform_once<dct_plan<real>, real, true, real>(spectrum, options);
}

template <class Range>
detail::complex_vector<Range> fft(const Range& signal, norm scaling = norm::backward) {
  return fftn(signal, {.norm = scaling});
}

template <class Range>
detail::complex_vector<Range> ifft(const Range& spectrum, norm scaling = norm::backward) {
  return ifftn(spectrum, {.norm = scaling});
}

/// The first size / 2 + 1 bins.
template <class Range>
detail::complex_vector<Range> rfft(const Range& signal, norm scaling = norm::backward) {
  return rfftn(signal, {.norm = scaling});
}

template <class Range>
std::vector<detail::real_in<Range>> irfft(const Range& spectrum, std::size_t length, norm scaling = norm::backward) {
  detail::require(std::size(spectrum) == length / 2 + 1, "a length of ", length, " needs ", length / 2 + 1,
                  " bins, but the spectrum has ", std::size(spectrum));
  return irfftn(spectrum, {.shape = {length}, .norm = scaling});
}

}  // namespace chirpvk
