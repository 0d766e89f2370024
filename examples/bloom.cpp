// A bloom pass from a renderer's HDR image to its sRGB one. A lens spreads a share of all light, which shows only
// around what is far brighter than white. Usage: example_bloom [OUT.png]
#include <chirpvk/image.hpp>

#include <stb_image_write.h>

#include <cstdio>

namespace {

constexpr VkExtent2D size{640, 360};

/// A row of lamps against the dusk, each twice as bright as the last.
std::vector<chirpvk::rgba16f> render_scene() {
  std::vector<chirpvk::rgba16f> pixels;
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      const float dusk = y < 260 ? 0.0003F * static_cast<float>(y) : 0.004F;
      const auto brightness = static_cast<float>(1U << x / 80);
      const float lamp = std::hypot(x % 80 - 40.0, y - 200.0) < 5 ? brightness : 0;
      pixels.push_back({0.5F * dusk + lamp, 0.4F * dusk + 0.55F * lamp, dusk + 0.2F * lamp, 1});
    }
  }
  return pixels;
}

}  // namespace

int main(int argc, char** argv) try {
  const chirpvk::context ctx;
  chirpvk::image scene(ctx, VK_FORMAT_R16G16B16A16_SFLOAT, size);
  scene.upload(render_scene());
  const chirpvk::image screen(ctx, VK_FORMAT_R8G8B8A8_SRGB, size);

  // An unsharp mask of a negative amount mixes the blur in: here 0.8 of the scene and 0.2 of its blur.
  const chirpvk::filter_plan<chirpvk::rgba16f> bloom(ctx, chirpvk::unsharp{.sigma = 12, .amount = -0.2F});
  bloom.prepare(VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R8G8B8A8_SRGB);

  // A renderer describes its own VkImage like this, and records into its own command buffer.
  const chirpvk::image_view input{scene.view().view, VK_FORMAT_R16G16B16A16_SFLOAT, size, VK_IMAGE_LAYOUT_GENERAL};
  ctx.run([&](chirpvk::recorder& rec) { bloom(rec, input, screen); });

  const char* file = argc > 1 ? argv[1] : "bloom.png";
  if (stbi_write_png(file, size.width, size.height, 4, screen.download<std::uint8_t>().data(), 0) == 0) {
    throw std::runtime_error(std::string("cannot write ") + file);
  }
  std::printf("%s: bloom in %s, on %s\n", file, bloom.describe().c_str(), ctx.device_name().c_str());
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
