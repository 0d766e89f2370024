#pragma once

// Runs the command line as a person does.

#include <sndfile.hh>

#include <fstream>
#include <sstream>

#include "support/audio.hpp"
#include "support/reference.hpp"

namespace testing_support {

using namespace std::string_literals;
namespace fs = std::filesystem;

inline std::string contents(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

class Cli : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder / ".cache"); }
  void TearDown() override { fs::remove_all(folder); }

  /// In the test's folder. The program lies beside this one, and `prefix` is variables or a pipe.
  int run(const std::string& arguments, const std::string& prefix = "") {
    const fs::path program = fs::read_symlink("/proc/self/exe").parent_path() / CHIRPVK_CLI;
    const std::string command = "cd '" + folder.string() + "' && export XDG_CACHE_HOME=\"$PWD/.cache\" && " + prefix +
                                " '" + program.string() + "' " + arguments + " >.out 2>.err";
    return WEXITSTATUS(std::system(command.c_str()));
  }

  cli::array result_of(const std::string& arguments) {
    EXPECT_EQ(run(arguments + " out.npy"), 0) << contents(folder / ".err");
    return cli::read_npy(folder / "out.npy");
  }

  /// Exit status 1, one line that names the cause, and no new file.
  void expect_failure(const std::string& arguments, const std::string& cause, const std::string& prefix = "") {
    save(".out", "");
    save(".err", "");
    const auto files = std::distance(fs::directory_iterator(folder), {});
    EXPECT_EQ(run(arguments, prefix), 1) << arguments;
    const std::string message = contents(folder / ".err");
    EXPECT_EQ(std::ranges::count(message, '\n'), 1) << message;
    EXPECT_NE(message.find(cause), std::string::npos) << message;
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), files) << arguments;
  }

  void save(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }

  void save_npy(const std::string& name, const std::string& fields, const std::string& data) const {
    const std::string header = "{" + fields + "}\n";
    save(name, "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data);
  }

  void save_sound(const std::string& name, int format, const std::vector<float>& samples, int channels = 1,
                  int rate = 16000) const {
    SndfileHandle file((folder / name).string(), SFM_WRITE, format, channels, rate);
    // As integers, so that every format holds the same values.
    std::vector<float> copy = samples;
    const std::vector<std::int16_t> integers = to_int16(copy);
    const bool holds_floats = (format & SF_FORMAT_SUBMASK) == SF_FORMAT_FLOAT;
    ASSERT_EQ(
        holds_floats ? file.write(copy.data(), std::ssize(copy)) : file.write(integers.data(), std::ssize(integers)),
        std::ssize(copy));
  }

  const fs::path folder = fs::temp_directory_path() / ("chirpvk test " + std::to_string(std::random_device()()));
  std::vector<float> sound = oracle::noise<float>(4000, 1);
  const std::vector<std::int16_t> pcm = to_int16(sound);
};

}  // namespace testing_support
