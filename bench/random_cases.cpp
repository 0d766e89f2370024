// Cases that nobody tuned for.
#include <random>

#include "case_table.hpp"

namespace bench {
namespace {

using chirpvk::detail::is_smooth;
using chirpvk::detail::join;

class case_dice {
 public:
  explicit case_dice(std::uint64_t seed) : random_(seed) {}

  /// `room` is in floats.
  std::string line(double room) {
    const bool is_real = share() < 0.4;
    const bool is_double = share() < 0.25;
    const double kind = share();
    const int axes = kind < 0.6 ? 1 : kind < 0.88 ? 2 : 3;
    const double most = room / (is_real ? 1 : 2) / (is_double ? 2 : 1);
    const double side = std::pow(between(std::pow(8, axes), std::min(most / 8, 0x1p24)), 1.0 / axes);
    std::string text = join(is_real ? "r2c" : "c2c", is_double ? " f64" : " f32");
    double points = 1;
    for (int axis = 0; axis < axes; ++axis) {
      const std::uint32_t drawn = length(side * between(0.7, 1.4));
      text += join(" ", drawn);
      points *= drawn;
    }
    return join(text, " x ", static_cast<std::size_t>(between(1, std::max(most / points, 1.0))));
  }

 private:
  /// The same with any standard library.
  double share() { return static_cast<double>(random_() >> 11) * 0x1p-53; }
  /// Even on a log scale.
  double between(double least, double most) { return least * std::pow(most / least, share()); }

  /// A power of two, a length with factors up to 7 or up to 31, a prime, or any.
  std::uint32_t length(double about) {
    auto n = static_cast<std::uint32_t>(about);
    const double kind = share();
    if (kind < 0.2) return std::bit_floor(n);
    const auto is_prime = [&] {
      return chirpvk::detail::divisors(n, static_cast<std::uint32_t>(std::sqrt(n))).empty();
    };
    while (kind < 0.55 ? !is_smooth(n, 7) : kind < 0.7 ? !is_smooth(n, 31) : kind < 0.85 && !is_prime()) --n;
    return n;
  }

  std::mt19937_64 random_;
};

}  // namespace

std::string random_cases(const rig& on, std::size_t count, std::uint64_t seed) {
  case_dice roll(seed);
  // By precision, because the rig's noise is converted at each change.
  std::string floats;
  std::string doubles;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string line = roll.line(2.0 * static_cast<double>(on.noise.size()));
    (line.find("f64") == std::string::npos ? floats : doubles) += line + "\n";
  }
  return floats + doubles;
}

}  // namespace bench
