#include "case_table.hpp"

#include <iostream>
#include <sstream>

#include "copy_spirv.hpp"
#include "oracle/transforms.hpp"

namespace bench {
namespace {

contender make_copy(const rig& on, const stored_noise& noise, const fft_case& problem) {
  namespace detail = chirpvk::detail;
  const auto quads = static_cast<std::uint32_t>(detail::ceil_div<std::size_t>(problem.input_bytes(), 16));
  const detail::region source{noise.on_device.handle(), 0, quads * VkDeviceSize{16}};
  const detail::region sink{on.output.handle(), 0, source.bytes};
  return vulkan_contender(
      on, [=, pipeline = on.ctx.pipeline(detail::copy_spirv, {.words = {256}})](chirpvk::recorder& rec) {
        detail::dispatch copy{pipeline.get(), {source, sink, source, source}, {detail::ceil_div(quads, 256U), 1, 1}};
        copy.set_arguments(quads);
        rec.record({&copy, 1});
      });
}

template <variant way>
contender make_ours(const rig& on, const stored_noise& noise, const fft_case& problem) {
  return make_chirpvk(on, noise, problem, way);
}

struct table_column {
  const char* name;
  make_contender make = nullptr;
  bool is_peer = false;
  variant way = variant::forward;
};

constexpr std::array<table_column, 6> columns{{
    {"chirpvk", make_ours<variant::forward>},
    {"copy", make_copy},
#ifdef CHIRPVK_WITH_CUFFT
    {"cufft", make_cufft, true},
#else
    {"cufft"},
#endif
#ifdef CHIRPVK_WITH_VKFFT
    {"vkfft", make_vkfft, true},
#else
    {"vkfft"},
#endif
    {"inverse", make_ours<variant::inverse>, false, variant::inverse},
    {"in_place", make_ours<variant::in_place>, false, variant::in_place},
}};

double error_bound(const fft_case& problem, bool is_peer) {
  if (problem.real_bytes == 2) return problem.half_arithmetic ? 4e-3 : 1e-3;
  return (problem.real_bytes == 4 ? 6e-7 : 1.5e-15) * (is_peer ? 200 : 1);
}

}  // namespace

std::vector<fft_case> read_cases(const rig& on, const std::string& lines) {
  std::istringstream in(lines);
  std::vector<fft_case> cases;
  for (std::string line; std::getline(in, line);) {
    const std::string name = line.substr(0, line.find_first_of(",\r"));
    if (name.empty() || name.ends_with("case") || name[0] == '#') continue;
    fft_case problem(name);
    // Half storage gets as many transforms as float, so that their times compare.
    const std::size_t fitting =
        on.noise.size() * sizeof(complex) / std::max(problem.real_bytes, sizeof(float)) / problem.signal_reals();
    if (fitting < std::max<std::size_t>(problem.count, 1)) {
      std::cerr << "Skipping " << name << ": larger than the input\n";
      continue;
    }
    if (!problem.has_count) problem.count = fitting;
    cases.push_back(problem);
  }
  return cases;
}

case_table::case_table(rig& on, const std::vector<fft_case>& cases) : rig_(on) {
  for (const fft_case& problem : cases) {
    row& added = *rows_.emplace_back(std::make_unique<row>(row{problem}));
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const table_column& c = columns[column];
      // cuFFT has no DCT, and neither peer has half storage with float arithmetic and scaling.
      if (c.make == nullptr || (c.is_peer && (problem.dct_type > 0 || problem.real_bytes == 2)) ||
          (problem.has_count && c.way != variant::forward))
        continue;
      on.add(problem.name + "/" + c.name,
             [this, &added, column](benchmark::State& state) { return run(state, added, column); });
    }
  }
}

double case_table::largest_error(const contender& planned, const fft_case& problem, variant way) {
  if (std::exchange(expected_for_, {&problem, way}) != std::pair(&problem, way)) {
    expected_.clear();
    for (const std::size_t number : {std::size_t{0}, problem.count / 2, problem.count - 1}) {
      if (problem.count > 64 || number + 1 == problem.count)
        expected_[number] = expected_item(*noise_, problem, way, number);
    }
  }
  double largest = 0;
  for (const auto& [number, expected] : expected_) {
    std::vector<std::byte> bytes(expected.size() * problem.real_bytes);
    planned.read(bytes, number * bytes.size());
    const double error = oracle::relative_error(decoded(bytes, problem.real_bytes), expected);
    if (!(error <= largest)) largest = std::isnan(error) ? INFINITY : error;
  }
  return largest;
}

double case_table::run(benchmark::State& state, row& of, std::size_t column) {
  const table_column& c = columns.at(column);
  if (!noise_ || noise_->real_bytes != of.problem.real_bytes) noise_.emplace(rig_, of.problem.real_bytes);
  // A peer's failure is its own affair.
  const auto refuse = [&](const std::string& cause) {
    c.is_peer ? state.SkipWithError(cause.c_str()) : rig_.fail(state, cause);
    return 0.0;
  };
  contender planned;
  try {
    planned = c.make(rig_, *noise_, of.problem);
  } catch (const std::exception& failure) {
    return refuse(failure.what());
  }
  rig_.spoil(rig_.output.handle());
  const double seconds = rig_.measure(planned.work);
  planned.work(1);

  if (c.make == make_copy) {
    std::byte last{};
    planned.read({&last, 1}, of.problem.input_bytes() - 1);
    if (last != noise_->bytes[of.problem.input_bytes() - 1]) return refuse("wrong result");
  } else {
    const double error = state.counters["error"] = largest_error(planned, of.problem, c.way);
    if (error > error_bound(of.problem, c.is_peer)) return refuse(chirpvk::detail::join("wrong result: error ", error));
  }
  of.milliseconds[column] = 1000 * seconds;
  return seconds;
}

void case_table::write_csv(std::ostream& out) const {
  out << "case";
  for (const table_column& c : columns) out << ',' << c.name << "_ms";
  for (const auto& r : rows_) {
    out << '\n' << r->problem.name;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      out << ',' << (r->milliseconds.contains(column) ? chirpvk::detail::join(r->milliseconds.at(column)) : "");
    }
  }
  out << '\n';
}

}  // namespace bench
