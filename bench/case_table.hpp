#pragma once

#include <array>
#include <map>
#include <ostream>

#include "fft_case.hpp"

namespace bench {

/// One from each line, up to any comma. Cases that do not fit the rig's input are left out.
std::vector<fft_case> read_cases(const rig& on, const std::string& lines);

/// Lines across kinds, precisions, shapes and batches.
std::string random_cases(const rig& on, std::size_t count, std::uint64_t seed);

/// Times the planning of both directions: cold, from a cache file, and by VkFFT.
void add_planning_benchmarks(rig& on, const std::vector<fft_case>& cases);

/// Times each case with each library, forward and out of place, and with chirpvk also inverse and in place.
class case_table {
 public:
  /// Cases that state their batch are timed forward only.
  case_table(rig& on, const std::vector<fft_case>& cases);

  void write_csv(std::ostream& out) const;

 private:
  struct row {
    fft_case problem;
    std::map<std::size_t, double> milliseconds{};  ///< By column.
  };

  double run(benchmark::State& state, row& of, std::size_t column);
  double largest_error(const contender& planned, const fft_case& problem, variant way);

  rig& rig_;
  std::vector<std::unique_ptr<row>> rows_;
  std::optional<stored_noise> noise_;
  std::pair<const fft_case*, variant> expected_for_;
  std::map<std::size_t, std::vector<double>> expected_;  ///< By number in the batch.
};

}  // namespace bench
