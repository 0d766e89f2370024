// The three ways to run a transform on a device that chirpvk opens itself. Each finds a tone in bin 50.
#include <chirpvk/fft.hpp>

#include <cstdio>
#include <numbers>

using complex = std::complex<float>;

namespace {

bool report(const char* way, std::span<const complex> spectrum) {
  const auto peak = std::ranges::max_element(spectrum, {}, [](complex bin) { return std::abs(bin); });
  std::printf("%-10s peak of %.1f in bin %td\n", way, std::abs(*peak), peak - spectrum.begin());
  return peak - spectrum.begin() == 50;
}

}  // namespace

int main() try {
  std::vector<complex> signal(1000);
  for (std::size_t n = 0; n < signal.size(); ++n) {
    signal[n] = std::polar(1.0, 2 * std::numbers::pi * 50 * static_cast<double>(n) / 1000);
  }

  const std::vector<complex> spectrum = chirpvk::fft(signal);

  const chirpvk::context ctx;
  const chirpvk::fft_plan<float> plan(ctx, {.shape = {1000}});
  std::vector<complex> planned(signal.size());
  plan.forward(signal, planned);

  const chirpvk::buffer<complex> x(ctx, signal);
  chirpvk::buffer<complex> y(ctx, x.size());
  ctx.run([&](chirpvk::recorder& rec) { plan.forward(rec, x, y); });

  std::printf("%s: %s\n", ctx.device_name().c_str(), plan.describe().c_str());
  return report("one-liner", spectrum) && report("host call", planned) && report("recorded", y.download()) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
