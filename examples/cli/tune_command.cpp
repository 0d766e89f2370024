#include <chirpvk/fft.hpp>

#include <iomanip>
#include <iostream>

#include "commands.hpp"

namespace cli {
namespace {

template <class Real>
std::string measure(const chirpvk::context& ctx, const std::vector<std::size_t>& shape, bool is_real) {
  const chirpvk::fft_options options{.shape = shape, .effort = chirpvk::effort::measure};
  return is_real ? chirpvk::real_fft_plan<Real>(ctx, options).recipes()
                 : chirpvk::fft_plan<Real>(ctx, options).recipes();
}

}  // namespace

void run_tune(const tune_flags& flags) {
  const chirpvk::context ctx(
      {.queue_family = flags.graphics ? chirpvk::queue_kind::graphics : chirpvk::queue_kind::compute,
       .tuning_file = flags.file.string()});
  bool has_heading = false;
  for (std::size_t i = 0; i < flags.shapes.size(); ++i) {
    ctx.tuning().watch([&](const chirpvk::measurement& tried) {
      if (!std::exchange(has_heading, true))
        std::cerr << "Times beside the default plan's, which stays unless one is under 0.99:\n";
      std::cerr << '[' << i + 1 << '/' << flags.shapes.size() << "] " << std::fixed << std::setprecision(3)
                << tried.relative_time << (tried.is_right ? " " : " WRONG ") << tried.line << '\n';
    });
    std::cout << (flags.is_double ? measure<double> : measure<float>)(ctx, flags.shapes[i], flags.real) << std::flush;
  }
}

}  // namespace cli
