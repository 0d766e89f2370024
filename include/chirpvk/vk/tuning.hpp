#pragma once

#include <cerrno>
#include <cstring>
#include <functional>
#include <mutex>

#include "chirpvk/recipe.hpp"
#include "chirpvk/vk/error.hpp"
#include "chirpvk/vk/files.hpp"

namespace chirpvk {

/// One candidate that effort::measure has tried.
struct measurement {
  std::string line;      ///< As in a tuning file.
  double relative_time;  ///< The whole plan's, where the estimated plan takes 1.
  bool is_right;
};

/// The recipes that a context's plans follow. Any thread may use it. docs/tuning.md describes the file.
class tuning {
 public:
  /// `device` heads the file's sections that apply.
  tuning(std::string path, const std::string& device)
      : path_(std::move(path)), heading_(detail::join("[", device, "]")) {
    if (!path_.empty()) load(entries_);
  }

  /// Later plans of that transform follow the line, which is as in a tuning file. It is not saved.
  void pin(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    detail::require(add(entries_, line), expected_line, ", but got \"", line, "\"");
  }

  /// `watcher` is called on the thread that plans.
  void watch(std::function<void(const measurement&)> watcher) {
    const std::scoped_lock lock(mutex_);
    watcher_ = std::move(watcher);
  }

  // The rest is for plans.

  [[nodiscard]] std::optional<detail::recipe> find(const std::string& transform) const {
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = entries_.size(); i-- > 0;) {
      if (entries_[i].transform == transform) return entries_[i].choices;
    }
    return {};
  }

  void report(const measurement& tried) const {
    std::unique_lock lock(mutex_);
    const auto watcher = watcher_;
    lock.unlock();
    if (watcher) watcher(tried);
  }

  /// So that a file which cannot be written shows before the measuring.
  void check_file() const { append(""); }

  /// Saves and pins. The file only grows, by a heading and a line in one write, so that processes can share it.
  void keep(const std::string& line) {
    std::vector<entry> saved;
    append(detail::join(path_.empty() ? "" : load(saved), heading_, "\n", line, "\n"));
    pin(line);
  }

 private:
  static constexpr std::string_view title = "chirpvk tuning 1";
  static constexpr std::size_t most_bytes = std::size_t{16} << 20;
  static constexpr const char* expected_line =
      "expected a line like \"c2c f32 256: radices 16 16, tile 2, threads 32, rounds 1\"";

  struct entry {
    std::string transform;
    detail::recipe choices;
  };

  static std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  }

  static bool add(std::vector<entry>& to, std::string_view line) {
    line = line.substr(0, line.find('#'));
    const std::size_t colon = std::min(line.find(':'), line.size());
    const std::optional<std::string> name = detail::parse_transform_name(line.substr(0, colon));
    const std::optional<detail::recipe> choices =
        detail::parse_recipe(trimmed(line.substr(std::min(colon + 1, line.size()))));
    if (name && choices) to.push_back({*name, *choices});
    return name && choices;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    detail::raise(errc::file, detail::join("the tuning file ", path_, ": ", cause));
  }

  void append(const std::string& text) const {
    if (!path_.empty() && !detail::write_file(detail::open_file(std::fopen(path_.c_str(), "ab")), text))
      fail(std::strerror(errno));
  }

  /// Checks the whole file, and takes this device's entries. Returns what must come before a heading is appended.
  std::string load(std::vector<entry>& ours) const {
    std::string text;
    if (!detail::read_file(path_, most_bytes, text) && errno != ENOENT) fail(std::strerror(errno));
    if (text.size() > most_bytes) fail("larger than 16 MiB");
    std::string_view rest = text;
    if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
    bool has_title = false;
    std::string_view heading;
    std::vector<entry> others;
    for (std::size_t number = 1; !rest.empty(); ++number) {
      const std::string_view line = trimmed(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
      const auto refuse = [&](std::string_view cause) { fail(detail::join("line ", number, ": ", cause)); };
      // Two processes that start the file at once both write the title.
      has_title |= line == title;
      if (line.empty() || line[0] == '#' || line == title) continue;
      if (!has_title)
        refuse(detail::join("expected \"", title, "\"",
                            line.starts_with("chirpvk tuning ") ? ", but it is of another version" : ""));
      if (line[0] == '[' && line.back() == ']') {
        heading = line;
      } else if (heading.empty()) {
        refuse(detail::join("expected a device, such as ", heading_));
      } else if (!add(heading == heading_ ? ours : others, line)) {
        refuse(expected_line);
      }
    }
    return detail::join(text.empty() || text.back() == '\n' ? "" : "\n", has_title ? "" : detail::join(title, "\n"));
  }

  std::string path_;
  std::string heading_;
  mutable std::mutex mutex_;
  std::vector<entry> entries_;
  std::function<void(const measurement&)> watcher_;
};

}  // namespace chirpvk
