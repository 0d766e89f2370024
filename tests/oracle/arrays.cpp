#include "oracle/arrays.hpp"

#include <fftw3.h>

#include <array>
#include <mutex>
#include <numbers>
#include <numeric>

namespace oracle {
namespace {

/// Calls `change` on each line along the axis. It leaves `length` values in the line, which has room for either length.
template <class MakePlan, class Change>
array change_lines(const array& from, std::size_t axis, std::size_t length, MakePlan make, Change change) {
  // FFTW's planner is not thread-safe.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const std::size_t given = from.shape[axis];
  const std::size_t inner = std::accumulate(from.shape.begin() + static_cast<std::ptrdiff_t>(axis) + 1,
                                            from.shape.end(), std::size_t{1}, std::multiplies<>());
  const std::size_t lines = from.values.size() / given;
  array to{from.shape, std::vector<precise>(lines * length)};
  to.shape[axis] = length;
  std::vector<precise> line(std::max(given, length));
  fftwl_plan plan = make(reinterpret_cast<fftwl_complex*>(line.data()));
  for (std::size_t number = 0; number < lines; ++number) {
    const std::size_t outer = number / inner;
    for (std::size_t i = 0; i < given; ++i) line[i] = from.values[(outer * given + i) * inner + number % inner];
    change(line, plan);
    for (std::size_t i = 0; i < length; ++i) to.values[(outer * length + i) * inner + number % inner] = line[i];
  }
  fftwl_destroy_plan(plan);
  return to;
}

array fft_cut_to(const array& signal, std::size_t axis, int sign, std::size_t length) {
  const auto n = static_cast<int>(signal.shape[axis]);
  return change_lines(
      signal, axis, length, [&](fftwl_complex* line) { return fftwl_plan_dft_1d(n, line, line, sign, FFTW_ESTIMATE); },
      [](auto& /*line*/, fftwl_plan plan) { fftwl_execute(plan); });
}

}  // namespace

array fft(const array& signal, std::size_t axis, bool inverse) {
  return fft_cut_to(signal, axis, inverse ? FFTW_BACKWARD : FFTW_FORWARD, signal.shape[axis]);
}

array rfft(const array& signal, std::size_t axis) {
  return fft_cut_to(signal, axis, FFTW_FORWARD, signal.shape[axis] / 2 + 1);
}

array irfft(const array& spectrum, std::size_t axis, std::size_t length) {
  std::vector<long double> samples(length);
  return change_lines(
      spectrum, axis, length,
      [&](fftwl_complex* line) {
        return fftwl_plan_dft_c2r_1d(static_cast<int>(length), line, samples.data(), FFTW_ESTIMATE);
      },
      [&](std::vector<precise>& line, fftwl_plan plan) {
        line[0].imag(0);
        if (length % 2 == 0) line[length / 2].imag(0);
        fftwl_execute(plan);
        std::copy(samples.begin(), samples.end(), line.begin());
      });
}

array dct(const array& signal, std::size_t axis, int type, bool sine, bool orthogonal) {
  constexpr std::array kinds{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                             FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
  const std::size_t length = signal.shape[axis];
  std::vector<long double> samples(length);
  const auto weigh_edges = [&](int for_type, long double weight) {
    const bool both = type == 1 && !sine;
    if (orthogonal && (both || (type == for_type && !sine))) samples.front() *= weight;
    if (orthogonal && (both || (type == for_type && sine))) samples.back() *= weight;
  };
  return change_lines(
      signal, axis, length,
      [&](fftwl_complex* /*line*/) {
        const fftw_r2r_kind kind = kinds.at(static_cast<std::size_t>(type - 1) + (sine ? 4 : 0));
        return fftwl_plan_r2r_1d(static_cast<int>(length), samples.data(), samples.data(), kind, FFTW_ESTIMATE);
      },
      [&](std::vector<precise>& line, fftwl_plan plan) {
        for (std::size_t i = 0; i < length; ++i) samples[i] = line[i].real();
        weigh_edges(3, std::numbers::sqrt2_v<long double>);
        fftwl_execute(plan);
        weigh_edges(2, 1 / std::numbers::sqrt2_v<long double>);
        std::copy(samples.begin(), samples.end(), line.begin());
      });
}

}  // namespace oracle
