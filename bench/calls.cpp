// What the host waits for: recording, host calls and the one-liner.
#include "fft_case.hpp"
#include "oracle/transforms.hpp"

namespace bench {
namespace {

void check_last_row(std::span<const complex> in, std::span<const complex> out, std::size_t length) {
  const std::span<const complex> row = in.last(length);
  if (!(oracle::relative_error(out.last(length), oracle::fft({row.begin(), row.end()}, length)) <= 6e-7)) {
    throw std::runtime_error("wrong result");
  }
}

double time_recording(rig& on, std::size_t length) {
  const chirpvk::fft_plan<float> plan(on.ctx, {.shape = {length}});
  return on.measure([&](int repeats) {
    double seconds = 0;
    on.ctx.run([&](chirpvk::recorder& rec) {
      seconds = on_host([&] { plan.forward(rec, on.input.subview(0, length), on.output.subview(0, length)); })(repeats);
    });
    return seconds;
  });
}

host_transform chirpvk_on_host(const rig& on, std::size_t length, std::size_t /*count*/) {
  return [plan = chirpvk::fft_plan<float>(on.ctx, {.shape = {length}})](auto in, auto out) { plan.forward(in, out); };
}

double time_host_call(rig& on, benchmark::State& state, std::size_t count, decltype(chirpvk_on_host) plan) {
  constexpr std::size_t length = 1024;
  const host_transform transform = plan(on, length, count);
  const std::span<const complex> in = std::span(on.noise).first(length * count);
  std::vector<complex> out(in.size());
  const double seconds = on.measure(on_host([&] { transform(in, out); }));
  check_last_row(in, out, length);
  state.counters["GB/s"] = static_cast<double>(in.size_bytes()) / seconds / 1e9;
  return seconds;
}

double time_one_liner(rig& on, std::size_t length) {
  const std::span<const complex> in = std::span(on.noise).first(length);
  std::vector<complex> out = chirpvk::fft(in);
  const double seconds = on.measure(on_host([&] { out = chirpvk::fft(in); }));
  check_last_row(in, out, length);
  return seconds;
}

}  // namespace

void add_call_benchmarks(rig& on) {
  using chirpvk::detail::join;
  on.add("record 1024", [&on](auto&) { return time_recording(on, 1024); });
  for (const std::size_t count : {std::size_t{1}, std::size_t{128}, on.noise.size() / 16384, on.noise.size() / 1024}) {
    const auto add = [&](const char* name, auto* plan) {
      on.add(join("host call 1024 x ", count, name),
             [=, &on](auto& state) { return time_host_call(on, state, count, *plan); });
    };
    add("/chirpvk", chirpvk_on_host);
#ifdef CHIRPVK_WITH_CUFFT
    if (!on.ctx.is_software()) add("/cufft", cufft_on_host);
#endif
  }
  for (const std::size_t length : {1000U, 100000U}) {
    on.add(join("one-liner ", length), [&on, length](auto&) { return time_one_liner(on, length); });
  }
}

}  // namespace bench
