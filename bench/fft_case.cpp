#include "fft_case.hpp"

#include <regex>
#include <sstream>

#include "oracle/arrays.hpp"
#include "oracle/transforms.hpp"

namespace bench {
namespace {

std::size_t product(const std::vector<std::size_t>& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, chirpvk::detail::capped_product);
}

template <class Use>
auto with_real_type(std::size_t real_bytes, Use use) {
  return real_bytes == 2 ? use(chirpvk::half()) : real_bytes == 4 ? use(0.0F) : use(0.0);
}

template <class To, class From>
std::vector<To> reinterpreted(const std::vector<From>& values) {
  const auto* first = reinterpret_cast<const To*>(values.data());
  return {first, first + values.size() * sizeof(From) / sizeof(To)};
}

template <class Signal, class Spectrum>
recording calls_of(const chirpvk::detail::transform_plan<Signal, Spectrum>& plan, VkBuffer in, VkBuffer out,
                   std::size_t count, bool inverse) {
  return [=, signal = plan.signal_size(count), spectrum = plan.spectrum_size(count)](chirpvk::recorder& rec) {
    inverse ? plan.inverse(rec, {in, 0, spectrum}, {out, 0, signal})
            : plan.forward(rec, {in, 0, signal}, {out, 0, spectrum});
  };
}

/// Neither repeats in place nor sums in half precision may overflow.
bool is_ortho(const fft_case& problem, variant way) { return way == variant::in_place || problem.real_bytes == 2; }

}  // namespace

fft_case::fft_case(const std::string& text) : name(text) {
  std::smatch parts;
  if (!std::regex_match(
          text, parts,
          std::regex(R"((c2c|r2c|dct[1-4]) f(16a?|32|64)((?: [1-9]\d{0,9}){1,8})(?: x ([1-9]\d{0,9}))? *)"))) {
    throw std::runtime_error("not a case: " + text);
  }
  is_real = parts[1] == "r2c";
  dct_type = text[0] == 'd' ? text[3] - '0' : 0;
  real_bytes = std::stoul(parts[2]) / 8;
  half_arithmetic = parts[2] == "16a";
  has_count = parts[4].matched;
  if (has_count) count = std::stoul(parts[4]);
  std::istringstream lengths(parts[3]);
  for (std::size_t length = 0; lengths >> length;) shape.push_back(length);
}

std::size_t fft_case::signal_reals() const { return product(shape) * (is_real || dct_type > 0 ? 1 : 2); }

std::size_t fft_case::spectrum_reals() const {
  return is_real ? product(chirpvk::padded_rows(shape).shape) : signal_reals();
}

stored_noise::stored_noise(const rig& on, std::size_t bytes_of_a_real)
    : real_bytes(bytes_of_a_real),
      bytes(on.noise.size() * 2 * std::min(real_bytes, sizeof(float))),
      on_device(on.ctx, 2 * bytes.size()) {
  with_real_type(real_bytes, [&]<class Real>(Real) {
    std::copy_n(reinterpret_cast<const float*>(on.noise.data()), bytes.size() / real_bytes,
                reinterpret_cast<Real*>(bytes.data()));
  });
  on_device.upload(bytes);
  on.ctx.run(
      [&](auto& rec) { rec.copy(on_device.subview(0, bytes.size()), on_device.subview(bytes.size(), bytes.size())); });
}

std::vector<double> decoded(std::span<const std::byte> bytes, std::size_t real_bytes) {
  return with_real_type(real_bytes, [&]<class Real>(Real) {
    const auto* first = reinterpret_cast<const Real*>(bytes.data());
    return std::vector<double>(first, first + bytes.size() / real_bytes);
  });
}

contender vulkan_contender(const rig& on, recording work) {
  return {on.on_device(std::move(work)), [&on](std::span<std::byte> bytes, std::size_t first) {
            chirpvk::detail::download(on.ctx, {on.output.handle(), first, bytes.size()}, bytes);
          }};
}

