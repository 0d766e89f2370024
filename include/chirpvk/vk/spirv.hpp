#pragma once

#include <string_view>

namespace chirpvk::detail {

/// A shader module's words, and its name for debuggers.
struct spirv : std::u32string_view {
  const char* name = "";
};

}  // namespace chirpvk::detail
