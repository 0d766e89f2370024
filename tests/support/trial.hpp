#pragma once

// One call of a plan of any kind, storage and layout, checked against FFTW in long double and for stray writes.

#include "support/fixture.hpp"

#include "oracle/arrays.hpp"

namespace testing_support {

enum class plan_kind { fft, real, cosine };
/// The storage of the signal and of the spectrum. Real numbers are never split.
enum class storage_pair {
  floats,
  doubles,
  halves,
  half_float,
  float_half,
  split_floats,
  split_doubles,
  float_split_half
};
enum class placement { apart, in_place, host, host_in_place };

struct trial {
  plan_kind kind = plan_kind::fft;
  storage_pair storage = storage_pair::floats;
  chirpvk::fft_options options{};
  int type = 2;
  bool sine = false;
  std::size_t count = 1;
  bool inverse = false;
  placement placed = placement::apart;
  std::size_t offset = 1;  ///< Of the views in their buffers, in elements.
};

struct trial_result {
  double error = 0;  ///< Relative, in L2.
  double bound = 0;
  std::string description;
};

/// Fails the running test if the result is wrong.
trial_result run_trial(const chirpvk::context& ctx, const trial& wanted);

/// What a plan with these options gives for one item that fills the whole shape.
oracle::array expected_transform(oracle::array values, const trial& wanted);

}  // namespace testing_support
