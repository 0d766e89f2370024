// A radio's spectrum display in one pass: the hook in radio_levels.glsl converts and windows the samples as the FFT
// loads them, and takes the logarithm as it stores.
#include <radio_levels.hpp>

#include <cstdio>

int main() try {
  constexpr std::size_t length = 1024;
  constexpr double turn = 2 * std::numbers::pi;
  // A carrier at half of full scale, which moves up by 100 bins in each block.
  std::vector<std::array<std::int16_t, 2>> samples;
  for (int bin = -200; bin <= 200; bin += 100) {
    for (std::size_t i = 0; i < length; ++i) {
      const std::complex<double> sample = std::polar(16384.0, turn * bin * static_cast<double>(i) / length);
      samples.push_back({static_cast<std::int16_t>(sample.real()), static_cast<std::int16_t>(sample.imag())});
    }
  }
  // The window also scales the samples to 1, and its alternating sign moves 0 Hz to the middle.
  std::vector<float> hann(length);
  for (std::size_t i = 0; i < length; ++i)
    hann[i] =
        static_cast<float>((1 - std::cos(turn * static_cast<double>(i) / length)) / (i % 2 == 0 ? 32768 : -32768));

  const chirpvk::context ctx;
  const chirpvk::buffer<float> window(ctx, hann);
  const chirpvk::fft_plan<radio_levels> plan(ctx, {.shape = {length}, .norm = chirpvk::norm::forward});
  std::vector<float> levels(samples.size());
  plan.forward(samples, levels, {.floor_db = -120}, window);

  for (auto block = levels.begin(); block != levels.end(); block += length) {
    const auto peak = std::max_element(block, block + length);
    std::printf("bin %4td: %.2f dB\n", peak - block - std::ssize(hann) / 2, *peak);
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
