#include <chirpvk/chirpvk.hpp>

std::vector<std::complex<float>> round_trip(const std::vector<std::complex<float>>& signal);

int main() try {
  const std::vector<std::complex<float>> signal{1, 2, 3, 4};
  return chirpvk::fft(signal)[0] == 10.0F && round_trip(signal) == signal ? 0 : 1;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
