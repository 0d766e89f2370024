// A convolution reverb as an audio engine runs it: blocks of 256 samples through a ten-second impulse response.
#include <chirpvk/convolve.hpp>

#include <chrono>
#include <cstdio>
#include <random>

int main() try {
  constexpr std::size_t rate = 48000;
  constexpr std::size_t block = 256;
  // A room's response is much like noise that dies away, and a little different at each ear.
  std::vector<float> responses(rate * 10 * 2);
  std::mt19937 random(1);
  std::normal_distribution<float> noise;
  for (std::size_t i = 0; i < responses.size(); ++i) {
    responses[i] = 0.01F * noise(random) * std::exp(-0.7F * static_cast<float>(i % (10 * rate)) / rate);
  }

  const chirpvk::context ctx;
  chirpvk::fir_stream reverb(ctx, responses, {.block = block, .channels = 2, .kernels = 2});

  // One clap, so the output must be the responses themselves.
  float largest_gap = 0;
  const std::size_t blocks = rate / block;
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t number = 0; number < blocks; ++number) {
    std::vector<float> sound(2 * block);
    if (number == 0) sound[0] = sound[block] = 1;
    reverb(sound, sound);
    for (std::size_t i = 0; i < sound.size(); ++i) {
      largest_gap =
          std::max(largest_gap, std::abs(sound[i] - responses[i / block * 10 * rate + number * block + i % block]));
    }
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::printf("%s: %.2f ms for each block of %.2f ms; the largest error is %.1e\n", ctx.device_name().c_str(),
              time.count() / blocks, 1000.0 * block / rate, largest_gap);
  return largest_gap < 1e-6F ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
