#include "plots.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "canvas.hpp"

namespace cli {
namespace {

constexpr int width = 1280;
constexpr int height = 600;
constexpr box area{110, 76, 1020, 450};
constexpr color dark{40, 40, 40};
constexpr color not_finite{0, 200, 200};  // The heat scale has no cyan.

std::string number_text(double value) {
  std::ostringstream text;
  text << value + 0.0;
  return text.str();
}

/// Multiples of 1, 2 or 5 times a power of ten, at most `most` steps across the axis.
std::vector<double> round_values(const axis& along, int most) {
  const double least_step = (along.high - along.low) / most;
  const double decade = std::pow(10, std::floor(std::log10(least_step)));
  const double step = decade * (least_step <= decade       ? 1
                                : least_step <= 2 * decade ? 2
                                : least_step <= 5 * decade ? 5
                                                           : 10);
  std::vector<double> values;
  for (int i = 0; i <= most; ++i) {
    const double value = (std::ceil(along.low / step) + i) * step;
    if (value <= along.high) values.push_back(value);
  }
  return values;
}

double share_of(const axis& along, double value) { return (value - along.low) / (along.high - along.low); }

int y_of(double share) {
  return area.top + static_cast<int>(std::lround((1 - std::clamp(share, 0.0, 1.0)) * (area.height - 1)));
}

axis empty_axis(const std::string& label) { return {label, HUGE_VAL, -HUGE_VAL}; }

/// Widens the axis to the finite values.
void include(axis& range, std::span<const float> values) {
  for (const double value : values) {
    if (std::isfinite(value)) range = {range.label, std::min(range.low, value), std::max(range.high, value)};
  }
}

void limit_depth(axis& range, double depth) {
  if (range.low > range.high) range.low = range.high = 0;
  range.low = std::max(range.low, range.high - depth);
  if (range.low == range.high) range.high += std::max(1.0, std::abs(range.high));
}

/// The values, of `count`, that fall on pixel `at` of `pixels`: at least one.
std::pair<std::size_t, std::size_t> span_of(int at, int pixels, std::size_t count) {
  const auto edge = [&](int pixel) {
    return static_cast<std::size_t>(pixel) * count / static_cast<std::size_t>(pixels);
  };
  return {edge(at), std::max(edge(at + 1), edge(at) + 1)};
}

canvas framed(const std::string& title, const axis& x, const std::string& y_label) {
  canvas picture(width, height);
  picture.text(width / 2, 24, title, 0.5);
  picture.text(16, area.top - 24, y_label);
  picture.text(area.left + area.width / 2, height - 22, x.label, 0.5);
  picture.fill({area.left - 1, area.top - 1, area.width + 2, area.height + 2}, dark);
  picture.fill(area, {255, 255, 255});
  for (const double value : round_values(x, 10)) {
    const int at = area.left + static_cast<int>(share_of(x, value) * (area.width - 1));
    picture.fill({at, area.top + area.height, 1, 6}, dark);
    picture.text(at, area.top + area.height + 20, number_text(value), 0.5);
  }
  return picture;
}

void mark_y(canvas& picture, int y, double value) {
  picture.fill({area.left - 6, y, 6, 1}, dark);
  picture.text(area.left - 10, y, number_text(value), 1);
}

/// Labels round values where there is room, the roundest first, so that uneven rows such as mel bands read well.
void mark_rows(canvas& picture, const std::vector<double>& labels) {
  const auto rows = static_cast<double>(labels.size());
  if (labels.front() == labels.back()) return mark_y(picture, y_of(0.5), labels.front());
  std::vector<int> taken;
  const bool is_even = std::abs(labels[1] - labels[0] - (labels.back() - labels.front()) / (rows - 1)) < 1e-6;
  for (const int steps : is_even ? std::vector{10} : std::vector{2, 4, 8, 16, 40}) {
    for (const double value : round_values({"", labels.front(), labels.back()}, steps)) {
      const auto above = std::max(std::lower_bound(labels.begin(), labels.end() - 1, value), labels.begin() + 1);
      const double gap = above[0] - above[-1];
      const double row = static_cast<double>(above - labels.begin()) - (gap > 0 ? (*above - value) / gap : 0);
      const int y = y_of((row + 0.5) / rows);
      if (std::ranges::any_of(taken, [&](int other) { return std::abs(other - y) < 2 * canvas::text_height; }))
        continue;
      taken.push_back(y);
      mark_y(picture, y, value);
    }
  }
}

void draw_color_bar(canvas& picture, const axis& range) {
  const int left = area.left + area.width + 16;
  for (int y = 0; y < area.height; ++y)
    picture.fill({left, area.top + y, 18, 1}, heat_color(1 - 1.0 * y / area.height));
  picture.text(left, area.top - 24, range.label);
  for (const double value : round_values(range, 8))
    picture.text(left + 26, y_of(share_of(range, value)), number_text(value));
}

}  // namespace

float decibels(double power) { return static_cast<float>(10 * std::log10(power + 1e-30)); }

void draw(const path& file, const line_plot& plot) {
  constexpr std::array<color, 4> inks{{{0, 94, 166}, {213, 94, 0}, {0, 140, 100}, {170, 80, 150}}};
  axis range = empty_axis(plot.y_label);
  for (const auto& curve : plot.curves) include(range, curve);
  limit_depth(range, plot.depth);
  range.high += 0.04 * (range.high - range.low);

  canvas picture = framed(plot.title, plot.x, plot.y_label);
  for (const double value : round_values(range, 8)) {
    picture.fill({area.left, y_of(share_of(range, value)), area.width, 1}, {225, 225, 225});
    mark_y(picture, y_of(share_of(range, value)), value);
  }
  for (std::size_t c = 0; c < plot.curves.size(); ++c) {
    const std::vector<float>& curve = plot.curves[c];
    if (plot.curves.size() > 1) {
      const int y = area.top + 12 + 28 * static_cast<int>(c);
      picture.fill({area.left + area.width + 14, y - 5, 20, 10}, inks[c % inks.size()]);
      picture.text(area.left + area.width + 42, y, "Row " + std::to_string(c));
    }
    std::size_t previous = 0;
    for (int x = 0; x < area.width; ++x) {
      // A column spans all its values and the one before, so that no peak is lost and the line has no gaps.
      const std::size_t end = span_of(x, area.width, curve.size()).second;
      axis column = empty_axis("");
      include(column, std::span(curve).subspan(previous, end - previous));
      previous = end - 1;
      if (column.low > column.high) picture.fill({area.left + x, area.top + area.height - 8, 1, 8}, not_finite);
      if (column.low > column.high) continue;
      const int top = y_of(share_of(range, column.high));
      picture.fill({area.left + x, top, 1, y_of(share_of(range, column.low)) - top + 1}, inks[c % inks.size()]);
    }
  }
  picture.save(file);
}

void draw(const path& file, const heat_map& plot) {
  const std::size_t rows = plot.row_labels.size();
  axis range = empty_axis(plot.unit);
  std::vector<float> finite;
  std::ranges::copy_if(plot.values, std::back_inserter(finite), [](float value) { return std::isfinite(value); });
  const auto outliers = static_cast<std::ptrdiff_t>(plot.saturated * static_cast<double>(finite.size()));
  for (const std::ptrdiff_t rank : {outliers, std::ssize(finite) - 1 - outliers}) {
    if (finite.empty()) break;
    std::ranges::nth_element(finite, finite.begin() + rank);
    include(range, {finite.data() + rank, 1});
  }
  limit_depth(range, plot.depth);

  canvas picture = framed(plot.title, plot.x, plot.y_label);
  for (int x = 0; x < area.width; ++x) {
    const auto [first_frame, end_frame] = span_of(x, area.width, plot.values.size() / rows);
    for (int y = 0; y < area.height; ++y) {
      const auto [first_row, end_row] = span_of(y, area.height, rows);
      axis pixel = empty_axis("");
      for (std::size_t frame = first_frame; frame < end_frame; ++frame) {
        include(pixel, plot.values.subspan(frame * rows + first_row, end_row - first_row));
      }

      const color ink = pixel.low > pixel.high ? not_finite : heat_color(share_of(range, pixel.high));
      picture.fill({area.left + x, area.top + area.height - 1 - y, 1, 1}, ink);
    }
  }
  mark_rows(picture, plot.row_labels);
  draw_color_bar(picture, range);
  picture.save(file);
}

}  // namespace cli
