#include <chirpvk/image.hpp>

#include <iostream>

#include "choices.hpp"
#include "commands.hpp"
#include "npy.hpp"
#include "picture.hpp"

namespace cli {
namespace {

using chirpvk::detail::join;
using chirpvk::detail::listed;
using sizes = std::vector<std::size_t>;

chirpvk::custom_kernel read_kernel(const path& file, const filter_flags& flags) {
  array weights = read_npy(file);
  if (weights.is_complex || weights.shape.empty() || weights.shape.size() > 2)
    fail(file, "a kernel must be real, with 1 or 2 axes, but this is " + weights.summary());
  const std::size_t height = weights.shape.size() == 2 ? weights.shape[0] : 1;
  return {weights.shape.back(), height, std::move(weights.values), {}, flags.bias, flags.normalize};
}

chirpvk::image_filter filter_of(const filter_flags& flags) {
  if (!flags.sigmas.empty()) {
    sizes size(flags.size.empty() ? 1 : 0);
    for (const double taps : flags.size) {
      chirpvk::detail::require(taps >= 0 && taps < 1e9 && taps == std::floor(taps),
                               "--size needs odd whole numbers, but got ", taps);
      size.push_back(static_cast<std::size_t>(taps));
    }
    return chirpvk::gaussian{flags.sigmas.front(), flags.sigmas.back(), size.front(), size.back()};
  }
  if (flags.kernel) return read_kernel(*flags.kernel, flags);
  if (flags.sobel) return chirpvk::sobel{gradients.at(*flags.sobel)};
  if (flags.unsharp)
    return chirpvk::unsharp{*flags.unsharp, flags.amount.value_or(chirpvk::unsharp{}.amount), flags.threshold};
  if (flags.edges) return chirpvk::edges{};
  if (flags.sharpen) return chirpvk::sharpen{};
  if (flags.emboss) return chirpvk::emboss{};
  throw std::runtime_error("no filter is chosen (see filter --help)");
}

/// Two channels are grey and alpha. They and three colours go through the plan as four.
template <class In, class Out>
std::vector<Out> filtered(const std::vector<In>& values, const sizes& shape, const chirpvk::image_filter& filter,
                          chirpvk::filter_options options) {
  const chirpvk::context ctx({.pipeline_cache_file = pipeline_cache_file()});
  const std::size_t pixels = shape[0] * shape[1];
  const std::size_t channels = values.size() / pixels;
  if (channels == 1) return chirpvk::filter_plan<In, Out>(ctx, filter, options)({values, shape[1], shape[0]});

  if (channels == 3) options.alpha = chirpvk::alpha_mode::kept;
  const std::array<std::size_t, 4> places =
      channels == 2 ? std::array<std::size_t, 4>{0, 0, 0, 1} : std::array<std::size_t, 4>{0, 1, 2, channels - 1};
  std::vector<In> wide(4 * pixels);
  for (std::size_t i = 0; i < wide.size(); ++i) wide[i] = values[i / 4 * channels + places[i % 4]];
  std::vector<Out> out(4 * pixels);
  const chirpvk::filter_plan<chirpvk::rgba<In>, chirpvk::rgba<Out>> plan(ctx, filter, options);
  plan({wide, shape[1], shape[0]}, {out, shape[1], shape[0]});
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    for (std::size_t c = 0; c < channels; ++c) out[pixel * channels + c] = out[4 * pixel + (channels == 2 ? 3 * c : c)];
  }
  out.resize(values.size());
  return out;
}

template <class In>
void filter_and_save(const filter_flags& flags, const std::vector<In>& values, const sizes& shape,
                     chirpvk::alpha_mode usual_alpha) {
  const chirpvk::image_filter filter = filter_of(flags);
  const chirpvk::filter_options options{.border = borders.at(flags.border),
                                        .alpha = flags.alpha ? alphas.at(*flags.alpha) : usual_alpha,
                                        .linear_light = flags.linear_light};
  constexpr bool is_float = std::is_same_v<In, float>;
  const bool to_array = extension_of(flags.output) == ".npy";
  std::string summary = join("uint8 ", listed(shape), is_float ? ", from floats taken as 0 to 255" : "");
  if (to_array && (is_float || flags.sobel)) {
    const array result = make_array(shape, filtered<In, float>(values, shape, filter, options));
    write_npy(flags.output, result);
    summary = result.summary();
  } else if (const auto result = filtered<In, std::uint8_t>(values, shape, filter, options); to_array) {
    write_npy(flags.output, "|u1", shape, std::as_bytes(std::span(result)));
  } else {
    write_picture(flags.output, shape, result.data());
  }
  std::cout << flags.output.string() << ": " << summary << '\n';
}

/// Refuses an array whose white seems to be 1, even after some overshoot, or that of a wider integer.
void check_white(const path& file, const array& given) {
  float peak = 0;
  for (const float value : given.values) peak = std::isfinite(value) ? std::max(peak, value) : peak;
  if (peak < 2 || (peak > 255 && given.stored_as[0] != 'f'))
    fail(file, join("its values reach ", peak, ", but a picture's white is 255: scale them, or write a .npy"));
}

}  // namespace

void run_filter(const filter_flags& flags) {
  if (extension_of(flags.input) != ".npy") {
    const picture given = read_picture(flags.input);
    return filter_and_save(flags, given.values, given.shape, chirpvk::alpha_mode::straight);
  }
  const array given = read_npy(flags.input);
  const sizes& shape = given.shape;
  if (given.is_complex || given.values.empty() || (shape.size() != 2 && (shape.size() != 3 || shape[2] > 4)))
    fail(flags.input, "a picture must be real, with rows, columns and 1 to 4 channels, but this is " + given.summary());
  if (given.stored_as != "u1" && extension_of(flags.output) != ".npy") check_white(flags.input, given);
  if (given.stored_as != "u1") return filter_and_save(flags, given.values, shape, chirpvk::alpha_mode::automatic);
  filter_and_save(flags, std::vector<std::uint8_t>(given.values.begin(), given.values.end()), shape,
                  chirpvk::alpha_mode::automatic);
}

}  // namespace cli
