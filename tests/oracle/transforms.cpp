#include "oracle/transforms.hpp"

#include <fftw3.h>

#include <mutex>

namespace oracle {
namespace {

/// FFTW's planner is not thread-safe.
template <class MakePlan>
void execute(MakePlan make) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  fftw_plan plan = make();
  fftw_execute(plan);
  fftw_destroy_plan(plan);
}

fftw_complex* raw(std::vector<complex>& values) { return reinterpret_cast<fftw_complex*>(values.data()); }

}  // namespace

std::vector<complex> fft(std::vector<complex> rows, std::size_t length, bool inverse) {
  const auto n = static_cast<int>(length);
  execute([&] {
    return fftw_plan_many_dft(1, &n, static_cast<int>(rows.size() / length), raw(rows), nullptr, 1, n, raw(rows),
                              nullptr, 1, n, inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
  });
  return rows;
}

std::vector<complex> rfft(std::vector<double> rows, std::size_t length) {
  const auto n = static_cast<int>(length);
  std::vector<complex> spectra(rows.size() / length * (length / 2 + 1));
  execute([&] {
    return fftw_plan_many_dft_r2c(1, &n, static_cast<int>(rows.size() / length), rows.data(), nullptr, 1, n,
                                  raw(spectra), nullptr, 1, n / 2 + 1, FFTW_ESTIMATE);
  });
  return spectra;
}

std::vector<double> irfft(std::vector<complex> rows, std::size_t length) {
  const auto n = static_cast<int>(length);
  const std::size_t bins = length / 2 + 1;
  for (std::size_t start = 0; start < rows.size(); start += bins) {
    rows[start].imag(0);
    if (length % 2 == 0) rows[start + bins - 1].imag(0);
  }
  std::vector<double> signals(rows.size() / bins * length);
  execute([&] {
    return fftw_plan_many_dft_c2r(1, &n, static_cast<int>(rows.size() / bins), raw(rows), nullptr, 1, n / 2 + 1,
                                  signals.data(), nullptr, 1, n, FFTW_ESTIMATE);
  });
  return signals;
}

}  // namespace oracle
