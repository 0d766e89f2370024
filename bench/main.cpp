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
           "With --cases it runs only those. It also takes these flags:\n";
    benchmark::PrintDefaultHelp();
  });
  bench::settings settings;
  std::string cases_file;
  std::string csv_file;
  std::string queue = "compute";
  CLI::App app;
  app.add_option("--cases", cases_file)->check(CLI::ExistingFile);
  app.add_option("--queue", queue)->check(CLI::IsMember({"compute", "graphics"}));
  app.add_option("--csv", csv_file);
  app.add_option("--input-mib", settings.input_mib)->check(CLI::Range(2, 2047));
  app.add_option("--warm-up", settings.warm_up_seconds);
  app.parse(argc, argv);
  if (queue == "graphics") settings.queue = chirpvk::queue_kind::graphics;

  bench::rig rig(settings);
  benchmark::AddCustomContext("device", rig.ctx.device_name() + ", " + queue + " queue");
  // Planning comes first, before any pipeline is in the driver's memory.
  if (cases_file.empty()) bench::add_call_benchmarks(rig);
  std::stringstream cases(cases_file.empty() ? default_cases : "");
  if (!cases_file.empty()) cases << std::ifstream(cases_file).rdbuf();
  bench::case_table batches(rig, cases, 0);
  std::stringstream single_cases(cases_file.empty() ? "c2c f32 256\nc2c f32 4096\nc2c f32 65536\nc2c f32 1048576" : "");
  bench::case_table singles(rig, single_cases, 1);
  if (cases_file.empty()) {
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
