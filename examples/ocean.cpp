// An ocean surface as renderers make it: a random wave spectrum, advanced in time on the device, and one inverse real
// FFT into an image whose channels are the height and its two slopes. Usage: example_ocean [OUT.png]
#include <chirpvk/image.hpp>

#include <stb_image_write.h>

#include <cstdio>
#include <random>

namespace {

using complex = std::complex<float>;

constexpr std::uint32_t size = 512;
constexpr std::size_t bins = size / 2 + 1;
constexpr std::size_t plane = size * bins;
constexpr float metres = 160;
constexpr float gravity = 9.81F;

struct sea {
  std::vector<complex> spectra = std::vector<complex>(4 * plane);  ///< Of the height, its slopes, and a spare channel.
  std::vector<complex> turns = std::vector<complex>(plane);        ///< How each wave's phase moves in one step.
};

/// Phillips's spectrum, for a wind along x.
sea make_sea(float wind_speed, float seconds_a_step) {
  sea made;
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  const float unit = 2 * std::numbers::pi_v<float> / metres;
  const float longest = wind_speed * wind_speed / gravity;
  for (std::size_t i = 1; i < plane; ++i) {
    const std::size_t row = i / bins;
    const float kx = unit * static_cast<float>(i % bins);
    const float ky = unit * (static_cast<float>(row) - (row > size / 2 ? size : 0.0F));
    const float k = std::hypot(kx, ky);
    const float energy =
        1.2e-3F * std::exp(-1 / std::pow(k * longest, 2.0F) - 0.02F * k * k) * kx * kx / std::pow(k, 6.0F);
    const complex height = complex(normal(random), normal(random)) * std::sqrt(energy / 2) * unit;
    made.spectra[i] = height;
    made.spectra[plane + i] = height * complex(0, kx);
    made.spectra[2 * plane + i] = height * complex(0, ky);
    made.turns[i] = std::polar(1.0F, -std::sqrt(gravity * k) * seconds_a_step);
  }
  return made;
}

/// What a fragment shader would do with the image: sky in the slopes that face away, and the sun's glitter.
std::vector<std::uint8_t> shade(const std::vector<chirpvk::half>& texels) {
  std::vector<std::uint8_t> picture;
  for (std::size_t i = 0; i < texels.size(); i += 4) {
    const float sky = std::clamp(0.3F + 1.6F * texels[i + 1] + 0.12F * texels[i], 0.0F, 1.0F);
    const float glitter =
        std::exp(-400 * (std::pow(texels[i + 1] - 0.27F, 2.0F) + std::pow(texels[i + 2] - 0.1F, 2.0F)));
    for (const auto& [deep, high] : {std::pair{0.01F, 0.55F}, {0.16F, 0.75F}, {0.27F, 0.9F}}) {
      picture.push_back(static_cast<std::uint8_t>(255 * std::min(std::lerp(deep, high, sky) + 0.6F * glitter, 1.0F)));
    }
  }
  return picture;
}

}  // namespace

int main(int argc, char** argv) try {
  const chirpvk::context ctx;
  const sea start = make_sea(9, 1.0F / 60);
  chirpvk::buffer<complex> spectra(ctx, start.spectra);
  const chirpvk::buffer<complex> turns(ctx, start.turns);
  const chirpvk::image surface(ctx, VK_FORMAT_R16G16B16A16_SFLOAT, {size, size});

  const chirpvk::elementwise<float> steps(ctx);
  const chirpvk::real_fft_plan<chirpvk::texels<4>, float> plan(ctx,
                                                               {.shape = {size, size}, .norm = chirpvk::norm::forward});
  for (int frame = 0; frame < 10; ++frame) {
    ctx.run([&](chirpvk::recorder& rec) {
      steps.multiply(rec, spectra, turns, spectra);
      plan.inverse(rec, spectra, surface);
    });
  }

  const char* file = argc > 1 ? argv[1] : "ocean.png";
  if (stbi_write_png(file, size, size, 3, shade(surface.download<chirpvk::half>()).data(), 0) == 0) {
    throw std::runtime_error(std::string("cannot write ") + file);
  }
  std::printf("%s: %g m of sea, on %s\n", file, metres, ctx.device_name().c_str());
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
