#include "oracle/transforms.hpp"

#include <fftw3.h>

#include <mutex>
#include <numeric>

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

struct item_sizes {
  explicit item_sizes(const lengths& shape)
      : rank(static_cast<int>(shape.sizes.size())),
        points(std::accumulate(shape.sizes.begin(), shape.sizes.end(), 1, std::multiplies<>())),
        bins(points / shape.sizes.back() * (shape.sizes.back() / 2 + 1)) {}

  int rank;
  int points;
  int bins;
};

}  // namespace

std::vector<complex> fft(std::vector<complex> items, const lengths& shape, bool inverse) {
  const item_sizes n(shape);
  execute([&] {
    return fftw_plan_many_dft(n.rank, shape.sizes.data(), static_cast<int>(items.size()) / n.points, raw(items),
                              nullptr, 1, n.points, raw(items), nullptr, 1, n.points,
                              inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
  });
  return items;
}

std::vector<complex> rfft(std::vector<double> items, const lengths& shape) {
  const item_sizes n(shape);
  const int count = static_cast<int>(items.size()) / n.points;
  std::vector<complex> spectra(static_cast<std::size_t>(count) * static_cast<std::size_t>(n.bins));
  execute([&] {
    return fftw_plan_many_dft_r2c(n.rank, shape.sizes.data(), count, items.data(), nullptr, 1, n.points, raw(spectra),
                                  nullptr, 1, n.bins, FFTW_ESTIMATE);
  });
  return spectra;
}

std::vector<double> irfft(std::vector<complex> items, const lengths& shape) {
  const item_sizes n(shape);
  const int count = static_cast<int>(items.size()) / n.bins;
  std::vector<double> signals(static_cast<std::size_t>(count) * static_cast<std::size_t>(n.points));
  execute([&] {
    return fftw_plan_many_dft_c2r(n.rank, shape.sizes.data(), count, raw(items), nullptr, 1, n.bins, signals.data(),
                                  nullptr, 1, n.points, FFTW_ESTIMATE);
  });
  return signals;
}

}  // namespace oracle
