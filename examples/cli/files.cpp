#include "files.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>

namespace cli {

namespace fs = std::filesystem;

namespace {

std::string last_error() { return std::generic_category().message(errno); }

/// Where its links lead, even if nothing is there yet.
path target_of(const path& output) {
  return fs::is_symlink(output) ? target_of(output.parent_path() / fs::read_symlink(output)) : output;
}

std::atomic<const char*> unfinished_draft = nullptr;

void remove_draft_and_stop(int signal) {
  if (const char* draft = unfinished_draft) unlink(draft);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Removed when its scope ends, or when the program is interrupted.
struct draft_file {
  explicit draft_file(const path& folder) : name(folder / (".chirpvk-" + std::to_string(std::random_device()()))) {
    unfinished_draft = name.c_str();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(signal, remove_draft_and_stop) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
  }
  ~draft_file() {
    unlink(name.c_str());
    unfinished_draft = nullptr;
  }

  const path name;
};

}  // namespace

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
  if (access(input.c_str(), R_OK) != 0) fail(input, "cannot read: " + last_error());
  // The decoders seek, and libsndfile overruns a buffer where it cannot.
  if (!fs::is_regular_file(input)) fail(input, "is a pipe or a device: save it to a file first");
}

void check_output(const path& output, const std::vector<std::string>& others) {
  if (extension_of(output) != ".npy" && std::ranges::count(others, extension_of(output)) == 0) {
    std::string choices = ".npy";
    for (const std::string& other : others) choices.append(other == others.back() ? " or " : ", ").append(other);
    fail(output, "the output must be " + choices);
  }
  if (fs::is_directory(output)) fail(output, "is a folder");
  if (!fs::is_directory(fs::absolute(target_of(output)).parent_path())) fail(output, "its folder does not exist");
  if (!fs::exists(output)) return;
  // A draft would take the place of any of these.
  if (!fs::is_regular_file(output)) fail(output, "is not a regular file");
  if ((fs::status(output).permissions() & fs::perms::owner_write) == fs::perms::none) fail(output, "is read-only");
  if (access(output.c_str(), W_OK) != 0) fail(output, "cannot write: " + last_error());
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
  const path target = target_of(file);
  const draft_file draft(target.parent_path());
  write(draft.name);
  if (fs::exists(target)) fs::permissions(draft.name, fs::status(target).permissions());
  fs::rename(draft.name, target);
}

void write_file(const path& file, const std::function<void(std::ostream&)>& write) {
  write_draft(file, [&](const path& draft) {
    std::ofstream out(draft, std::ios::binary);
    if (out) write(out);
    out.close();
    if (!out) fail(file, "cannot write: " + last_error());
  });
}

}  // namespace cli
