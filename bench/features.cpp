// Layouts, images and the steps between plans. Each checks one element of its output against a plain sum.
#include <chirpvk/image.hpp>

#include "rig.hpp"

namespace bench {
namespace {

using chirpvk::buffer_view;
using chirpvk::texels;
using exact = std::complex<double>;

/// Bin (1, 1) of a 2-D transform, or bin 1 of a row.
template <class Element>
exact first_harmonic(std::size_t height, std::size_t width, Element element) {
  exact sum;
  for (std::size_t i = 0; i < height * width; ++i) {
    const std::size_t row = i / width;
    const double turns = static_cast<double>(row) / static_cast<double>(height) +
                         static_cast<double>(i % width) / static_cast<double>(width);
    sum += exact(element(i)) * std::polar(1.0, -2 * std::numbers::pi * turns);
  }
  return sum;
}

double time_and_check(rig& on, const recording& work, std::size_t element, exact expected, double tolerance) {
  on.spoil(on.output.handle());
  const double seconds = on.measure(on.on_device(work));
  complex found;
  on.output.download({&found, 1}, element);
  if (!(std::abs(exact(found) - expected) <= tolerance)) throw std::runtime_error("wrong result");
  return seconds;
}

void add_layouts(rig& on) {
  constexpr std::size_t n = 1024;
  const std::size_t size = on.noise.size();
  const auto add = [&on, size](const char* name, const chirpvk::fft_options& options, std::size_t inputs,
                               std::size_t stride, std::size_t given) {
    on.add(name, [=, &on](auto&) {
      const chirpvk::fft_plan<float> plan(on.ctx, options);
      return time_and_check(
          on, [&](auto& rec) { plan.forward(rec, on.input.subview(0, inputs), on.output.subview(0, size)); },
          options.shape.size() > 1 ? stride : 1,
          first_harmonic(1, n, [&](std::size_t i) { return i < given ? on.noise[i * stride] : 0; }), 1e-3);
    });
  };
  add("1024 padded from 512", {.shape = {n}, .signal = {.shape = {n / 2}}}, size / 2, 1, n / 2);
  add("1024 down 256 columns", {.shape = {n, 256}, .axes = {0}}, size, 256, n);
  add("1024 in 2 interleaved channels", {.shape = {n, 2}, .axes = {0}}, size, 2, n);
  on.add("1024 from split storage", [&on, size](auto&) {
    const chirpvk::fft_plan<chirpvk::split<float>, float> plan(on.ctx, {.shape = {n}});
    const buffer_view<float> parts = on.input.as<float>();
    const auto* reals = reinterpret_cast<const float*>(on.noise.data());
    return time_and_check(
        on,
        [&](auto& rec) {
          plan.forward(rec, {parts.subview(0, size), parts.subview(size, size)}, on.output.subview(0, size));
        },
        1, first_harmonic(1, n, [&](std::size_t i) { return complex(reals[i], reals[size + i]); }), 1e-3);
  });
}

void add_steps(rig& on) {
  const std::size_t size = on.noise.size();
  const buffer_view<complex> out = on.output.subview(0, size);
  on.add("product with one spectrum of 1024", [&on, out](auto&) {
    const chirpvk::elementwise<float> steps(on.ctx);
    return time_and_check(
        on, [&](auto& rec) { steps.multiply(rec, on.input, on.input.subview(0, 1024), out); }, 1025,
        on.noise[1025] * on.noise[1], 1e-6);
  });
  on.add("magnitude", [&on, out, size](auto&) {
    const chirpvk::elementwise<float> steps(on.ctx);
    return time_and_check(
        on, [&](auto& rec) { steps.magnitude(rec, on.input, out.as<float>().subview(0, size)); }, 0,
        {std::abs(on.noise[0]), std::abs(on.noise[1])}, 1e-6);
  });
  on.add("fftshift 512 512", [&on, out](auto&) {
    const chirpvk::fftshift_plan<complex> plan(on.ctx, {.shape = {512, 512}});
    return time_and_check(
        on, [&](auto& rec) { plan.forward(rec, on.input, out); }, std::size_t{513} * 256, on.noise[0], 0);
  });
  on.add("bit reversal 262144", [&on, out](auto&) {
    const chirpvk::bit_reversal_plan<complex> plan(on.ctx, 262144);
    return time_and_check(
        on, [&](auto& rec) { plan(rec, on.input, out); }, 1, on.noise[131072], 0);
  });
}

/// One frame of real channels: forward from an image or a buffer, and back.
template <std::uint32_t channels>
void add_frames(rig& on, const char* name, VkFormat format, std::uint32_t height, std::uint32_t width) {
  const std::size_t size = std::size_t{height} * width;
  if (size * channels > on.noise.size()) return;
  const auto add = [&](const char* way, auto time) {
    on.add(chirpvk::detail::join(height, " x ", width, " ", name, way), [=, &on](auto&) {
      const chirpvk::fft_options options{.shape = {height, width}};
      const chirpvk::real_fft_plan<texels<channels>, float> plan(on.ctx, options);
      std::vector<std::uint8_t> bytes(size * channels);
      for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<std::uint8_t>(128 + 127 * on.noise[i].real());
      chirpvk::image frame(on.ctx, format, {width, height});
      frame.upload(bytes);
      return time(on, plan, frame, bytes, on.output.subview(0, plan.spectrum_size(channels)));
    });
  };
  add(" image to spectra", [=](rig& r, const auto& plan, const auto& frame, const auto& bytes, const auto& spectra) {
    return time_and_check(
        r, [&](auto& rec) { plan.forward(rec, frame, spectra); }, width / 2 + 2,
        first_harmonic(height, width, [&](std::size_t i) { return bytes[i * channels] / 255.0; }), 0.1);
  });
  add(" image from spectra", [=](rig& r, const auto& plan, auto& frame, const auto& bytes, const auto& spectra) {
    r.ctx.run([&](auto& rec) { plan.forward(rec, frame, spectra); });
    frame.upload(std::vector<std::uint8_t>(bytes.size()));
    const double seconds = r.measure(r.on_device([&](auto& rec) { plan.inverse(rec, spectra, frame); }));
    if (frame.template download<std::uint8_t>() != bytes) throw std::runtime_error("wrong result");
    return seconds;
  });
  on.add(chirpvk::detail::join(height, " x ", width, " x ", channels, " floats to spectra"), [=, &on](auto&) {
    const chirpvk::real_fft_plan<float> plan(on.ctx, {.shape = {height, width}});
    const auto* reals = reinterpret_cast<const float*>(on.noise.data());
    return time_and_check(
        on,
        [&](auto& rec) {
          plan.forward(rec, on.input.as<float>().subview(0, size * channels),
                       on.output.subview(0, plan.spectrum_size(channels)));
        },
        width / 2 + 2, first_harmonic(height, width, [&](std::size_t i) { return reals[i]; }), 0.1);
  });
}

}  // namespace

void add_feature_benchmarks(rig& on) {
  add_layouts(on);
  add_steps(on);
  add_frames<1>(on, "R8", VK_FORMAT_R8_UNORM, 1080, 1920);
  add_frames<4>(on, "RGBA8", VK_FORMAT_R8G8B8A8_UNORM, 256, 256);
  add_frames<4>(on, "RGBA8", VK_FORMAT_R8G8B8A8_UNORM, 2160, 3840);
}

}  // namespace bench
