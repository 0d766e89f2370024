#include "files.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <random>

namespace cli {

namespace fs = std::filesystem;

void fail(const path& file, const std::string& cause) { throw std::runtime_error(file.string() + ": " + cause); }

std::string extension_of(const path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return extension;
}

void check_input(const path& input) {
  if (!fs::exists(input)) fail(input, "no such file");
  if (fs::is_directory(input)) fail(input, "is a folder");
  if (extension_of(input) == ".npz") fail(input, "is an archive: save one of its arrays as .npy");
}

void check_output(const path& output, const std::vector<std::string>& others) {
  if (extension_of(output) != ".npy" && std::ranges::count(others, extension_of(output)) == 0) {
    std::string choices = ".npy";
    for (const std::string& other : others) choices.append(other == others.back() ? " or " : ", ").append(other);
    fail(output, "the output must be " + choices);
  }
  if (fs::is_directory(output)) fail(output, "is a folder");
  if (!fs::is_directory(fs::absolute(output).parent_path())) fail(output, "its folder does not exist");
}

std::string pipeline_cache_file() {
  const char* caches = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  const bool has_caches = caches != nullptr && *caches != '\0';
  if (!has_caches && home == nullptr) return {};
  const path folder = (has_caches ? path(caches) : path(home) / ".cache") / "chirpvk";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  return (folder / "pipelines").string();
}

void write_draft(const path& file, const std::function<void(const path& draft)>& write) {
  const path target = fs::exists(file) ? fs::canonical(file) : file;
  const path draft = target.parent_path() / (".chirpvk-" + std::to_string(std::random_device()()));
  try {
    write(draft);
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

void write_file(const path& file, const std::function<void(std::ostream&)>& write) {
  write_draft(file, [&](const path& draft) {
    std::ofstream out(draft, std::ios::binary);
    if (out) write(out);
    out.close();
    if (!out) fail(file, "cannot write: " + std::generic_category().message(errno));
  });
}

}  // namespace cli
