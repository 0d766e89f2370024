#include "oracle/audio_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oracle {
namespace {

using chirpvk::padding;
constexpr double pi = std::numbers::pi;

double as_double(std::size_t count) { return static_cast<double>(count); }

struct geometry {
  explicit geometry(const chirpvk::frame_options& options)
      : window_size(options.window_values.empty() ? options.win_length.value_or(options.n_fft)
                                                  : options.window_values.size()),
        hop(static_cast<long>(options.hop.value_or(std::max<std::size_t>(window_size / 4, 1)))),
        frame_size(static_cast<long>(options.centered_window ? options.n_fft : window_size)),
        window_start((frame_size - static_cast<long>(window_size)) / 2),
        start(options.pad == padding::none ? 0 : (options.pad == padding::kaldi ? hop / 2 : 0) - frame_size / 2) {}

  std::size_t window_size;
  long hop;
  long frame_size;
  long window_start;
  long start;
};

std::vector<double> window_of(const chirpvk::frame_options& options, std::size_t size) {
  if (!options.window_values.empty()) return {options.window_values.begin(), options.window_values.end()};
  std::vector<double> values(size, 1);
  for (std::size_t n = 0; n < size && size > 1; ++n) {
    const double t = as_double(n) / as_double(options.periodic ? size : size - 1);
    const double hann = std::pow(std::sin(pi * t), 2);
    if (options.window == chirpvk::window::hann) values[n] = hann;
    if (options.window == chirpvk::window::hamming) values[n] = 0.08 + 0.92 * hann;
    if (options.window == chirpvk::window::blackman) values[n] = hann - 0.08 + 0.08 * std::cos(4 * pi * t);
    if (options.window == chirpvk::window::bartlett) values[n] = 2 * std::min(t, 1 - t);
    if (options.window == chirpvk::window::povey) values[n] = std::pow(hann, 0.85);
  }
  return values;
}

double padded_sample(const std::vector<double>& x, long at, padding pad) {
  const long size = std::ssize(x);
  while (at < 0 || at >= size) {
    if (pad == padding::zeros || pad == padding::none) return 0;
    if (size == 1) return x[0];
    const long repeats = pad == padding::kaldi ? 1 : 0;
    at = at < 0 ? -at - repeats : 2 * size - 2 + repeats - at;
  }
  return x[static_cast<std::size_t>(at)];
}

long frame_count(const chirpvk::frame_options& options, const geometry& g, long size) {
  long count = 0;
  if (options.pad == padding::kaldi) {
    count = (size + g.hop / 2) / g.hop;
  } else {
    while (g.start + count * g.hop + g.frame_size <= size - g.start) ++count;
  }
  return options.last == chirpvk::last_frame::kept ? count : std::max(count - 1, 0L);
}

frames spectra_of(const chirpvk::frame_options& options, std::span<const float> clip) {
  std::vector<double> x(clip.begin(), clip.end());
  x.resize(std::max(x.size(), options.min_samples));
  for (double& sample : x) sample *= options.gain;
  for (std::size_t n = x.size(); n-- > 1;) x[n] -= options.preemphasis * x[n - 1];

  const geometry g(options);
  const std::vector<double> window = window_of(options, g.window_size);
  const auto count = static_cast<std::size_t>(frame_count(options, g, std::ssize(x)));
  std::vector<double> all(count * options.n_fft);
  for (std::size_t t = 0; t < count; ++t) {
    std::vector<double> frame;
    for (long n = 0; n < std::ssize(window); ++n) {
      frame.push_back(padded_sample(x, g.start + static_cast<long>(t) * g.hop + g.window_start + n, options.pad));
    }
    const double mean =
        options.remove_mean ? std::accumulate(frame.begin(), frame.end(), 0.0) / as_double(frame.size()) : 0;
    for (std::size_t n = 0; n < frame.size(); ++n) {
      const double value = frame[n] - mean - options.frame_preemphasis * (frame[n == 0 ? 0 : n - 1] - mean);
      all[t * options.n_fft + static_cast<std::size_t>(g.window_start) + n] = value * window[n];
    }
  }
  const std::vector<complex> bins = rfft(all, options.n_fft);
  const auto width = static_cast<long>(options.n_fft / 2 + 1);
  frames rows;
  for (auto row = bins.begin(); row != bins.end(); row += width) rows.emplace_back(row, row + width);
  return rows;
}

template <class Change>
void change_each(frames& rows, Change change) {
  for (auto& row : rows) {
    for (complex& value : row) value = change(value);
  }
}

void take_log(frames& rows, const chirpvk::log_options& log) {
  if (log.scale == chirpvk::log_scale::none) return;
  change_each(rows, [&](complex value) {
    const double level = std::max<double>(value.real() + log.offset, log.floor);
    if (log.scale == chirpvk::log_scale::ln) return std::log(level);
    return (log.scale == chirpvk::log_scale::decibels ? 10 : 1) * std::log10(level);
  });
}

void normalize_band(frames& rows, std::size_t band, bool by_deviation) {
  double mean = 0;
  double squares = 0;
  for (const auto& row : rows) mean += row[band].real() / as_double(rows.size());
  for (const auto& row : rows) squares += std::norm(row[band] - mean);
  const double deviation = rows.size() > 1 ? std::sqrt(squares / as_double(rows.size() - 1)) : 0;
  for (auto& row : rows) row[band] = (row[band] - mean) / (by_deviation ? deviation + 1e-5 : 1);
}

void finish(frames& rows, const chirpvk::clip_options& clip) {
  double peak = -std::numeric_limits<double>::infinity();
  for (const auto& row : rows) {
    for (const complex value : row) peak = std::max(peak, value.real());
  }
  if (clip.range) change_each(rows, [&](complex value) { return std::max(value.real(), peak - *clip.range); });
  if (clip.relative_to_peak) change_each(rows, [&](complex value) { return value - peak; });
  for (std::size_t band = 0; clip.normalize != chirpvk::normalization::none && !rows.empty() && band < rows[0].size();
       ++band) {
    normalize_band(rows, band, clip.normalize == chirpvk::normalization::mean_and_deviation);
  }
  change_each(rows, [&](complex value) { return (value + double{clip.add}) * double{clip.multiply}; });
}

std::vector<double> bank_of(const chirpvk::mel_options& options) {
  const chirpvk::bank_options& bank = options.bank;
  if (!bank.matrix.empty()) return {bank.matrix.begin(), bank.matrix.end()};
  const bool slaney = bank.scale == chirpvk::mel_scale::slaney;
  const double octave = std::log(6.4) / 27;
  const auto to_mel = [&](double f) {
    return !slaney ? 2595 * std::log10(1 + f / 700) : f < 1000 ? f * 0.015 : 15 + std::log(f / 1000) / octave;
  };
  const auto to_hz = [&](double m) {
    return !slaney ? 700 * (std::pow(10, m / 2595) - 1) : m < 15 ? m / 0.015 : 1000 * std::exp((m - 15) * octave);
  };
  const std::size_t bins = options.frames.n_fft / 2 + 1;
  const double nyquist =
      bank.bins_reach_nyquist ? as_double(options.sample_rate / 2) : as_double(options.sample_rate) / 2;
  const double spacing =
      bank.bins_reach_nyquist ? nyquist / as_double(bins - 1) : 2 * nyquist / as_double(options.frames.n_fft);
  const double low = to_mel(bank.fmin);
  const double step = (to_mel(bank.fmax > 0 ? bank.fmax : nyquist + bank.fmax) - low) / as_double(bank.mels + 1);
  std::vector<double> matrix;
  for (std::size_t m = 0; m < bank.mels; ++m) {
    const auto edge = [&](std::size_t i) { return to_hz(low + as_double(m + i) * step); };
    for (std::size_t k = 0; k < bins; ++k) {
      const double f = as_double(k) * spacing;
      const double weight = bank.scale == chirpvk::mel_scale::kaldi
                                ? 1 - std::abs(to_mel(f) - to_mel(edge(1))) / step
                                : std::min((f - edge(0)) / (edge(1) - edge(0)), (edge(2) - f) / (edge(2) - edge(1)));
      matrix.push_back(std::max(weight, 0.0) * (bank.equal_area ? 2 / (edge(2) - edge(0)) : 1));
    }
  }
  return matrix;
}

std::vector<complex> cepstrum_of(const std::vector<complex>& bands, const chirpvk::mel_options& options) {
  std::vector<complex> cepstrum(options.mfcc);
  const double size = as_double(bands.size());
  for (std::size_t k = 0; k < options.mfcc; ++k) {
    for (std::size_t m = 0; m < bands.size(); ++m)
      cepstrum[k] += bands[m] * std::cos(pi * as_double(k) * (as_double(m) + 0.5) / size);
    cepstrum[k] *= std::sqrt((k == 0 ? 1 : 2) / size);
    if (options.lifter > 0) cepstrum[k] *= 1 + options.lifter / 2 * std::sin(pi * as_double(k + 1) / options.lifter);
  }
  return cepstrum;
}

}  // namespace

