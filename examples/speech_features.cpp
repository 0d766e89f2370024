// Whisper's features for a clip, and Kaldi's for a live stream of 16-bit samples.
#include <chirpvk/audio.hpp>

#include <cmath>
#include <cstdio>

int main() try {
  std::vector<std::int16_t> pcm(32000);
  for (std::size_t n = 0; n < pcm.size(); ++n) {
    pcm[n] = static_cast<std::int16_t>(8000 * std::sin(0.2 * static_cast<double>(n)));
  }
  const chirpvk::context ctx;

  const chirpvk::mel_plan<float> whisper(ctx, chirpvk::mel_options::whisper({.sample_rate = 16000, .mels = 80}));
  const std::vector<float> features = whisper(pcm);
  std::printf("Whisper: %zu bands x %zu frames\n", whisper.width(), whisper.frames(pcm.size()));

  const chirpvk::mel_plan<float> fbank(ctx, chirpvk::mel_options::kaldi({.sample_rate = 16000, .mels = 80}));
  chirpvk::audio_stream stream(fbank);
  std::size_t frames = 0;
  for (std::size_t at = 0; at < pcm.size(); at += 1600) {
    frames += stream.push(std::span(pcm).subspan(at, 1600)).size() / stream.width();
  }
  frames += stream.flush().size() / stream.width();
  std::printf("Kaldi: %zu frames streamed\n", frames);
  return features.size() == std::size_t{80} * 200 && frames == 198 ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
