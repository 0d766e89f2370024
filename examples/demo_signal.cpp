// Writes the sound that scripts/demo analyses when it is given none: plucked notes under a rising chirp.
#include <sndfile.hh>

#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <vector>

int main(int argc, char** argv) {
  constexpr int rate = 16000;
  constexpr double turn = 2 * std::numbers::pi;
  constexpr std::array notes{220.0, 277.18, 329.63, 440.0, 329.63, 554.37};
  std::vector<double> samples(notes.size() * rate / 2);
  for (std::size_t n = 0; n < samples.size(); ++n) {
    const double time = static_cast<double>(n) / rate;
    const double age = std::fmod(time, 0.5);
    samples[n] = 0.05 * std::sin(turn * 100 * std::exp(1.42 * time) / 1.42);
    for (int partial = 1; partial <= 12; ++partial) {
      samples[n] +=
          0.3 / partial * std::exp(-age * (5 + partial)) * std::sin(turn * notes[2 * n / rate] * partial * age);
    }
  }
  SndfileHandle file(argc == 2 ? argv[1] : "", SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, rate);
  if (file.write(samples.data(), std::ssize(samples)) == std::ssize(samples)) return 0;
  std::fprintf(stderr, "usage: example_demo_signal OUT.wav (%s)\n", file.strError());
  return 1;
}