frames stft(const chirpvk::stft_options& options, std::span<const float> clip) {
  frames rows = spectra_of(options.frames, clip);
  if (options.output == chirpvk::stft_output::complex) return rows;
  change_each(rows, [&](complex bin) {
    return options.output == chirpvk::stft_output::magnitude ? std::abs(bin) : std::norm(bin);
  });
  if (options.output == chirpvk::stft_output::decibels) take_log(rows, {chirpvk::log_scale::decibels, options.floor});
  finish(rows, options.clip);
  return rows;
}

frames mel(const chirpvk::mel_options& options, std::span<const float> clip) {
  frames rows = spectra_of(options.frames, clip);
  change_each(rows, [&](complex bin) { return std::pow(std::abs(bin), double{options.power}); });
  const std::vector<double> bank = bank_of(options);
  for (auto& row : rows) {
    std::vector<complex> bands(options.bank.mels);
    for (std::size_t m = 0; m < bands.size(); ++m)
      bands[m] = std::inner_product(row.begin(), row.end(), &bank[m * row.size()], complex());
    row = bands;
  }
  take_log(rows, options.log);
  finish(rows, options.clip);
  for (auto& row : rows) {
    if (options.mfcc > 0) row = cepstrum_of(row, options);
  }
  return rows;
}

