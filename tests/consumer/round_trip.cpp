#include <chirpvk/chirpvk.hpp>

std::vector<std::complex<float>> round_trip(const std::vector<std::complex<float>>& signal) {
  return chirpvk::ifft(chirpvk::fft(signal));
}
