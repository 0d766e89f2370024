#include "oracle/filter_model.hpp"

#include <map>
#include <numeric>

namespace oracle {
namespace {

using chirpvk::alpha_mode;
using chirpvk::border_mode;
using chirpvk::gradient;
using weights = std::vector<double>;

double total(const weights& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

weights normalized(weights values) {
  const double sum = total(values);
  for (double& value : values) value /= sum;
  return values;
}

weights outer(const weights& row, const weights& column) {
  weights all;
  for (std::size_t i = 0; i < row.size() * column.size(); ++i)
    all.push_back(row[i % row.size()] * column[i / row.size()]);
  return all;
}

weights bell(double sigma, std::size_t size, bool is_8_bit) {
  const std::map<std::size_t, weights> fixed{
      {3, {1, 2, 1}}, {5, {1, 4, 6, 4, 1}}, {7, {2, 7, 14, 18, 14, 7, 2}}, {9, {4, 13, 30, 51, 60, 51, 30, 13, 4}}};
  if (sigma == 0 && fixed.contains(size)) return normalized(fixed.at(size));
  if (size == 0) size = static_cast<std::size_t>(std::lrint(sigma * (is_8_bit ? 6 : 8) + 1)) | 1;
  const double radius = static_cast<double>(size - 1) / 2;
  if (sigma == 0) sigma = 0.3 * (radius - 1) + 0.8;
  weights values(size);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = std::exp(-std::pow(static_cast<double>(i) - radius, 2) / (2 * sigma * sigma));
  return normalized(values);
}

/// Negative outside a constant border.
long folded(long position, long size, border_mode border) {
  while (position < 0 || position >= size) {
    const bool is_before = position < 0;
    switch (border) {
      case border_mode::constant: return -1;
      case border_mode::replicate: return is_before ? 0 : size - 1;
      case border_mode::wrap: position += is_before ? size : -size; break;
      case border_mode::reflect: position = is_before ? -1 - position : 2 * size - 1 - position; break;
      case border_mode::reflect101: position = size == 1 ? 0 : is_before ? -position : 2 * size - 2 - position;
    }
  }
  return position;
}

}  // namespace

double linear_light(double srgb, double white) {
  const double share = std::abs(srgb) / white;
  return std::copysign(white * (share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4)), srgb);
}

double srgb(double light, double white) {
  const double share = std::abs(light) / white;
  return std::copysign(white * (share <= 0.0031308 ? share * 12.92 : 1.055 * std::pow(share, 1 / 2.4) - 0.055), light);
}

filter_model::filter_model(const chirpvk::image_filter& filter, const chirpvk::filter_options& options,
                           const pixel_kinds& kinds)
    : filter_(filter), options_(options), kinds_(kinds) {
  std::optional<std::array<std::size_t, 2>> anchor;
  const auto add = [&](const weights& row, const weights& column) {
    kernels_.push_back(outer(row, column));
    width_ = std::ssize(row);
  };
  const auto add_gradient = [&](gradient output, const weights& slope, const weights& smooth) {
    if (output != gradient::y) add(slope, smooth);
    if (output != gradient::x) add(smooth, slope);
  };
  const auto place = [&](const auto& given) {
    anchor = given.anchor;
    bias_ = given.bias;
    if (given.normalize) kernels_[0] = normalized(kernels_[0]);
  };
  if (const auto* f = std::get_if<chirpvk::custom_kernel>(&filter)) {
    kernels_ = {{f->weights.begin(), f->weights.end()}};
    width_ = static_cast<long>(f->width);
    place(*f);
  }
  if (const auto* f = std::get_if<chirpvk::separable_kernel>(&filter)) {
    add({f->x.begin(), f->x.end()}, {f->y.begin(), f->y.end()});
    place(*f);
  }
  if (const auto* f = std::get_if<chirpvk::gaussian>(&filter))
    add(bell(f->sigma, f->width, kinds.is_8_bit),
        bell(f->sigma_y > 0 ? f->sigma_y : f->sigma, f->height, kinds.is_8_bit));
  if (const auto* f = std::get_if<chirpvk::unsharp>(&filter))
    add(bell(f->sigma, f->size, kinds.is_8_bit), bell(f->sigma, f->size, kinds.is_8_bit));
  if (const auto* f = std::get_if<chirpvk::box>(&filter))
    add(normalized(weights(f->width, 1)), normalized(weights(f->height, 1)));
  if (const auto* f = std::get_if<chirpvk::sobel>(&filter)) {
    if (f->size == 1) add_gradient(f->output, {-1, 0, 1}, {0, 1, 0});
    if (f->size == 3) add_gradient(f->output, {-1, 0, 1}, {1, 2, 1});
    if (f->size == 5) add_gradient(f->output, {-1, -2, 0, 2, 1}, {1, 4, 6, 4, 1});
    if (f->size == 7) add_gradient(f->output, {-1, -4, -5, 0, 5, 4, 1}, {1, 6, 15, 20, 15, 6, 1});
  }
  if (const auto* f = std::get_if<chirpvk::scharr>(&filter)) add_gradient(f->output, {-1, 0, 1}, {3, 10, 3});
  if (std::holds_alternative<chirpvk::edges>(filter)) add_gradient(gradient::magnitude, {-1, 0, 1}, {1, 2, 1});
  if (std::holds_alternative<chirpvk::sharpen>(filter)) kernels_ = {{0, -1, 0, -1, 5, -1, 0, -1, 0}};
  if (std::holds_alternative<chirpvk::emboss>(filter)) kernels_ = {{-2, -1, 0, -1, 1, 1, 0, 1, 2}};
  anchor_ = {width_ / 2, std::ssize(kernels_[0]) / width_ / 2};
  if (anchor) anchor_ = {static_cast<long>((*anchor)[0]), static_cast<long>((*anchor)[1])};
}

colour filter_model::summand(const picture& in, long x, long y) const {
  x = folded(x, in.width, options_.border);
  y = folded(y, in.height, options_.border);
  const auto& [red, green, blue, alpha] = options_.border_value;
  colour pixel = x < 0 || y < 0 ? colour{red, green, blue, alpha} : in.at(x, y);
  for (double& value : std::span(pixel).first(3)) {
    if (options_.linear_light) value = linear_light(value, kinds_.white);
    if (options_.alpha == alpha_mode::straight && kinds_.channels == 4) value *= pixel[3] / kinds_.white;
  }
  return pixel;
}

filtered_pixel filter_model::operator()(const picture& in, long x, long y) const {
  std::array<colour, 2> sums{};
  double gain = 0;
  for (std::size_t i = 0; i < taps(); ++i) {
    const auto tap = static_cast<long>(i);
    const colour pixel = summand(in, x + tap % width_ - anchor_[0], y + tap / width_ - anchor_[1]);
    for (std::size_t term = 0; term < kernels_.size(); ++term) {
      for (std::size_t c = 0; c < 4; ++c) sums[term][c] += kernels_[term][i] * pixel[c];
    }
    gain += std::abs(kernels_[0][i]);
  }
  colour out = sums[0];
  const colour centre = summand(in, x, y);
  const auto* mask = std::get_if<chirpvk::unsharp>(&filter_);
  if (mask != nullptr) gain += 2 * std::abs(mask->amount);
  for (std::size_t c = 0; c < 4; ++c) {
    if (kernels_.size() == 2) out[c] = std::hypot(sums[0][c], sums[1][c]);
    if (mask == nullptr) continue;
    const double detail = centre[c] - out[c];
    out[c] = centre[c] + (std::abs(detail) < mask->threshold ? 0 : mask->amount * detail);
    // At the threshold itself, rounding decides.
    if (mask->threshold > 0 && std::abs(std::abs(detail) - mask->threshold) < 2e-6 * kinds_.white) gain = INFINITY;
  }

  const bool is_edges = std::holds_alternative<chirpvk::edges>(filter_);
  const bool has_alpha = kinds_.channels == 4 && !is_edges;
  const bool keeps_level = std::abs(total(kernels_[0]) - 1) < 1e-3 && bias_ == 0;
  if (is_edges && kinds_.channels > 1) out.fill(std::hypot(out[0], out[1], out[2]) / std::sqrt(3.0));
  if (!has_alpha) {
    out[3] = kinds_.white;
  } else if (options_.alpha == alpha_mode::filtered) {
    out[3] += bias_;
  } else if (options_.alpha == alpha_mode::kept || !keeps_level) {
    out[3] = centre[3];
  }
  if (has_alpha && options_.alpha == alpha_mode::straight && std::abs(total(kernels_[0])) >= 1e-3) {
    const double cover = out[3] / kinds_.white;
    for (double& value : std::span(out).first(3)) value = cover > 0x1p-16 ? value / cover : 0;
    gain *= (1 + std::hypot(out[0], out[1], out[2]) / kinds_.white) / std::clamp(std::abs(cover), 0x1p-16, 1.0);
  }
  for (double& value : std::span(out).first(3))
    value = (options_.linear_light ? srgb(value, kinds_.white) : value) + bias_;
  return {out, std::max(gain, 1.0) * (options_.linear_light ? 12.92 : 1)};
}

}  // namespace oracle
