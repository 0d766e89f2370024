#include "fft_picture.hpp"

#include <chirpvk/fft/checks.hpp>

#include "plots.hpp"

namespace cli {
namespace {

std::string title_of(const fft_flags& flags) {
  const std::string name = !flags.is_cosine ? "FFT" : flags.sine ? "DST" : "DCT";
  return (flags.inverse     ? "Inverse " + name
          : flags.is_cosine ? name
                            : "Spectrum") +
         " of " + flags.input.filename().string();
}

/// How a transformed axis is laid along a picture. A real signal's upper bins only mirror the lower ones; a complex
/// one's are its negative frequencies.
struct shown_axis {
  shown_axis(const std::vector<std::size_t>& shape, const std::vector<std::uint32_t>& axes, std::uint32_t which,
             const transform_facts& facts)
      : period(shape[which]),
        stride(std::accumulate(shape.begin() + which + 1, shape.end(), std::size_t{1}, std::multiplies<>())) {
    const fft_flags& flags = facts.flags;
    const bool is_fourier = !flags.inverse && !flags.is_cosine;
    const bool is_halved = is_fourier && which == axes.back() && facts.was_real && (flags.real || axes.size() == 1);
    const std::size_t length = which == axes.back() ? facts.length : period;
    count = is_halved ? length / 2 + 1 : period;
    negative = is_fourier && !is_halved ? length / 2 : 0;
    const bool is_in_hertz = facts.rate > 0 && which + 1 == shape.size() && !flags.inverse;
    const double unit =
        is_in_hertz ? static_cast<double>(facts.rate) / static_cast<double>(length) / (flags.is_cosine ? 2 : 1) : 1;
    scale = {flags.inverse ? "Sample"
             : is_in_hertz ? "Frequency (Hz)"
                           : "Bin",
             (-0.5 - static_cast<double>(negative)) * unit, (static_cast<double>(count - negative) - 0.5) * unit};
  }

  [[nodiscard]] std::size_t offset(std::size_t i) const { return (i + period - negative) % period * stride; }

  std::size_t period;
  std::size_t stride;
  std::size_t count = 0;
  std::size_t negative = 0;
  axis scale;
};

/// The levels or the real parts. Doubles can lie outside the range of a float, so those may come in a unit that `label`
/// gains.
std::vector<float> shown_values(const std::vector<std::complex<double>>& values, bool is_signal, std::string& label) {
  double peak = 0;
  for (const std::complex<double> value : values) {
    if (const double size = std::abs(is_signal ? value.real() : value); std::isfinite(size))
      peak = std::max(peak, size);
  }
  const int exponent =
      is_signal && peak > 0 && std::abs(std::log10(peak)) > 30 ? static_cast<int>(std::log10(peak)) : 0;
  if (exponent != 0) label += " / 1e" + std::to_string(exponent);
  std::vector<float> shown;
  shown.reserve(values.size());
  const double floor = peak > 0 ? 20 * std::log10(peak) - 300 : -300;
  for (const std::complex<double> value : values) {
    shown.push_back(static_cast<float>(is_signal ? value.real() / std::pow(10.0, exponent)
                                                 : std::max(20 * std::log10(std::abs(value)), floor)));
  }
  return shown;
}

}  // namespace

template <class Real>
void draw_transform(const array_of<Real>& result, const transform_facts& facts) {
  const fft_flags& flags = facts.flags;
  const std::vector<std::uint32_t> axes = chirpvk::detail::checked_axes(flags.axes, result.shape.size());
  std::vector<std::uint32_t> sorted = axes;
  std::ranges::sort(sorted, std::greater<>());
  const shown_axis across(result.shape, axes, sorted[0], facts);
  const double depth = flags.inverse ? 1e300 : 120;
  std::vector<std::complex<double>> values;
  if (axes.size() > 1) {
    const shown_axis up(result.shape, axes, sorted[1], facts);
    for (std::size_t i = 0; i < across.count * up.count; ++i)
      values.emplace_back(result.at(up.offset(i % up.count) + across.offset(i / up.count)));
    heat_map picture{title_of(flags) + (result.size() > across.period * up.period ? ", first plane" : ""),
                     across.scale,
                     up.scale.label,
                     std::vector<double>(up.count),
                     flags.inverse ? "Value" : "dB",
                     {},
                     depth};
    std::iota(picture.row_labels.begin(), picture.row_labels.end(), -static_cast<double>(up.negative));
    const std::vector<float> shown = shown_values(values, flags.inverse, picture.unit);
    picture.values = shown;
    return draw(flags.output, picture);
  }
  const std::size_t lines = result.size() / across.period;
  for (std::size_t line = 0; line < std::min<std::size_t>(lines, 4); ++line) {
    const std::size_t start = line / across.stride * across.stride * across.period + line % across.stride;
    for (std::size_t i = 0; i < across.count; ++i) values.emplace_back(result.at(start + across.offset(i)));
  }
  line_plot plot{title_of(flags) + (lines > 4 ? ", first 4 rows" : ""),
                 across.scale,
                 flags.inverse ? "Real part" : "Magnitude (dB)",
                 {},
                 depth};
  const std::vector<float> shown = shown_values(values, flags.inverse, plot.y_label);
  for (std::size_t first = 0; first < shown.size(); first += across.count)
    plot.curves.emplace_back(&shown[first], &shown[first] + across.count);
  draw(flags.output, plot);
}

template void draw_transform(const array_of<float>&, const transform_facts&);
template void draw_transform(const array_of<double>&, const transform_facts&);

}  // namespace cli
