#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace chirpvk::detail {

struct file_closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using open_file = std::unique_ptr<std::FILE, file_closer>;

/// Reads the file, or a little more than `most` bytes of it. On failure, errno has the cause.
inline bool read_file(const std::string& path, std::size_t most, std::string& contents) {
  const open_file file(std::fopen(path.c_str(), "rb"));
  constexpr std::size_t step = 65536;
  for (std::size_t got = step; file && got == step && contents.size() <= most;) {
    contents.resize(contents.size() + step);
    got = std::fread(&contents[contents.size() - step], 1, step, file.get());
    contents.resize(contents.size() - step + got);
  }
  return file && std::ferror(file.get()) == 0;
}

/// Also closes the file.
inline bool write_file(open_file file, const std::string& contents) {
  if (!file) return false;
  const bool is_written = std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size();
  return std::fclose(file.release()) == 0 && is_written;
}

}  // namespace chirpvk::detail
