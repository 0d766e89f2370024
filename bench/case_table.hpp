#pragma once

#include <array>
#include <istream>
#include <map>

#include "fft_case.hpp"

namespace bench {

/// One from each line, up to any comma. A count of 0 fills the rig's input. Cases that do not fit it are left out.
std::vector<fft_case> read_cases(const rig& on, std::istream& lines, std::size_t count);

/// Times the planning of both directions: cold, from a cache file, and by VkFFT.
void add_planning_benchmarks(rig& on, const std::vector<fft_case>& cases);

/// Times each case with each library, forward and out of place, and with chirpvk also inverse and in place.
class case_table {
 public:
  /// Single transforms are timed forward only.
  case_table(rig& on, const std::vector<fft_case>& cases, bool are_single);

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
