#include "fft_cases.hpp"

#include <iostream>
#include <sstream>

#include "copy_spirv.hpp"
#include "oracle/transforms.hpp"

namespace bench {
namespace {

contender make_chirpvk(const rig& on, const fft_case& problem) {
  const chirpvk::buffer_view<complex> out{on.output.handle(), 0, problem.count * problem.bins()};
  const std::size_t points = problem.count * problem.length;
  if (problem.is_real) {
    return vulkan_contender(on, [=, plan = chirpvk::real_fft_plan<float>(on.ctx, {.shape = {problem.length}}),
                                 in = chirpvk::buffer_view<const float>{on.input.handle(), 0, points}](auto& rec) {
      plan.forward(rec, in, out);
    });
  }
  return vulkan_contender(on, [=, plan = chirpvk::fft_plan<float>(on.ctx, {.shape = {problem.length}}),
                               in = on.input.subview(0, points)](auto& rec) { plan.forward(rec, in, out); });
}

contender make_copy(const rig& on, const fft_case& problem) {
  namespace detail = chirpvk::detail;
  const auto quads = static_cast<std::uint32_t>(detail::ceil_div<std::size_t>(problem.input_bytes(), 16));
  const detail::region source{on.input.handle(), 0, quads * VkDeviceSize{16}};
  const detail::region sink{on.output.handle(), 0, source.bytes};
  return vulkan_contender(on, [=, pipeline = on.ctx.pipeline(detail::copy_spirv, {256})](chirpvk::recorder& rec) {
    detail::dispatch copy{pipeline->handle(), {source, sink, source, source}, {detail::ceil_div(quads, 256U), 1, 1}};
    copy.set_arguments(quads);
    rec.record({&copy, 1});
  });
}

constexpr std::array<make_contender, 4> makers{
    make_chirpvk,
    make_copy,
#ifdef CHIRPVK_WITH_CUFFT
    make_cufft,
#else
    nullptr,
#endif
#ifdef CHIRPVK_WITH_VKFFT
    make_vkfft,
#else
    nullptr,
#endif
};

std::optional<fft_case> parse_case(const std::string& name) {
  std::istringstream words(name);
  std::string kind;
  std::string precision;
  std::string rest;
  long long length = 0;
  if (!(words >> kind >> precision >> length) || length < 1) throw std::runtime_error("not a case: " + name);
  if ((kind != "c2c" && kind != "r2c") || precision != "f32" || words >> rest) return std::nullopt;
  return fft_case{name, static_cast<std::size_t>(length), kind == "r2c"};
}

}  // namespace

contender vulkan_contender(const rig& on, recording work) {
  return {on.on_device(std::move(work)),
          [&on](std::span<complex> bins, std::size_t first) { on.output.download(bins, first); }};
}

case_table::case_table(rig& on, std::istream& lines, std::size_t count) : rig_(on) {
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(0, line.find_first_of(",\r"));
    if (name.empty() || name.ends_with("case") || name[0] == '#') continue;
    std::optional<fft_case> problem = parse_case(name);
    const std::size_t fitting = problem ? on.noise.size() * (problem->is_real ? 2 : 1) / problem->length : 0;
    if (fitting < std::max<std::size_t>(count, 1)) {
      std::cerr << "Skipping " << name << (problem ? ": larger than the input\n" : ": not a 1-D float transform\n");
      continue;
    }
    problem->count = count > 0 ? count : fitting;
    row& added = *rows_.emplace_back(std::make_unique<row>(row{*problem}));
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (makers[column] == nullptr) continue;
      on.add(name + (count > 0 ? " x " + std::to_string(count) : "") + "/" + columns[column],
             [this, &added, column](benchmark::State& state) { return run(state, added, column); });
    }
  }
}

void case_table::expect(const fft_case& problem) {
  if (std::exchange(expected_for_, &problem) == &problem) return;
  expected_.clear();
  for (const std::size_t number : {std::size_t{0}, problem.count / 2, problem.count - 1}) {
    const float* samples = reinterpret_cast<const float*>(rig_.noise.data()) + number * problem.length;
    const complex* points = problem.is_real ? nullptr : &rig_.noise[number * problem.length];
    expected_[number] = problem.is_real ? oracle::rfft({samples, samples + problem.length}, problem.length)
                                        : oracle::fft({points, points + problem.length}, problem.length);
  }
}

double case_table::run(benchmark::State& state, row& of, std::size_t column) {
  expect(of.problem);
  // A peer's failure is its own affair.
  const auto refuse = [&](const std::string& cause) {
    column < 2 ? rig_.fail(state, cause) : state.SkipWithError(cause.c_str());
    return 0.0;
  };
  contender planned;
  try {
    planned = makers[column](rig_, of.problem);
  } catch (const std::exception& failure) {
    return refuse(failure.what());
  }
  rig_.spoil(rig_.output.handle());
  const double seconds = rig_.measure(planned.work);

  double worst = 0;
  if (makers[column] == make_copy) {
    const std::size_t last = (of.problem.input_bytes() - 1) / sizeof(complex);
    complex copied;
    planned.read({&copied, 1}, last);
    if (copied != rig_.noise[last]) return refuse("wrong result");
  } else {
    std::vector<complex> bins(of.problem.bins());
    for (const auto& [number, expected] : expected_) {
      planned.read(bins, number * bins.size());
      const double error = oracle::relative_error(bins, expected);
      if (!(error <= (column == 0 ? 6e-7 : 1e-4))) return refuse(chirpvk::detail::join("wrong result: error ", error));
      worst = std::max(worst, error);
    }
    state.counters["error"] = worst;
  }
  of.milliseconds[column] = 1000 * seconds;
  return seconds;
}

void case_table::write_csv(std::ostream& out) const {
  out << "case,chirpvk_ms,copy_ms,cufft_ms,vkfft_ms\n";
  for (const auto& r : rows_) {
    out << r->problem.name;
    for (const std::optional<double>& time : r->milliseconds) out << ',' << (time ? chirpvk::detail::join(*time) : "");
    out << '\n';
  }
}

}  // namespace bench
