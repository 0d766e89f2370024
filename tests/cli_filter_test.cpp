// chirpvk filter.
#include <sys/stat.h>

#include <csignal>

#include "picture.hpp"
#include "support/cli.hpp"
#include "support/pictures.hpp"

namespace cli_filter_test {

using namespace testing_support;
using namespace chirpvk;
using bytes = std::vector<std::uint8_t>;

template <class Pixel, class Channel>
std::span<const Pixel> pixels_in(const std::vector<Channel>& values) {
  return {reinterpret_cast<const Pixel*>(values.data()), values.size() / channels_of<Pixel>};
}

TEST_F(Cli, FiltersPicturesWithStraightAlpha) {
  const bytes given = random_pixels<std::uint8_t>(std::size_t{12} * 20 * 4, 1);
  cli::write_picture(folder / "in.png", {12, 20, 4}, given.data());
  ASSERT_EQ(run("filter in.png OUT.PNG --gaussian 1,0.5 --size 5,3 --border wrap --linear-light"), 0);
  expect_filtered(pixels_in<rgba8>(cli::read_picture(folder / "OUT.PNG").values), pixels_in<rgba8>(given), 20,
                  gaussian{1, 0.5, 5, 3},
                  {.border = border_mode::wrap, .alpha = alpha_mode::straight, .linear_light = true});
  expect_failure("filter in.png out.jpg --sharpen", "no alpha");

  cli::write_picture(folder / "grey.png", {1, 2, 2}, bytes{200, 255, 7, 0}.data());
  EXPECT_EQ(result_of("filter --size 3 --gaussian 0 grey.png").values, (std::vector<float>{200, 128, 200, 128}));
}

TEST_F(Cli, FiltersArrays) {
  const bytes given = random_pixels<std::uint8_t>(std::size_t{9} * 7 * 3, 1);
  cli::write_npy(folder / "in.npy", "|u1", {9, 7, 3}, std::as_bytes(std::span(given)));
  const cli::array masked = result_of("filter --unsharp 1 --amount 2 --threshold 9 in.npy");
  EXPECT_EQ(masked.stored_as, "u1");
  expect_filtered(pixels_in<rgb8>(bytes(masked.values.begin(), masked.values.end())), pixels_in<rgb8>(given), 7,
                  unsharp{1, 2, 9});

  cli::write_npy(folder / "ramp.npy", "|u1", {1, 3}, std::as_bytes(std::span<const std::uint8_t>(bytes{255, 100, 0})));
  EXPECT_EQ(result_of("filter --sobel x ramp.npy").values, (std::vector<float>{0, -1020, 0}));
  cli::write_npy(folder / "floats.npy", cli::make_array({1, 3, 1}, std::vector<float>{-4, 1000, 2}));
  cli::write_npy(folder / "k.npy", cli::make_array({2}, std::vector<float>{1, 3}));
  const cli::array floats = result_of("filter --kernel k.npy --normalize --bias 0.5 --border constant floats.npy");
  EXPECT_EQ(floats.shape, (std::vector<std::size_t>{1, 3, 1}));
  EXPECT_EQ(floats.values, (std::vector<float>{-2.5, 749.5, 252}));
}

TEST_F(Cli, PicturesAsPeopleSaveThem) {
  // One row of two pixels, not compressed. The reader looks at no checksum.
  const auto read = [&](char depth, char colour_type, const std::string& row, const std::string& more_chunks = "") {
    const auto size = static_cast<char>(row.size() + 1);
    save("IN.PNG", "\x89PNG\r\n\x1a\n\0\0\0\15IHDR\0\0\0\2\0\0\0\1"s + depth + colour_type + "\0\0\0sum_"s +
                       more_chunks + "\0\0\0"s + static_cast<char>(size + 11) + "IDAT\x78\1\1" + size + '\0' +
                       static_cast<char>(~size) + "\xff\0"s + row + "sum_sum_\0\0\0\0IENDsum_"s);
    return result_of("filter --gaussian 1 --size 1 --alpha kept IN.PNG").values;
  };
  using floats = std::vector<float>;
  EXPECT_EQ(read(8, 0, "\x11\xff"), (floats{17, 255}));
  EXPECT_EQ(read(4, 0, "\x1f"), (floats{17, 255}));
  EXPECT_EQ(read(16, 0, "\x11\x11\xff\xff"), (floats{17, 255}));
  const std::string palette = "\0\0\0\6PLTE\1\2\3\4\5\6sum_"s;
  EXPECT_EQ(read(8, 3, "\1\0"s, palette), (floats{4, 5, 6, 1, 2, 3}));
  EXPECT_EQ(read(1, 3, "\x80", palette + "\0\0\0\1tRNS\7sum_"s), (floats{4, 5, 6, 255, 1, 2, 3, 7}));
  save("huge.png", contents(folder / "IN.PNG").replace(16, 8, "\0\1\0\0\0\1\0\0"s));
  expect_failure("filter --edges huge.png out.png", "too large");
}

TEST_F(Cli, TurnsAPhotographUpright) {
  bytes given(std::size_t{16} * 8);
  for (std::size_t row = 0; row < 8; ++row) std::fill_n(&given[16 * row], 8, 200);
  cli::write_picture(folder / "plain.jpg", {8, 16}, given.data());
  // Orientation 6: the stored picture's left side is the top.
  save("in.jpg",
       "\xff\xd8\xff\xe1\0\x22"
       "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"s +
           contents(folder / "plain.jpg").substr(2));
  const cli::picture upright = cli::read_picture(folder / "in.jpg");
  EXPECT_EQ(upright.shape, (std::vector<std::size_t>{16, 8, 3}));
  EXPECT_NEAR(upright.values.front(), 200, 2);
  EXPECT_NEAR(upright.values.back(), 0, 2);
}

TEST_F(Cli, AnOutputKeepsItsLinkAndItsPermissions) {
  cli::write_picture(folder / "private.png", {1, 2}, bytes{10, 20}.data());
  fs::permissions(folder / "private.png", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("private.png", folder / "link.png");
  ASSERT_EQ(run("filter link.png link.png --sharpen"), 0);
  EXPECT_EQ(cli::read_picture(folder / "private.png").values, (bytes{0, 40}));
  EXPECT_EQ(fs::status(folder / "private.png").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("later.png", folder / "early.png");
  ASSERT_EQ(run("filter link.png early.png --gaussian 1 --size 1"), 0);
  EXPECT_EQ(cli::read_picture(folder / "later.png").values, (bytes{0, 40}));
}

TEST_F(Cli, AnOutputThatCannotBeWrittenIsNotReplaced) {
  cli::write_picture(folder / "in.png", {1, 2}, bytes{10, 20}.data());
  fs::permissions(folder / "in.png", fs::perms::owner_read);
  expect_failure("filter in.png in.png --sharpen", "read-only");
  EXPECT_EQ(cli::read_picture(folder / "in.png").values, (bytes{10, 20}));
  ASSERT_EQ(mkfifo((folder / "pipe.png").c_str(), 0600), 0);
  expect_failure("filter in.png pipe.png --sharpen", "not a regular file");
}

TEST_F(Cli, AnInterruptLeavesNoDraft) {
  const auto interrupted = [&] {
    std::signal(SIGTERM, SIG_DFL);
    cli::write_file(folder / ".cache/out.png", [](std::ostream&) { std::raise(SIGTERM); });
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_TRUE(fs::is_empty(folder / ".cache"));
}

TEST_F(Cli, BadFilters) {
  const bytes given = random_pixels<std::uint8_t>(std::size_t{64} * 64, 1);
  for (const std::string name : {"in.png", "in.jpg"}) {
    cli::write_picture(folder / name, {64, 64}, given.data());
    save("short-" + name, contents(folder / name).substr(0, 1500));
    expect_failure("filter --edges short-" + name + " out.png", "cut short");
  }
  expect_failure("filter in.png out.png", "--gaussian");
  expect_failure("filter in.png out.png --edges --emboss", "Exactly 1");
  expect_failure("filter in.png out.png --edges --amount 2", "--unsharp");
  expect_failure("filter in.png out.png --gaussian -1", "sigma");
  expect_failure("filter in.png out.gif --edges", ".npy, .png, .jpg or .jpeg");
  cli::write_npy(folder / "empty.npy", cli::make_array({0, 3}, std::vector<float>{}));
  expect_failure("filter in.png out.png --kernel empty.npy", "empty");
  expect_failure("filter empty.npy out.png --edges", "rows, columns");
  expect_failure("filter in.png out.png --gaussian 1 --gaussian 4", "--gaussian");
  expect_failure("filter in.png out.png --unsharp ''", "after --unsharp is empty");
  expect_failure("filter in.png out.png --sharpen=false", "no filter is chosen");
  for (const float odd : {0.0F, 1.1F, NAN, INFINITY}) {
    cli::write_npy(folder / "unit.npy", cli::make_array({1, 2}, std::vector<float>{odd, 1}));
    expect_failure("filter unit.npy out.png --edges", "white is 255");
  }
  save("short.ppm", "P6 64 64 255 ");
  expect_failure("filter short.ppm out.png --edges", "not a PNG");
  save("text.png", "no picture");
  expect_failure("filter text.png out.png --edges", "not a PNG");
}

}  // namespace cli_filter_test
