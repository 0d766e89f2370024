#pragma once

// The device, the data and the clock that all the benchmarks share.

#include <benchmark/benchmark.h>
#include <volk.h>

#include <chirpvk/fft.hpp>

#include <functional>
#include <string>

namespace bench {

using complex = std::complex<float>;
using recording = std::function<void(chirpvk::recorder&)>;
/// Runs the work so many times in a row, and returns the device's seconds for all of them.
using timed_work = std::function<double(int repeats)>;

struct settings {
  chirpvk::queue_kind queue = chirpvk::queue_kind::compute;
  std::size_t input_mib = 0;  ///< 0: 512 on a GPU, and 8 on a software driver.
  double warm_up_seconds = 0.5;
  std::string tuning_file{};
};

class rig {
 public:
  explicit rig(const settings& given);
  rig(const rig&) = delete;
  rig& operator=(const rig&) = delete;
  ~rig();

  [[nodiscard]] timed_work on_device(recording work) const;

  /// The median of five groups of runs, in seconds a run. A GPU that has idled clocks down, so a warm-up comes first:
  /// a whole one after any pause, and a fifth of it straight after another measurement.
  double measure(const timed_work& work);

  /// Fills the buffer with NaN, so that an output that is not written cannot pass a check.
  void spoil(VkBuffer buffer) const;

  /// Reports a wrong result or an error, and makes the program fail.
  void fail(benchmark::State& state, const std::string& cause);

  /// Registers a benchmark that runs once and returns its own time in seconds.
  void add(const std::string& name, const std::function<double(benchmark::State&)>& run);

  settings options;
  chirpvk::context ctx;
  std::vector<complex> noise;
  chirpvk::buffer<complex> input;   ///< Holds `noise`.
  chirpvk::buffer<complex> output;  ///< Twice as large.
  bool failed = false;

 private:
  chirpvk::fft_plan<float> waking_plan_;
  chirpvk::buffer<complex> waking_data_;
  VkQueryPool timestamps_ = VK_NULL_HANDLE;
  double last_measured_ = 0;
};

/// On the host's steady clock.
double seconds_now();
timed_work on_host(const std::function<void()>& call);

void add_call_benchmarks(rig& on);
void add_hook_benchmarks(rig& on);
void add_feature_benchmarks(rig& on);
void add_convolution_benchmarks(rig& on);
void add_filter_benchmarks(rig& on);
void add_audio_benchmarks(rig& on);

}  // namespace bench
