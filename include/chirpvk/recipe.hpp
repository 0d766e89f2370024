#pragma once

// The choices that make a transform's plan, and their text in a tuning file.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "chirpvk/text.hpp"

namespace chirpvk::detail {

struct recipe {
  struct pass {
    std::vector<std::uint32_t> radices{};
    std::uint32_t tile = 0;
    std::uint32_t threads = 0;
    std::uint32_t rounds = 0;

    friend bool operator==(const pass&, const pass&) = default;
  };

  std::vector<pass> passes{};

  friend bool operator==(const recipe&, const recipe&) = default;
};

/// Such as "radices 16 16, tile 2, threads 32, rounds 1", with semicolons between passes.
inline std::string text_of(const recipe& given) {
  std::string text;
  for (const recipe::pass& p : given.passes) {
    text += text.empty() ? "radices" : "; radices";
    for (const std::uint32_t radix : p.radices) text += join(" ", radix);
    text += join(", tile ", p.tile, ", threads ", p.threads, ", rounds ", p.rounds);
  }
  return text;
}

/// With single spaces. Empty unless it has a kind, a precision and a length, and then only numbers and the ends' words.
inline std::optional<std::string> parse_transform_name(std::string_view text) {
  std::string name;
  for (std::size_t number = 0;; ++number) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (text.empty()) return number < 3 ? std::nullopt : std::optional(name);
    std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    name += join(number > 0 ? " " : "", word);
    if (number >= 2 && word.ends_with(',')) word.remove_suffix(1);
    const std::string_view known = number == 0   ? " c2c r2c c2r dct1 dct2 dct3 dct4 dst1 dst2 dst3 dst4 "
                                   : number == 1 ? " f16 f32 f64 "
                                   : number == 2 ? ""
                                                 : " from to half split product image hook columns stride extent few ";
    const bool is_size =
        number >= 2 && !word.empty() && word.find_first_not_of("0123456789x") == std::string_view::npos;
    if (!is_size && known.find(join(" ", word, " ")) == std::string_view::npos) return {};
  }
}

/// Empty unless the text is a recipe's, but for its spaces.
inline std::optional<recipe> parse_recipe(std::string_view text) {
  const auto take = [&](std::string_view word) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const bool is_next = text.starts_with(word);
    if (is_next) text.remove_prefix(word.size());
    return is_next;
  };
  const auto take_number = [&](std::uint32_t& number) {
    take("");
    for (number = 0; !text.empty() && text[0] >= '0' && text[0] <= '9' && number < 10000; text.remove_prefix(1))
      number = 10 * number + static_cast<std::uint32_t>(text[0] - '0');
    return number > 0;
  };
  recipe found;
  do {
    recipe::pass& p = found.passes.emplace_back();
    if (!take("radices")) return {};
    for (std::uint32_t radix = 0; take_number(radix);) p.radices.push_back(radix);
    const auto field = [&](const char* name, std::uint32_t& to) { return take(",") && take(name) && take_number(to); };
    if (p.radices.empty() || !field("tile", p.tile) || !field("threads", p.threads) || !field("rounds", p.rounds))
      return {};
  } while (take(";"));
  return text.empty() ? std::optional(found) : std::nullopt;
}

}  // namespace chirpvk::detail
