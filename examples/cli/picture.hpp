#pragma once

// PNG and JPEG files, as arrays of rows, columns and 1 to 4 channels.

#include <cstdint>
#include <vector>

#include "files.hpp"

namespace cli {

struct picture {
  std::vector<std::size_t> shape{};
  std::vector<std::uint8_t> values{};
};

/// The right way up, if a camera stored it turned.
picture read_picture(const path& file);

/// The extension picks the format.
void write_picture(const path& file, const std::vector<std::size_t>& shape, const std::uint8_t* values);

}  // namespace cli
