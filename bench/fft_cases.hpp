#pragma once

// Forward, out-of-place batches, for chirpvk and its peers.

#include <array>
#include <istream>
#include <map>
#include <memory>
#include <optional>

#include "rig.hpp"

namespace bench {

struct fft_case {
  std::string name;
  std::size_t length = 0;
  bool is_real = false;
  std::size_t count = 0;

  [[nodiscard]] std::size_t bins() const { return is_real ? length / 2 + 1 : length; }
  [[nodiscard]] std::size_t input_bytes() const { return count * length * (is_real ? sizeof(float) : sizeof(complex)); }
};

/// One library, planned for one case. It transforms the rig's noise.
struct contender {
  timed_work work;
  /// Reads bins of the output from `first` on.
  std::function<void(std::span<complex> bins, std::size_t first)> read;
};

using make_contender = contender (*)(const rig&, const fft_case&);
contender make_cufft(const rig& on, const fft_case& problem);
contender make_vkfft(const rig& on, const fft_case& problem);

/// For work that writes the rig's output.
contender vulkan_contender(const rig& on, recording work);

/// Times each case with each library.
class case_table {
 public:
  /// Reads lines such as "c2c f32 1000", up to any comma. A count of 0 fills the rig's input.
  case_table(rig& on, std::istream& lines, std::size_t count);

  void write_csv(std::ostream& out) const;

 private:
  static constexpr std::array<const char*, 4> columns{"chirpvk", "copy", "cufft", "vkfft"};
  struct row {
    fft_case problem;
    std::array<std::optional<double>, columns.size()> milliseconds{};
  };

  double run(benchmark::State& state, row& of, std::size_t column);
  void expect(const fft_case& problem);

  rig& rig_;
  std::vector<std::unique_ptr<row>> rows_;
  const fft_case* expected_for_ = nullptr;
  std::map<std::size_t, std::vector<std::complex<double>>> expected_;  ///< By number in the batch.
};

}  // namespace bench
