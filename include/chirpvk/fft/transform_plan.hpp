#pragma once

// What the complex, the real and the cosine plan have in common: all but their options.

#include <memory>
#include <string>

#include "chirpvk/fft/direction.hpp"
#include "chirpvk/fft/tuner.hpp"

namespace chirpvk::detail {

/// The two directions share their pipelines and tables if their ends are alike.
template <class Real>
std::shared_ptr<const std::array<direction, 2>> make_directions(const context& ctx, const array_problem& forward,
                                                                const fft_options& options,
                                                                const fft_modules& modules) {
  const norm scaling = options.norm;
  const array_problem inverse = inverse_of(forward);
  const bool is_symmetric = forward.input == forward.output && forward.cosine.type == inverse.cosine.type;
  std::array<std::shared_ptr<const array_executable>, 2> engines;
  const std::size_t count = is_symmetric ? 1 : 2;
  if (options.effort == effort::measure) {
    require(forward.image_planes() == 0, "effort::measure works only on buffers");
    for (std::size_t i = 0; i < count; ++i) engines[i] = tuner<Real>(ctx, i == 0 ? forward : inverse, modules).run();
  } else {
    in_parallel(count,
                [&](std::size_t i) { engines[i] = make_engine<Real>(ctx, i == 0 ? forward : inverse, modules); });
  }
  return std::make_shared<std::array<direction, 2>>(
      std::array{direction(ctx, forward, engines[0], scaling, false),
                 direction(ctx, inverse, engines[is_symmetric ? 0 : 1], scaling, true)});
}

template <class Signal, class Spectrum>
class transform_plan {
  static constexpr bool is_double = Signal::format.real_bytes == sizeof(double);
  static constexpr bool has_image = Signal::format.image_planes + Spectrum::format.image_planes > 0;
  static_assert(is_double == (Spectrum::format.real_bytes == sizeof(double)),
                "double cannot be mixed with other storage");
  static_assert(!has_image || (Signal::format.bytes() > 2 && Spectrum::format.bytes() > 2),
                "an image cannot be paired with real or split numbers in half precision");
  static_assert(Signal::format.image_planes == Spectrum::format.image_planes ||
                    Signal::format.image_planes * Spectrum::format.image_planes == 0,
                "the two images must hold the same number of transforms");

 public:
  void forward(recorder& rec, const typename Signal::source& in, const typename Spectrum::sink& out) const {
    way(0).template record<Signal, Spectrum>(rec, in, out);
  }
  void inverse(recorder& rec, const typename Spectrum::source& in, const typename Signal::sink& out) const {
    way(1).template record<Spectrum, Signal>(rec, in, out);
  }

  /// On host memory. Blocks.
  void forward(typename Signal::host_source in, typename Spectrum::host_sink out) const requires(!has_image) {
    way(0).call(Signal::on_host(in), Spectrum::on_host(out));
  }
  void inverse(typename Spectrum::host_source in, typename Signal::host_sink out) const requires(!has_image) {
    way(1).call(Spectrum::on_host(in), Signal::on_host(out));
  }

  /// Of the last axis that is transformed.
  [[nodiscard]] std::size_t length() const { return problem().shape[problem().axes.back()]; }
  /// The elements of a buffer for `count` transforms.
  [[nodiscard]] std::size_t signal_size(std::size_t count = 1) const { return problem().input.size(count); }
  [[nodiscard]] std::size_t spectrum_size(std::size_t count = 1) const { return problem().output.size(count); }

  /// The transforms in a buffer of so many elements.
  [[nodiscard]] std::size_t signals_in(std::size_t size) const { return items_in(problem().input, size, "signal"); }
  [[nodiscard]] std::size_t spectra_in(std::size_t size) const { return items_in(problem().output, size, "spectrum"); }

  /// The device memory that the plan holds.
  [[nodiscard]] std::size_t table_bytes() const {
    return way(0).engine()->table_bytes() + (is_shared() ? 0 : way(1).engine()->table_bytes());
  }

  /// The passes that the planner chose, for people to read.
  [[nodiscard]] std::string describe() const {
    const std::string text = way(0).engine()->describe();
    return is_shared() ? text : join("forward: ", text, "\ninverse: ", way(1).engine()->describe());
  }

  /// The same as lines of a tuning file.
  [[nodiscard]] std::string recipes() const {
    return join(way(0).engine()->recipes(), is_shared() ? "" : way(1).engine()->recipes());
  }

 protected:
  static constexpr u32 real_bytes = is_double ? sizeof(double) : sizeof(float);

  transform_plan(const context& ctx, const fft_options& options, transform_kind kind,
                 const cosine_transform& cosine = {}) {
    fft_modules modules;
    Signal::add_modules(modules);
    Spectrum::add_modules(modules);
    directions_ = make_directions<std::conditional_t<is_double, double, float>>(
        ctx, checked_problem(ctx, options, kind, cosine, Signal::format, Spectrum::format), options, modules);
  }

 private:
  [[nodiscard]] const direction& way(std::size_t which) const { return (*directions_)[which]; }
  [[nodiscard]] const array_problem& problem() const { return way(0).problem(); }
  [[nodiscard]] bool is_shared() const { return way(0).engine() == way(1).engine(); }

  std::shared_ptr<const std::array<direction, 2>> directions_;
};

}  // namespace chirpvk::detail
