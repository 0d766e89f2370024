#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

namespace cli {

using std::filesystem::path;

/// Throws an error whose message starts with the file's name.
[[noreturn]] void fail(const path& file, const std::string& cause);

/// In lower case, with its dot.
std::string extension_of(const path& file);

/// These refuse bad paths before any work is done. An output is a .npy, or has one of the `others`.
void check_input(const path& input);
void check_output(const path& output, const std::vector<std::string>& others);

/// In the user's cache folder. Empty if there is none.
std::string pipeline_cache_file();

/// The file appears whole or not at all: `write` makes a draft, which then takes its place and its permissions.
void write_draft(const path& file, const std::function<void(const path& draft)>& write);
void write_file(const path& file, const std::function<void(std::ostream&)>& write);

}  // namespace cli