std::vector<double> istft(const chirpvk::frame_options& options, const frames& spectra, std::size_t length) {
  const geometry g(options);
  const std::vector<double> window = window_of(options, g.window_size);
  std::vector<double> sums(length);
  std::vector<double> weights(length);
  for (std::size_t t = 0; t < spectra.size(); ++t) {
    const std::vector<double> frame = irfft(spectra[t], options.n_fft);
    for (std::size_t n = 0; n < window.size(); ++n) {
      const auto at = static_cast<std::size_t>(g.start + static_cast<long>(t) * g.hop + g.window_start) + n;
      if (at >= length) continue;
      sums[at] +=
          options.gain * window[n] * frame[static_cast<std::size_t>(g.window_start) + n] / as_double(options.n_fft);
      weights[at] += std::pow(options.gain * window[n], 2);
    }
  }
  for (std::size_t at = 0; at < length; ++at) sums[at] /= weights[at] > 1e-20 ? weights[at] : 1;
  return sums;
}

std::vector<complex> flatten(const frames& rows, std::size_t width, std::size_t count, chirpvk::layout layout) {
  std::vector<complex> values(width * count);
  for (std::size_t t = 0; t < rows.size(); ++t) {
    for (std::size_t i = 0; i < width; ++i)
      values.at(layout == chirpvk::layout::frame_major ? t * width + i : i * count + t) = rows[t].at(i);
  }
  return values;
}

}  // namespace oracle
