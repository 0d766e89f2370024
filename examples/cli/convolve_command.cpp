#include <chirpvk/convolve.hpp>

#include <iostream>

#include "choices.hpp"
#include "commands.hpp"
#include "sound.hpp"

namespace cli {
namespace {

using chirpvk::convolution_mode;

bool is_array(const path& file) { return extension_of(file) == ".npy"; }

/// The kernel's axes are the signal's last, and its others are the batch.
template <class T, class Real>
array_of<Real> convolve_arrays(const chirpvk::context& ctx, array_of<Real>& signal, array_of<Real>& kernel,
                               convolution_mode mode) {
  const auto leading = signal.shape.end() - std::ssize(kernel.shape);
  const chirpvk::convolution_plan<T> plan(
      ctx, {.shape = {leading, signal.shape.end()}, .kernel_shape = kernel.shape, .mode = mode});
  array_of<Real> result{.shape = {signal.shape.begin(), leading}, .is_complex = signal.is_complex};
  for (const std::size_t size : plan.output_shape()) result.shape.push_back(size);
  result.values.resize(signal.values.size() / plan.signal_size() * plan.output_size());
  plan(values_as<T>(signal.values), chirpvk::convolution_kernel<T>(plan, values_as<T>(kernel.values)),
       values_as<T>(result.values));
  return result;
}

template <class Real>
array_of<Real> convolve_arrays(const chirpvk::context& ctx, const convolve_flags& flags) {
  array_of<Real> signal = read_npy<Real>(flags.input);
  array_of<Real> kernel = read_npy<Real>(flags.kernel);
  if (kernel.shape.empty() || kernel.shape.size() > std::min<std::size_t>(signal.shape.size(), 3)) {
    fail(flags.kernel, "a kernel needs 1 to 3 axes, and no more than the signal, but they are " + kernel.summary() +
                           " and " + signal.summary());
  }
  if (!signal.is_complex && !kernel.is_complex) return convolve_arrays<Real>(ctx, signal, kernel, modes.at(flags.mode));
  make_complex(signal);
  make_complex(kernel);
  return convolve_arrays<std::complex<Real>>(ctx, signal, kernel, modes.at(flags.mode));
}

/// A sound file's channels, or an array's rows. An array has no rate.
struct channels {
  explicit channels(const path& file) {
    if (is_array(file)) {
      data = read_samples(file);
    } else {
      sound_file sound(file);
      rate = sound.rate();
      data = sound.read_channels();
    }
    if (data.shape.size() > 2 || data.size() == 0)
      fail(file, "needs samples, with one channel a row, but has " + data.summary());
    if (count() > 1024)
      fail(file, "has " + std::to_string(count()) + " channels, one a row, but sound has at most 1024");
  }

  [[nodiscard]] std::size_t length() const { return data.shape.back(); }
  [[nodiscard]] std::size_t count() const { return data.size() / length(); }
  [[nodiscard]] std::span<const float> row(std::size_t i) const {
    return std::span(data.values).subspan(i % count() * length(), length());
  }

  array data;
  std::size_t rate = 0;
};

/// Zeros around a response, which hold its ringing once it is resampled.
struct margins {
  std::size_t before = 0;
  std::size_t after = 0;
};

/// An impulse response at another rate, with the same gain.
margins resample(channels& response, std::size_t rate) {
  const std::size_t from = response.rate;
  // A whole number of samples at both rates, so that the delay stays exact.
  const std::size_t lead = chirpvk::detail::round_up(256 * (from / rate + 1), from / std::gcd(from, rate));
  const std::vector<float> zeros(lead);
  std::vector<float> all;
  for (std::size_t i = 0; i < response.count(); ++i) {
    resampler change(from, rate);
    for (const std::span<const float> block :
         {std::span(zeros), response.row(i), std::span(zeros), std::span<const float>()}) {
      for (const float value : change(block))
        all.push_back(value * static_cast<float>(from) / static_cast<float>(rate));
    }
  }
  const std::size_t length = std::max<std::size_t>((response.length() * rate + from / 2) / from, 1);
  response.data = make_array({response.count(), all.size() / response.count()}, all);
  return {lead * rate / from, response.length() - length - lead * rate / from};
}

/// As a stream, so that any length works. One channel on either side serves all of the other's.
channels convolve_sound(const chirpvk::context& ctx, const convolve_flags& flags) {
  channels sound(flags.input);
  channels response(flags.kernel);
  const margins added =
      sound.rate > 0 && response.rate > 0 && sound.rate != response.rate ? resample(response, sound.rate) : margins{};
  const std::size_t count = std::max(sound.count(), response.count());
  if (std::min(sound.count(), response.count()) > 1 && sound.count() != response.count()) {
    fail(flags.kernel,
         "has " + std::to_string(response.count()) + " channels, but the signal has " + std::to_string(sound.count()));
  }
  const std::size_t n = sound.length();
  const std::size_t m = response.length() - added.before - added.after;
  const std::size_t pitch = n + response.length() - 1;
  const convolution_mode mode = modes.at(flags.mode);
  const std::size_t kept = mode == convolution_mode::full   ? n + m - 1
                           : mode == convolution_mode::same ? n
                                                            : std::max(n, m) - std::min(n, m) + 1;
  const std::size_t skipped = added.before + (n + m - 1 - kept) / 2;
  std::vector<float> all(count * pitch);
  for (std::size_t i = 0; i < count; ++i) std::ranges::copy(sound.row(i), &all[i * pitch]);
  const std::size_t block = std::clamp<std::size_t>(std::bit_ceil(m / 8), 512, 65536);
  chirpvk::fir_stream(ctx, response.data.values, {.block = block, .channels = count, .kernels = response.count()})(all,
                                                                                                                   all);
  for (std::size_t i = 0; i < count * kept; ++i) all[i] = all[i / kept * pitch + skipped + i % kept];
  all.resize(count * kept);
  sound.data = make_array(count > 1 ? std::vector{count, kept} : std::vector{kept}, std::move(all));
  sound.rate = sound.rate > 0 ? sound.rate : response.rate;
  return sound;
}

}  // namespace

void run_convolve(const convolve_flags& flags) {
  const bool are_arrays = is_array(flags.input) && is_array(flags.kernel);
  if (are_arrays && !is_array(flags.output))
    fail(flags.output, "two arrays have no sample rate, so the output must be .npy");
  const chirpvk::context ctx({.pipeline_cache_file = pipeline_cache_file()});
  const auto finish = [&](const auto& result, std::size_t rate) {
    if constexpr (std::is_same_v<decltype(result), const array&>) {
      if (!is_array(flags.output)) write_wav(flags.output, result, rate);
    }
    if (is_array(flags.output)) write_npy(flags.output, result);
    std::cout << flags.output.string() << ": " << result.summary() << ", on " << ctx.device_name() << '\n';
  };
  if (!are_arrays) {
    const channels result = convolve_sound(ctx, flags);
    finish(result.data, result.rate);
  } else if (holds_doubles(flags.input) || holds_doubles(flags.kernel)) {
    finish(convolve_arrays<double>(ctx, flags), 0);
  } else {
    finish(convolve_arrays<float>(ctx, flags), 0);
  }
}

}  // namespace cli
