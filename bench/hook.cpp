// The radio example's hook, which reads and writes as many bytes as a copy of the input.
#include <radio_levels.hpp>

#include "oracle/transforms.hpp"
#include "rig.hpp"

namespace bench {
namespace {

double time_radio(rig& on, std::size_t length) {
  using sample = radio_levels::input;
  const chirpvk::fft_plan<radio_levels> plan(on.ctx, {.shape = {length}, .norm = chirpvk::norm::forward});
  const std::vector<float> taper = oracle::noise<float>(length, 2);
  const chirpvk::buffer<float> window(on.ctx, taper);
  const chirpvk::buffer_view<sample> in = on.input.as<sample>();
  const chirpvk::buffer_view<float> out = on.output.as<float>().subview(0, in.size());
  on.spoil(on.output.handle());
  const double seconds = on.measure(on.on_device([&](auto& rec) { plan.forward(rec, in, out, {-120}, window); }));

  const auto* last = reinterpret_cast<const sample*>(on.noise.data()) + in.size() - length;
  std::vector<oracle::complex> row;
  for (std::size_t i = 0; i < length; ++i)
    row.push_back(oracle::complex(last[i][0], last[i][1]) * (taper[i] / static_cast<double>(length)));
  const std::vector<oracle::complex> spectrum = oracle::fft(row, length);
  std::vector<complex> levels(length / 2);
  on.output.download(levels, (in.size() - length) / 2);
  for (std::size_t i = 0; i < length; i += 2) {
    if (!(std::abs(levels[i / 2].real() - 20 * std::log10(std::abs(spectrum[i]))) < 0.01))
      throw std::runtime_error("wrong result");
  }
  return seconds;
}

}  // namespace

void add_hook_benchmarks(rig& on) {
  for (const std::size_t length : {256U, 1024U, 4096U})
    on.add(chirpvk::detail::join("radio hook ", length), [&on, length](auto&) { return time_radio(on, length); });
}

}  // namespace bench
