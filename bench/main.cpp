#include "case_table.hpp"

#include <CLI/CLI.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

#include "default_cases.hpp"

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv, [] {
    std::cout
        << "chirpvk_bench [--cases FILE] [--queue compute|graphics] [--csv FILE] [--input-mib N] [--warm-up SECONDS]\n"
           "              [--planning]\n"
           "With --cases it runs only those, and with --planning it times their plans instead. It also takes these "
           "flags:\n";
    benchmark::PrintDefaultHelp();
  });
  bench::settings settings;
  std::string cases_file;
  std::string csv_file;
  std::string queue = "compute";
  bool times_planning = false;
  CLI::App app;
  app.add_flag("--planning", times_planning);
  app.add_option("--cases", cases_file)->check(CLI::ExistingFile);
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
  std::stringstream lines(cases_file.empty() ? default_cases : "");
  if (!cases_file.empty()) lines << std::ifstream(cases_file).rdbuf();
  const std::vector<bench::fft_case> cases = bench::read_cases(rig, lines, 0);
  if (times_planning) bench::add_planning_benchmarks(rig, cases);
  const bool runs_all = cases_file.empty() && !times_planning;
  bench::case_table batches(rig, times_planning ? std::vector<bench::fft_case>() : cases, false);
  std::stringstream single_lines(runs_all ? "c2c f32 256\nc2c f32 4096\nc2c f32 65536\nc2c f32 1048576" : "");
  bench::case_table singles(rig, bench::read_cases(rig, single_lines, 1), true);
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
