#include <chirpvk/fft.hpp>

#include <iostream>

#include "choices.hpp"
#include "commands.hpp"
#include "fft_picture.hpp"
#include "sound.hpp"

namespace cli {
namespace {

/// The leading axes that are not transformed are the batch, which can be of any size.
struct job {
  job(const std::vector<std::size_t>& shape, const fft_flags& flags) : result_shape(shape) {
    const std::vector<std::uint32_t> axes = chirpvk::detail::checked_axes(flags.axes, shape.size());
    const std::uint32_t first = *std::ranges::min_element(axes);
    const std::uint32_t last_axis = axes.back();
    options = {.shape = {shape.begin() + first, shape.end()}, .norm = norms.at(flags.norm)};
    for (const std::uint32_t axis : axes) options.axes.push_back(static_cast<int>(axis - first));
    (flags.inverse ? options.spectrum : options.signal).shape = options.shape;
    length = options.shape[last_axis - first] = flags.length.value_or(shape[last_axis]);
    result_shape[last_axis] = flags.real && !flags.inverse ? length / 2 + 1 : length;
  }

  chirpvk::fft_options options;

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
    const chirpvk::dct_plan<Real> plan(
        ctx, {options.shape, options.axes, flags.type, flags.sine, options.norm, options.signal, options.spectrum});
    return apply<Real, Real>(plan, data, wanted, flags.inverse);
  }
  if (!flags.real || flags.inverse) make_complex(data);
  if (flags.real) return apply<Real, complex>(chirpvk::real_fft_plan<Real>(ctx, options), data, wanted, flags.inverse);
  return apply<complex, complex>(chirpvk::fft_plan<Real>(ctx, options), data, wanted, flags.inverse);
}

template <class Real>
void run_on(array_of<Real> data, std::size_t rate, const fft_flags& flags) {
  if (data.shape.empty() || data.size() == 0) fail(flags.input, "there is nothing to transform in " + data.summary());
  if (data.is_complex && (flags.is_cosine || (flags.real && !flags.inverse))) {
    fail(flags.input, std::string(flags.is_cosine ? "dct" : "--real") + " needs real input, but this is complex");
  }
  const job wanted(data.shape, flags);
  const chirpvk::context ctx({.pipeline_cache_file = pipeline_cache_file()});
  if (const std::size_t most = chirpvk::fft_plan<Real>::max_length(ctx);
      !flags.is_cosine && !flags.length && wanted.length > most) {
    fail(flags.input, "has " + std::to_string(wanted.length) + " points, but this device takes at most " +
                          std::to_string(most) + ": crop it with --length");
  }
  const bool was_real = !data.is_complex;
  const array_of<Real> result = transform(ctx, std::move(data), wanted, flags);
  if (extension_of(flags.output) == ".png") {
    draw_transform(result, {flags, wanted.length, was_real, rate});
  } else {
    write_npy(flags.output, result);
  }
  std::cout << flags.output.string() << ": " << result.summary() << ", on " << ctx.device_name() << '\n';
}

}  // namespace

void run_info(std::optional<std::size_t> length) {
  const chirpvk::context ctx({.pipeline_cache_file = pipeline_cache_file()});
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
  if (flags.length == 0U) throw std::runtime_error("--length must be at least 1");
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
