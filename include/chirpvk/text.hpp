#pragma once

// For messages. They do not use operator+, on which g++ 12 warns wrongly.

#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace chirpvk::detail {

inline void append_to(std::string& text, std::string_view part) { text += part; }

template <class Number>
requires std::is_arithmetic_v<Number>
void append_to(std::string& text, Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    std::string digits(32, '\0');
    text.append(digits.data(), static_cast<std::size_t>(std::snprintf(digits.data(), digits.size(), "%g", number)));
  } else {
    text += std::to_string(number);
  }
}

/// Joins strings and numbers.
template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  (append_to(text, parts), ...);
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
