#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "files.hpp"

namespace cli {

using color = std::array<std::uint8_t, 3>;

struct box {
  int left;
  int top;
  int width;
  int height;
};

/// From near black at 0 through purple and orange to pale yellow at 1, in even steps of perceived lightness.
color heat_color(double share);

/// A white picture. Drawing is clipped to it.
class canvas {
 public:
  static constexpr int text_height = 16;

  canvas(int width, int height);

  void fill(const box& area, color ink);
  /// `align` is the share of the text's width that lies left of x; y is its middle. Only ASCII has glyphs.
  void text(int x, int y, std::string words, double align = 0);
  void save(const path& file) const;

 private:
  int width_;
  int height_;
  std::vector<color> pixels_;
};

}  // namespace cli
