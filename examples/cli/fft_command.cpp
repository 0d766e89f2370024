#include <chirpvk/fft.hpp>

#include <iostream>

#include "choices.hpp"
#include "commands.hpp"
#include "plots.hpp"
#include "sound.hpp"

namespace cli {
namespace {

template <class T, class Real>
std::span<T> values_as(std::vector<Real>& values) {
  return {reinterpret_cast<T*>(values.data()), values.size() * sizeof(Real) / sizeof(T)};
}

/// The leading axes that are not transformed are the batch, which can be of any size.
struct job {
  job(const std::vector<std::size_t>& shape, const fft_flags& flags) : result_shape(shape) {
    const std::vector<std::uint32_t> axes = chirpvk::detail::checked_axes(flags.axes, shape.size());
    const std::uint32_t first = *std::ranges::min_element(axes);
    last_axis = axes.back();
    options = {.shape = {shape.begin() + first, shape.end()}, .norm = norms.at(flags.norm)};
    for (const std::uint32_t axis : axes) options.axes.push_back(static_cast<int>(axis - first));
    (flags.inverse ? options.spectrum : options.signal).shape = options.shape;
    length = options.shape[last_axis - first] = flags.length.value_or(shape[last_axis]);
    result_shape[last_axis] = flags.real && !flags.inverse ? length / 2 + 1 : length;
  }

  chirpvk::fft_options options;
  std::size_t last_axis = 0;
  std::size_t length = 0;
  std::vector<std::size_t> result_shape;
};

template <class Signal, class Spectrum, class Plan, class Real>
array_of<Real> apply(const Plan& plan, array_of<Real>& data, const job& wanted, bool inverse) {
  array_of<Real> result{.shape = wanted.result_shape,
                        .is_complex = (inverse ? sizeof(Signal) : sizeof(Spectrum)) > sizeof(Real)};
  result.values.resize(std::accumulate(result.shape.begin(), result.shape.end(),
                                       std::size_t{result.is_complex ? 2U : 1U}, std::multiplies<>()));
  inverse ? plan.inverse(values_as<Spectrum>(data.values), values_as<Signal>(result.values))
          : plan.forward(values_as<Signal>(data.values), values_as<Spectrum>(result.values));
  return result;
}

template <class Real>
array_of<Real> transform(const chirpvk::context& ctx, array_of<Real> data, const job& wanted, const fft_flags& flags) {
  using complex = std::complex<Real>;
  const chirpvk::fft_options& options = wanted.options;
  if (flags.is_cosine) {
    const chirpvk::dct_plan<Real> plan(ctx, {options.shape, options.axes, flags.type, flags.sine, options.norm});
    return apply<Real, Real>(plan, data, wanted, flags.inverse);
  }
  if (!data.is_complex && (!flags.real || flags.inverse)) {
    std::vector<Real> parts(2 * data.size());
    std::ranges::copy(data.values, values_as<complex>(parts).begin());
    data.values = std::move(parts);
  }
  if (flags.real) return apply<Real, complex>(chirpvk::real_fft_plan<Real>(ctx, options), data, wanted, flags.inverse);
  return apply<complex, complex>(chirpvk::fft_plan<Real>(ctx, options), data, wanted, flags.inverse);
}

std::string title_of(const fft_flags& flags) {
  const std::string name = !flags.is_cosine ? "FFT" : flags.sine ? "DST" : "DCT";
  return (flags.inverse     ? "Inverse " + name
          : flags.is_cosine ? name
                            : "Spectrum") +
         " of " + flags.input.filename().string();
}

/// How one axis of a result is laid along a picture. `rate` is 0 if unknown.
struct shown_axis {
  shown_axis(std::size_t size, std::size_t length, bool is_centred, bool is_halved, std::size_t rate,
             const fft_flags& flags)
      : count(is_halved ? length / 2 + 1 : size), negative(is_centred && !is_halved ? length / 2 : 0), period(size) {
    const double unit = rate > 0 && !flags.inverse
                            ? static_cast<double>(rate) / static_cast<double>(length) / (flags.is_cosine ? 2 : 1)
                            : 1;
    scale = {flags.inverse ? "Sample"
             : rate > 0    ? "Frequency (Hz)"
                           : "Bin",
             (-0.5 - static_cast<double>(negative)) * unit, (static_cast<double>(count - negative) - 0.5) * unit};
  }

  [[nodiscard]] std::size_t index(std::size_t i) const { return (i + period - negative) % period; }

