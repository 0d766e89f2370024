// The time to plan both directions of a case. The driver's own shader cache is off.
#include <filesystem>
#include <random>

#include "case_table.hpp"

namespace bench {
namespace {

/// Not counting the time to destroy the plan.
double time_to_make(const std::function<recording()>& plan) {
  const double start = seconds_now();
  const recording made = plan();
  return seconds_now() - start;
}

/// Each plan is the first of a new context, which reads the cache file and afterwards writes it.
double time_chirpvk(const rig& on, benchmark::State& state, const fft_case& problem) {
  chirpvk::device_handles handles = on.ctx.handles();
  handles.pipeline_cache_file =
      std::filesystem::temp_directory_path() / chirpvk::detail::join("chirpvk-", std::random_device()());
  const auto plan = [&] {
    return plan_chirpvk(chirpvk::context(handles), problem, variant::forward, VK_NULL_HANDLE, VK_NULL_HANDLE);
  };
  const double cold = time_to_make(plan);
  state.counters["cached_ms"] = 1000 * time_to_make(plan);
  std::filesystem::remove(handles.pipeline_cache_file);
  return cold;
}

}  // namespace

void add_planning_benchmarks(rig& on, const std::vector<fft_case>& cases) {
  // The first pipeline loads the driver's compiler.
  const chirpvk::elementwise<float> first(on.ctx);
  for (const fft_case& problem : cases) {
    if (problem.dct_type > 0 || problem.real_bytes == 2) continue;
    on.add(problem.name + "/chirpvk", [&on, problem](auto& state) { return time_chirpvk(on, state, problem); });
#ifdef CHIRPVK_WITH_VKFFT
    on.add(problem.name + "/vkfft", [&on, problem](auto&) {
      return time_to_make([&] { return plan_vkfft(on, on.input.handle(), problem, true); });
    });
#endif
  }
}

}  // namespace bench
