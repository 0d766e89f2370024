// Uses each feature without exceptions or RTTI. The error at the end must abort.
#include <chirpvk/chirpvk.hpp>

#include <csignal>

int main() {
  const chirpvk::context ctx;
  const std::vector<float> ones(16, 1);
  const std::vector<float> bands =
      chirpvk::mel_plan<float>(ctx, {.sample_rate = 8000, .frames = {.n_fft = 8}, .bank = {.mels = 1}})(ones);
  const std::vector<float> means = chirpvk::filter_plan<float>(ctx, chirpvk::box{})({ones, 4, 4});
  if (chirpvk::rfft(ones)[0] != 16.0F || chirpvk::convolve(ones, ones)[15] != 16 || !(bands[2] > 0) ||
      std::abs(means[0] - 1) > 1e-6)
    return 1;
  std::signal(SIGABRT, [](int) { std::_Exit(0); });
  chirpvk::fft(std::vector<float>());
  return 1;
}