  std::size_t count;
  std::size_t negative;
  std::size_t period;
  axis scale;
};

/// A spectrum's level, or a signal's real part: of the first four rows, or, if the axis before the last was
/// transformed, of the first plane.
template <class Real>
void draw_result(const array_of<Real>& result, const job& wanted, bool was_real, std::size_t rate,
                 const fft_flags& flags) {
  const std::size_t rank = result.shape.size();
  const std::vector<std::uint32_t> axes = chirpvk::detail::checked_axes(flags.axes, rank);
  const auto is_transformed = [&](std::size_t axis) { return std::ranges::count(axes, axis) > 0; };
  // A real signal's upper bins only mirror the lower ones; a complex one's are its negative frequencies.
  const auto shown = [&](std::size_t axis) {
    const bool is_fourier = is_transformed(axis) && !flags.inverse && !flags.is_cosine;
    const bool is_last = axis == wanted.last_axis;
    shown_axis made(result.shape[axis], is_last ? wanted.length : result.shape[axis], is_fourier,
                    is_fourier && is_last && was_real && (flags.real || axes.size() == 1),
                    axis + 1 == rank && is_transformed(axis) ? rate : 0, flags);
    if (!is_transformed(axis)) made.scale.label = "Index";
    return made;
  };
  const shown_axis across = shown(rank - 1);
  const auto value_at = [&](std::size_t row, std::size_t column) {
    const std::complex<double> value = result.at(row * across.period + across.index(column));
    return flags.inverse ? static_cast<float>(value.real()) : decibels(std::norm(value));
  };
  const std::string unit = flags.inverse ? "Real part" : "Magnitude (dB)";
  const double depth = flags.inverse ? 1e300 : 120;
  if (rank > 1 && is_transformed(rank - 2)) {
    const shown_axis up = shown(rank - 2);
    std::vector<float> values(across.count * up.count);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = value_at(up.index(i % up.count), i / up.count);
    std::vector<double> labels(up.count);
    std::iota(labels.begin(), labels.end(), -static_cast<double>(up.negative));
    return draw(flags.output, heat_map{title_of(flags), across.scale, up.scale.label, labels, flags.inverse ? "" : "dB",
                                       values, depth});
  }
  const std::size_t rows = result.size() / across.period;
  line_plot plot{title_of(flags) + (rows > 4 ? ", first 4 rows" : ""), across.scale, unit, {}, depth};
  for (std::size_t row = 0; row < std::min<std::size_t>(rows, 4); ++row) {
    std::vector<float>& curve = plot.curves.emplace_back(across.count);
    for (std::size_t i = 0; i < curve.size(); ++i) curve[i] = value_at(row, i);
  }
  draw(flags.output, plot);
}

template <class Real>
void run_on(array_of<Real> data, std::size_t rate, const fft_flags& flags) {
  if (data.shape.empty() || data.size() == 0) fail(flags.input, "there is nothing to transform in " + data.summary());
  if (data.is_complex && (flags.is_cosine || (flags.real && !flags.inverse))) {
    fail(flags.input, std::string(flags.is_cosine ? "dct" : "--real") + " needs real input, but this is complex");
  }
  const job wanted(data.shape, flags);
  const chirpvk::context ctx;
  if (const std::size_t most = chirpvk::fft_plan<Real>::max_length(ctx);
      !flags.is_cosine && !flags.length && wanted.length > most) {
    fail(flags.input, "has " + std::to_string(wanted.length) + " points, but this device takes at most " +
                          std::to_string(most) + ": crop it with --length");
  }
  const bool was_real = !data.is_complex;
  const array_of<Real> result = transform(ctx, std::move(data), wanted, flags);
  if (extension_of(flags.output) == ".png") {
    draw_result(result, wanted, was_real, rate, flags);
  } else {
    write_npy(flags.output, result);
  }
  std::cout << flags.output.string() << ": " << result.summary() << ", on " << ctx.device_name() << '\n';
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
            << "\nLongest FFT:    " << chirpvk::fft_plan<float>::max_length(ctx)
            << "\nDouble:         " << (ctx.handles().features.float64 ? "yes" : "no") << '\n'
            << passes;
}

void run_fft(const fft_flags& flags) {
  if (flags.real && flags.inverse && !flags.length) {
    throw std::runtime_error("--real --inverse needs --length: two lengths have the same number of bins");
  }
  if (extension_of(flags.input) != ".npy") {
    sound_file sound(flags.input);
    run_on(sound.read_channels(), sound.rate(), flags);
  } else if (holds_doubles(flags.input)) {
    run_on(read_npy<double>(flags.input), 0, flags);
  } else {
    run_on(read_npy(flags.input), 0, flags);
  }
}

}  // namespace cli