recording plan_chirpvk(const chirpvk::context& ctx, const fft_case& problem, variant way, VkBuffer in, VkBuffer out) {
  chirpvk::fft_options options{.shape = problem.shape,
                               .norm = is_ortho(problem, way) ? chirpvk::norm::ortho : chirpvk::norm::none,
                               .half_arithmetic = problem.half_arithmetic};
  if (way == variant::in_place && problem.is_real) options.signal = chirpvk::padded_rows(problem.shape);
  return with_real_type(problem.real_bytes, [&]<class Real>(Real) {
    const auto calls = [&](const auto& plan) {
      return calls_of(plan, in, out, problem.count, way == variant::inverse);
    };
    if (problem.dct_type > 0)
      return calls(
          chirpvk::dct_plan<Real>(ctx, {.shape = problem.shape, .type = problem.dct_type, .norm = options.norm}));
    return problem.is_real ? calls(chirpvk::real_fft_plan<Real>(ctx, options))
                           : calls(chirpvk::fft_plan<Real>(ctx, options));
  });
}

contender make_chirpvk(const rig& on, const stored_noise& noise, const fft_case& problem, variant way) {
  const bool in_place = way == variant::in_place;
  VkBuffer out = on.output.handle();
  contender made =
      vulkan_contender(on, plan_chirpvk(on.ctx, problem, way, in_place ? out : noise.on_device.handle(), out));
  if (!in_place) return made;
  // Each group of runs starts from the noise, and so does the run that is checked.
  const auto refill = [&on, &noise, bytes = problem.output_bytes()](chirpvk::recorder& rec) {
    rec.copy_region({noise.on_device.handle(), 0, bytes}, {on.output.handle(), 0, bytes});
  };
  return {[&on, refill, work = made.work](int repeats) { return on.ctx.run(refill), work(repeats); }, made.read};
}

std::vector<double> expected_item(const stored_noise& noise, const fft_case& problem, variant way, std::size_t number) {
  const std::size_t size = way == variant::forward ? problem.signal_reals() : problem.spectrum_reals();
  std::vector<std::byte> bytes(size * noise.real_bytes);
  for (std::size_t i = 0, at = number * bytes.size(); i < bytes.size(); ++i, ++at)
    bytes[i] = noise.bytes[at < noise.bytes.size() ? at : at - noise.bytes.size()];
  std::vector<double> values = decoded(bytes, noise.real_bytes);
  auto period = static_cast<double>(product(problem.shape));
  if (problem.dct_type > 0) {
    const int type = way == variant::inverse && problem.dct_type % 3 != 1 ? 5 - problem.dct_type : problem.dct_type;
    oracle::array array{problem.shape, {values.begin(), values.end()}};
    period = 1;
    for (std::size_t axis = 0; axis < problem.shape.size(); ++axis) {
      array = oracle::dct(array, axis, type, false, is_ortho(problem, way));
      period *= 2 * static_cast<double>(problem.shape[axis] - (type == 1 ? 1 : 0));
    }
    std::ranges::transform(array.values, values.begin(),
                           [](oracle::precise z) { return static_cast<double>(z.real()); });
  } else if (!problem.is_real) {
    values = reinterpreted<double>(
        oracle::fft(reinterpreted<oracle::complex>(values), problem.shape, way == variant::inverse));
  } else if (way == variant::inverse) {
    values = oracle::irfft(reinterpreted<oracle::complex>(values), problem.shape);
  } else {
    const std::size_t length = problem.shape.back();
    const std::size_t pitch = size / (problem.signal_reals() / length);
    for (std::size_t i = 0; i < problem.signal_reals(); ++i) values[i] = values[i / length * pitch + i % length];
    values.resize(problem.signal_reals());
    values = reinterpreted<double>(oracle::rfft(values, problem.shape));
  }
  for (double& value : values) value /= is_ortho(problem, way) ? std::sqrt(period) : 1;
  return values;
}

}  // namespace bench
