#pragma once

// For messages. They do not use operator+, on which g++ 12 warns wrongly.

#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

namespace chirpvk::detail {

/// Joins strings and numbers.
template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      std::string digits(32, '\0');
      text.append(digits.data(), static_cast<std::size_t>(std::snprintf(digits.data(), digits.size(), "%g", part)));
    } else if constexpr (std::is_arithmetic_v<Part>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// Such as "(3, 4)".
template <class T>
std::string listed(const std::vector<T>& values) {
  std::string text;
  for (const T value : values) text += join(text.empty() ? "" : ", ", value);
  return join("(", text, ")");
}

}  // namespace chirpvk::detail
