#pragma once

// Transforms of host data in one call, on the default context. Each blocks.

#include <complex>
#include <span>
#include <vector>

#include "chirpvk/fft/fft_plan.hpp"
#include "chirpvk/fft/plan_cache.hpp"
#include "chirpvk/fft/real_fft_plan.hpp"

namespace chirpvk {

namespace detail {

template <class Plan>
Plan cached_plan(std::size_t length, norm scaling) {
  static auto* const cache = new plan_cache<std::pair<std::size_t, norm>, Plan>;
  return cache->get({length, scaling}, [&] { return Plan(default_context(), {.shape = {length}, .norm = scaling}); });
}

}  // namespace detail

inline std::vector<std::complex<float>> fft(std::span<const std::complex<float>> signal,
                                            norm scaling = norm::backward) {
  const auto plan = detail::cached_plan<fft_plan<float>>(signal.size(), scaling);
  std::vector<std::complex<float>> spectrum(signal.size());
  plan.forward(signal, spectrum);
  return spectrum;
}

/// All the bins of a real signal.
template <class Signal>
requires std::is_convertible_v<const Signal&, std::span<const float>> std::vector<std::complex<float>> fft(
    const Signal& signal, norm scaling = norm::backward) {
  return fft(std::vector<std::complex<float>>(std::begin(signal), std::end(signal)), scaling);
}

inline std::vector<std::complex<float>> ifft(std::span<const std::complex<float>> spectrum,
                                             norm scaling = norm::backward) {
  const auto plan = detail::cached_plan<fft_plan<float>>(spectrum.size(), scaling);
  std::vector<std::complex<float>> signal(spectrum.size());
  plan.inverse(spectrum, signal);
  return signal;
}

/// The first size / 2 + 1 bins.
inline std::vector<std::complex<float>> rfft(std::span<const float> signal, norm scaling = norm::backward) {
  const auto plan = detail::cached_plan<real_fft_plan<float>>(signal.size(), scaling);
  std::vector<std::complex<float>> spectrum(plan.bins());
  plan.forward(signal, spectrum);
  return spectrum;
}

/// `length` is needed because two lengths have the same number of bins.
inline std::vector<float> irfft(std::span<const std::complex<float>> spectrum, std::size_t length,
                                norm scaling = norm::backward) {
  detail::require(spectrum.size() == length / 2 + 1, "a length of ", length, " needs ", length / 2 + 1,
                  " bins, but the spectrum has ", spectrum.size());
  const auto plan = detail::cached_plan<real_fft_plan<float>>(length, scaling);
  std::vector<float> signal(length);
  plan.inverse(spectrum, signal);
  return signal;
}

}  // namespace chirpvk
