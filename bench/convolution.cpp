// FIR filters on a batch of clips, circular convolutions, and a long reverb on short blocks.
#include <chirpvk/convolve.hpp>

#include "rig.hpp"

namespace bench {
namespace {

/// Checks the last output against its sum of products.
template <class T>
double time_convolution(rig& on, benchmark::State& state, const chirpvk::convolution_options& options,
                        std::size_t count) {
  const chirpvk::convolution_plan<T> plan(on.ctx, options);
  const std::span signals(reinterpret_cast<const T*>(on.noise.data()), count * plan.signal_size());
  const chirpvk::convolution_kernel<T> kernel(plan, signals.first(plan.kernel_size()));
  const chirpvk::buffer_view<T> out = on.output.as<T>().subview(0, count * plan.output_size());
  on.spoil(on.output.handle());
  const double seconds =
      on.measure(on.on_device([&](auto& rec) { plan(rec, on.input.as<T>().subview(0, signals.size()), kernel, out); }));

  std::complex<double> expected;
  const std::size_t width = options.kernel_shape.back();
  for (std::size_t k = 0; k < plan.kernel_size(); ++k) {
    expected += std::complex<double>(signals[k]) *
                std::complex<double>(signals[signals.size() - 1 - k / width * options.shape.back() - k % width]);
  }
  T found;
  chirpvk::detail::download(on.ctx, {out.buffer, (out.size() - 1) * sizeof(T), sizeof(T)},
                            std::as_writable_bytes(std::span(&found, 1)));
  if (!(std::abs(std::complex<double>(found) - expected) < 3e-6 * std::sqrt(plan.kernel_size())))
    throw std::runtime_error("wrong result");
  state.SetLabel(plan.describe());
  return seconds;
}

double time_reverb_block(rig& on) {
  const std::span response(reinterpret_cast<const float*>(on.noise.data()), 480000);
  chirpvk::fir_stream stream(on.ctx, std::vector(response.begin(), response.end()));
  // A constant signal as long as the response fills the history, and its output is then the response's sum.
  const chirpvk::buffer<float> ones(on.ctx, std::vector<float>(response.size(), 1));
  const chirpvk::buffer_view<float> out = on.output.as<float>().subview(0, response.size());
  on.ctx.run([&](auto& rec) { stream(rec, ones, out); });
  const double seconds =
      on.measure(on.on_device([&](auto& rec) { stream(rec, ones.subview(0, 256), out.subview(0, 256)); }));
  complex found;
  on.output.download({&found, 1});
  if (!(std::abs(found.real() - std::accumulate(response.begin(), response.end(), 0.0)) < 2e-3))
    throw std::runtime_error("wrong result");
  return seconds;
}

}  // namespace

void add_convolution_benchmarks(rig& on) {
  using chirpvk::convolution_mode;
  using chirpvk::detail::join;
  const std::size_t reals = 2 * on.noise.size();
  const auto add_real = [&](const std::string& name, const chirpvk::convolution_options& options, std::size_t count) {
    on.add(name, [=, &on](auto& state) { return time_convolution<float>(on, state, options, count); });
  };
  for (const std::size_t taps : {9U, 33U, 257U, 4097U}) {
    add_real(join("convolve: FIR of ", taps, " taps"), {{480000}, {taps}, convolution_mode::valid},
             std::min<std::size_t>(reals / 480000, 256));
  }
  for (const std::size_t side : {5U, 31U}) {
    add_real(join("convolve: 700 x 700 by ", side, " x ", side), {{700, 700}, {side, side}, convolution_mode::valid},
             std::min<std::size_t>(reals / 490000, 256));
  }
  for (const std::size_t length : {1024U, 4096U}) {
    on.add(join("convolve: circular ", length), [length, &on](auto& state) {
      return time_convolution<complex>(on, state, {{length}, {length}, convolution_mode::circular},
                                       on.noise.size() / length);
    });
  }
  on.add("convolve: one block of a reverb", [&on](auto&) { return time_reverb_block(on); });
}

}  // namespace bench
