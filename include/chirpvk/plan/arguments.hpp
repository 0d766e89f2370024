#pragma once

// The push constants, in the pieces from which each shader builds its block.

#include "chirpvk/plan/numbers.hpp"

namespace chirpvk::detail {

#define CHIRPVK_UINT(name) u32 name = 0;
#define CHIRPVK_INT(name) std::int32_t name = 0;
#define CHIRPVK_FLOAT(name) float name = 1;
using wide_words = std::array<u32, 2>;
#define CHIRPVK_WIDE(name) wide_words name = {};
struct batch_arguments {
#include "chirpvk/plan/shared/batch_arguments.inc"
};

struct pass_arguments {
#include "chirpvk/plan/shared/pass_arguments.inc"
};

struct line_arguments {
#include "chirpvk/plan/shared/line_arguments.inc"
};

struct elementwise_arguments {
#include "chirpvk/plan/shared/elementwise_arguments.inc"
};

struct factor_arguments {
#include "chirpvk/plan/shared/factor_arguments.inc"
};

struct convolution_arguments {
#include "chirpvk/plan/shared/convolution_arguments.inc"
};

struct filter_arguments {
#include "chirpvk/plan/shared/filter_arguments.inc"
};

struct hook_arguments {
#include "chirpvk/plan/shared/hook_arguments.inc"
};

struct row_arguments {
#include "chirpvk/plan/shared/row_arguments.inc"
};

struct partition_arguments {
#include "chirpvk/plan/shared/partition_arguments.inc"
};

struct clip_arguments {
#include "chirpvk/plan/shared/clip_arguments.inc"
};

struct slice_arguments {
#include "chirpvk/plan/shared/slice_arguments.inc"
};
#undef CHIRPVK_UINT
#undef CHIRPVK_INT
#undef CHIRPVK_FLOAT
#undef CHIRPVK_WIDE

/// The words of a struct of specialization constants, whose members are in the order of their IDs.
template <class Constants>
std::vector<u32> words_of(const Constants& constants) {
  const auto words = std::bit_cast<std::array<u32, sizeof(Constants) / sizeof(u32)>>(constants);
  return {words.begin(), words.end()};
}

}  // namespace chirpvk::detail
