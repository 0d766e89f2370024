#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

namespace cli {

using std::filesystem::path;

/// Throws an error whose message starts with the file's name.
[[noreturn]] void fail(const path& file, const std::string& cause);

/// In lower case, with its dot.
std::string extension_of(const path& file);

/// Refuses a missing input, and an output that is no .npy or .png or has no folder, before any work is done.
void check_paths(const path& input, const path& output);

/// The file appears whole or not at all.
void write_file(const path& file, const std::function<void(std::ostream&)>& write);

}  // namespace cli
