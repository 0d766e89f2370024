#pragma once

#include "commands.hpp"
#include "npy.hpp"

namespace cli {

struct transform_facts {
  const fft_flags& flags;
  std::size_t length;  ///< Of the last of the axes.
  bool was_real;
  std::size_t rate;  ///< Of the array's last axis; 0 if unknown.
};

/// A spectrum's level, or a signal's real part. With one transformed axis it shows the first four lines along it; with
/// more, the first plane of the last two.
template <class Real>
void draw_transform(const array_of<Real>& result, const transform_facts& facts);

}  // namespace cli
