#include "canvas.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "picture.hpp"

namespace cli {

color heat_color(double share) {
  // A spiral through the Oklab colour space, converted to sRGB.
  const double t = std::clamp(share, 0.0, 1.0);
  const double lightness = 0.12 + 0.85 * t;
  const double chroma = 0.02 + 0.06 * t + 0.13 * std::sin(std::numbers::pi * t);
  const double hue = (270 + 195 * t * (0.55 + 0.45 * t)) * std::numbers::pi / 180;
  const double a = chroma * std::cos(hue);
  const double b = chroma * std::sin(hue);
  const double l = std::pow(lightness + 0.3963378 * a + 0.2158038 * b, 3);
  const double m = std::pow(lightness - 0.1055613 * a - 0.0638542 * b, 3);
  const double s = std::pow(lightness - 0.0894842 * a - 1.2914855 * b, 3);
  const auto encode = [](double linear) {
    const double v = std::clamp(linear, 0.0, 1.0);
    return static_cast<std::uint8_t>(
        std::lround(255 * (v < 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055)));
  };
  return {encode(4.0767417 * l - 3.3077116 * m + 0.2309699 * s), encode(-1.2684380 * l + 2.6097574 * m - 0.3413194 * s),
          encode(-0.0041961 * l - 0.7034186 * m + 1.7076147 * s)};
}

canvas::canvas(int width, int height)
    : width_(width),
      height_(height),
      pixels_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), {255, 255, 255}) {}

void canvas::fill(const box& area, color ink) {
  for (std::ptrdiff_t y = std::max(area.top, 0); y < std::min(area.top + area.height, height_); ++y) {
    for (int x = std::max(area.left, 0); x < std::min(area.left + area.width, width_); ++x) {
      pixels_[static_cast<std::size_t>(y * width_ + x)] = ink;
    }
  }
}

void canvas::text(int x, int y, std::string words, double align) {
  // One question mark for each other character of UTF-8.
  std::erase_if(words, [](char byte) { return (byte & 0xc0) == 0x80; });
  std::ranges::replace_if(
      words, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  // The font draws each stroke as a rectangle of four vertices, each of four floats.
  std::vector<std::array<float, 16>> strokes(16 * words.size());
  const auto bytes = static_cast<int>(strokes.size() * sizeof(strokes[0]));
  strokes.resize(static_cast<std::size_t>(stb_easy_font_print(0, 0, words.data(), nullptr, strokes.data(), bytes)));
  const int left = x - static_cast<int>(align * 2 * stb_easy_font_width(words.data()));
  const auto doubled = [](float value) { return static_cast<int>(2 * value); };
  for (const auto& stroke : strokes) {
    fill({left + doubled(stroke[0]), y - text_height / 2 + doubled(stroke[1]), doubled(stroke[8] - stroke[0]),
          doubled(stroke[9] - stroke[1])},
         {40, 40, 40});
  }
}

void canvas::save(const path& file) const {
  const std::vector<std::size_t> shape{static_cast<std::size_t>(height_), static_cast<std::size_t>(width_), 3};
  write_picture(file, shape, pixels_.front().data());
}

}  // namespace cli
