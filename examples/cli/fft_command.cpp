#include <chirpvk/fft.hpp>

#include <iostream>

#include "choices.hpp"
#include "commands.hpp"
#include "plots.hpp"
#include "sound.hpp"

namespace cli {
namespace {

using complex = std::complex<float>;

/// Each row of the last axis, cropped or padded with zeros to `length`.
template <class T>
std::vector<T> rows_of(const array& data, std::size_t length) {
  const std::size_t given = data.shape.back();
  std::vector<T> rows(data.size() / given * length);
  for (std::size_t row = 0; row < data.size() / given; ++row) {
    for (std::size_t i = 0; i < std::min(given, length); ++i) {
      if constexpr (std::is_same_v<T, float>) {
        rows[row * length + i] = data.values[row * given + i];
      } else {
        rows[row * length + i] = data.at(row * given + i);
      }
    }
  }
  return rows;
}

template <class In, class Out, class Call>
array apply(const array& data, std::size_t inputs, std::size_t outputs, Call call) {
  const std::vector<In> in = rows_of<In>(data, inputs);
  std::vector<Out> out(in.size() / inputs * outputs);
  call(in, out);
  std::vector<std::size_t> shape = data.shape;
  shape.back() = outputs;
  return make_array(shape, std::move(out));
}

array transform(const chirpvk::context& ctx, const array& data, std::size_t length, const fft_flags& flags) {
  const chirpvk::fft_options options{.shape = {length}, .norm = norms.at(flags.norm)};
  if (!flags.real) {
    const chirpvk::fft_plan<float> plan(ctx, options);
    return apply<complex, complex>(data, length, length, [&](auto& in, auto& out) {
      flags.inverse ? plan.inverse(in, out) : plan.forward(in, out);
    });
  }
  const chirpvk::real_fft_plan<float> plan(ctx, options);
  if (flags.inverse)
    return apply<complex, float>(data, plan.bins(), length, [&](auto& in, auto& out) { plan.inverse(in, out); });
  return apply<float, complex>(data, length, plan.bins(), [&](auto& in, auto& out) { plan.forward(in, out); });
}

/// The first few rows: a spectrum's level, or a signal's real part. `rate` is 0 if unknown.
line_plot plot_of(const array& result, std::size_t length, bool was_real, std::size_t rate, const fft_flags& flags) {
  const std::size_t width = result.shape.back();
  const std::size_t rows = result.size() / width;
  // A real signal's upper bins only mirror the lower ones; a complex one's are its negative frequencies.
  const std::size_t shown = was_real && !flags.inverse ? length / 2 + 1 : width;
  const std::size_t negative = was_real || flags.inverse ? 0 : length / 2;
  const double unit = rate > 0 && !flags.inverse ? static_cast<double>(rate) / static_cast<double>(length) : 1;
  line_plot plot{
      .title = (flags.inverse ? "Inverse FFT of " : "Spectrum of ") + flags.input.filename().string() +
               (rows > 4 ? ", first 4 rows" : ""),
      .x = {flags.inverse ? "Sample"
            : rate > 0    ? "Frequency (Hz)"
                          : "Bin",
            (-0.5 - static_cast<double>(negative)) * unit, (static_cast<double>(shown - negative) - 0.5) * unit},
      .y_label = flags.inverse ? "Real part" : "Magnitude (dB)"};
  if (!flags.inverse) plot.depth = 120;
  for (std::size_t row = 0; row < std::min<std::size_t>(rows, 4); ++row) {
    std::vector<float>& curve = plot.curves.emplace_back(shown);
    for (std::size_t i = 0; i < shown; ++i) {
      const std::complex<double> value = result.at(row * width + (i + width - negative) % width);
      curve[i] = flags.inverse ? static_cast<float>(value.real()) : decibels(std::norm(value));
    }
  }
  return plot;
}

}  // namespace

void run_info(std::optional<std::size_t> length) {
  const chirpvk::context ctx;
  const VkPhysicalDeviceProperties& device = ctx.properties();
  const std::string passes = length ? chirpvk::fft_plan<float>(ctx, {.shape = {*length}}).describe() + "\n" : "";
  std::cout << "Device:         " << ctx.device_name() << "\nKind:           "
            << (ctx.is_software() ? "software driver on the CPU; results are right, but slow" : "GPU")
            << "\nVulkan:         " << VK_API_VERSION_MAJOR(device.apiVersion) << '.'
            << VK_API_VERSION_MINOR(device.apiVersion) << "\nQueue family:   " << ctx.handles().queue.family()
            << "\nWorkgroup:      " << device.limits.maxComputeWorkGroupInvocations << " invocations, "
            << device.limits.maxComputeSharedMemorySize / 1024 << " KiB of shared memory"
            << "\nStorage range:  " << (device.limits.maxStorageBufferRange >> 20) << " MiB"
            << "\nLongest FFT:    " << chirpvk::fft_plan<float>::max_length(ctx) << '\n'
            << passes;
}

void run_fft(const fft_flags& flags) {
  if (flags.real && flags.inverse && !flags.length) {
    throw std::runtime_error("--real --inverse needs --length: two lengths have the same number of bins");
  }
  array data;
  std::size_t rate = 0;
  if (extension_of(flags.input) == ".npy") {
    data = read_npy(flags.input);
  } else {
    sound_file sound(flags.input);
    rate = sound.rate();
    data = sound.read_channels();
  }
  if (data.shape.empty() || data.size() == 0) fail(flags.input, "there is nothing to transform in " + data.summary());
  if (flags.real && !flags.inverse && data.is_complex)
    fail(flags.input, "--real needs real input, but this is complex");

  const chirpvk::context ctx;
  const std::size_t length = flags.length.value_or(data.shape.back());
  if (const std::size_t most = chirpvk::fft_plan<float>::max_length(ctx); !flags.length && length > most) {
    fail(flags.input, "has " + std::to_string(length) + " points, but this device takes at most " +
                          std::to_string(most) + ": crop it with --length");
  }
  const array result = transform(ctx, data, length, flags);
  if (extension_of(flags.output) == ".png") {
    draw(flags.output, plot_of(result, length, !data.is_complex, rate, flags));
  } else {
    write_npy(flags.output, result);
  }
  std::cout << flags.output.string() << ": " << result.summary() << ", on " << ctx.device_name() << '\n';
}

}  // namespace cli
