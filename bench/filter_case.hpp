#pragma once

#include <chirpvk/image/filters.hpp>

#include "rig.hpp"

namespace bench {

/// Frames of one size, without gaps. The border is replicated and alpha is filtered, as NPP does.
struct filter_case {
  std::string name;
  chirpvk::image_filter filter;
  std::size_t width = 3840;
  std::size_t height = 2160;
  std::size_t count = 8;
};

struct peer_call {
  std::string name;
  timed_work work;
  /// Reads the output's pixel of this number. Empty if the call has a kernel or a sign of its own.
  std::function<void(std::size_t, std::span<std::byte>)> read_pixel;
};

/// Each way that NPP has to do the case, on pixels of 1 or 4 bytes or of four floats. It gets all the frames as one
/// tall picture, which saves it launches.
std::vector<peer_call> make_npp(const filter_case& problem, std::span<const std::byte> pixels, std::size_t pixel_bytes);

}  // namespace bench
