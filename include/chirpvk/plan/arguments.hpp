#pragma once

// The push constants, in the pieces from which each shader builds its block.

#include "chirpvk/plan/numbers.hpp"

namespace chirpvk::detail {

#define CHIRPVK_UINT(name) u32 name = 0;
#define CHIRPVK_INT(name) std::int32_t name = 0;
#define CHIRPVK_FLOAT(name) float name = 1;
#define CHIRPVK_WIDE(name) std::array<u32, 2> name{};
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

}  // namespace chirpvk::detail
