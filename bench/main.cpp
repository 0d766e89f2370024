#include "case_table.hpp"

#include <CLI/CLI.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

#include "default_cases.hpp"

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv, [] {
    std::cout << "chirpvk_bench [--cases FILE | --random N [--seed S]] [--planning | --plan-ahead] [--csv FILE]\n"
                 "              [--queue compute|graphics] [--tuning FILE] [--input-mib N] [--warm-up SECONDS]\n"
                 "docs/performance.md describes them. It also takes these flags:\n";
    benchmark::PrintDefaultHelp();
  });
  bench::settings settings;
  std::string cases_file;
  std::string csv_file;
  std::string queue = "compute";
  std::size_t random_count = 0;
  std::uint64_t seed = 1;
  bool times_planning = false;
  bool plans_ahead = false;
  CLI::App app;
  app.add_flag("--planning", times_planning)->excludes(app.add_flag("--plan-ahead", plans_ahead));
  app.add_option("--cases", cases_file)
      ->check(CLI::ExistingFile)
      ->excludes(app.add_option("--random", random_count)->check(CLI::Range(1, 100000)));
  app.add_option("--seed", seed);
  app.add_option("--tuning", settings.tuning_file)->check(CLI::ExistingFile);
  app.add_option("--queue", queue)->check(CLI::IsMember({"compute", "graphics"}));
  app.add_option("--csv", csv_file);
  app.add_option("--input-mib", settings.input_mib)->check(CLI::Range(2, 2047));
  app.add_option("--warm-up", settings.warm_up_seconds);
  app.parse(argc, argv);
  if (queue == "graphics") settings.queue = chirpvk::queue_kind::graphics;
  if (times_planning) {
    setenv("__GL_SHADER_DISK_CACHE", "0", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  }

  bench::rig rig(settings);
  benchmark::AddCustomContext("device", rig.ctx.device_name() + ", " + queue + " queue");
  const std::vector<bench::fft_case> cases =
      bench::read_cases(rig, random_count > 0     ? bench::random_cases(rig, random_count, seed)
                             : cases_file.empty() ? default_cases
                                                  : (std::ostringstream() << std::ifstream(cases_file).rdbuf()).str());
  if (times_planning) bench::add_planning_benchmarks(rig, cases);
  // While these live, the timed plans share their pipelines.
  std::vector<bench::recording> planned(plans_ahead ? cases.size() : 0);
  chirpvk::detail::for_each_slice(planned.size(), 1, true, [&](std::size_t i, std::size_t /*one*/) {
    planned[i] = bench::plan_chirpvk(rig.ctx, cases[i], bench::variant::forward, VK_NULL_HANDLE, VK_NULL_HANDLE);
  });
  const bool runs_all = cases_file.empty() && random_count == 0 && !times_planning;
  bench::case_table batches(rig, times_planning ? std::vector<bench::fft_case>() : cases);
  if (runs_all) {
    bench::add_call_benchmarks(rig);
    bench::add_hook_benchmarks(rig);
    bench::add_feature_benchmarks(rig);
    bench::add_convolution_benchmarks(rig);
    bench::add_filter_benchmarks(rig);
    bench::add_audio_benchmarks(rig);
  }

  benchmark::RunSpecifiedBenchmarks();
  if (!csv_file.empty()) {
    std::ofstream csv(csv_file);
    batches.write_csv(csv);
    if (!csv.flush()) throw std::runtime_error("cannot write " + csv_file);
  }
  return rig.failed ? 1 : 0;
} catch (const std::exception& failure) {
  std::cerr << "chirpvk_bench: " << failure.what() << '\n';
  return 1;
}
