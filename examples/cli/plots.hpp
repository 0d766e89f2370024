#pragma once

#include <span>
#include <string>
#include <vector>

#include "files.hpp"

namespace cli {

struct axis {
  std::string label;
  double low = 0;
  double high = 1;
};

/// Curves of evenly spaced values across `x`. Values more than `depth` below the highest are cut off.
struct line_plot {
  std::string title;
  axis x;
  std::string y_label;
  std::vector<std::vector<float>> curves{};
  double depth = 1e300;
};

/// Rows of values over time, the first at the bottom.
struct heat_map {
  std::string title;
  axis x;
  std::string y_label;
  std::vector<double> row_labels{};  ///< Ascending, such as each band's frequency.
  std::string unit{};
  std::span<const float> values{};  ///< (frame, row)
  double depth = 1e300;
  double saturated = 0;  ///< The share of the values that lies beyond each end of the colour scale.
};

float decibels(double power);

void draw(const path& file, const line_plot& plot);
void draw(const path& file, const heat_map& plot);

}  // namespace cli
