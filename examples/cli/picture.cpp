#include "picture.hpp"

#include <libexif/exif-data.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <fstream>
#include <memory>

namespace cli {
namespace {

/// stb counts a picture's bytes, and those of its compressed form, in an int.
constexpr std::size_t most_pixels = std::size_t{1} << 28;

/// 1 to 8. From 5 on, the stored rows are the picture's columns.
int orientation_of(const path& file) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(exif_data_new_from_file(file.c_str()), exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  const int found =
      entry != nullptr && entry->size == 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
  return found >= 1 && found <= 8 ? found : 1;
}

void check_size(const path& file, std::size_t width, std::size_t height, std::size_t longest) {
  if (width * height > most_pixels || std::max(width, height) > longest) {
    fail(file, "the picture must have at most 2^28 pixels, and sides of " + std::to_string(longest) + ", but is " +
                   std::to_string(width) + " x " + std::to_string(height));
  }
}

/// stb reads more formats, but fills in what is missing from those.
bool is_png_or_jpeg(const path& file) {
  std::string start(2, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 2);
  return start == "\x89P" || start == "\xff\xd8";
}

}  // namespace

picture read_picture(const path& file) {
  if (!is_png_or_jpeg(file)) fail(file, "is not a PNG, a JPEG or a .npy");
  int columns = 0;
  int rows = 0;
  int found = 0;
  if (stbi_info(file.c_str(), &columns, &rows, &found) == 0)
    fail(file, "its header is damaged or cut short, or it is too large");
  const auto width = static_cast<std::size_t>(columns);
  const auto height = static_cast<std::size_t>(rows);
  check_size(file, width, height, 1 << 22);
  const std::unique_ptr<stbi_uc, void (*)(void*)> stored(stbi_load(file.c_str(), &columns, &rows, &found, 0),
                                                         stbi_image_free);
  if (!stored) fail(file, "is damaged or cut short");

  const auto channels = static_cast<std::size_t>(found);
  const int orientation = orientation_of(file);
  const bool is_transposed = orientation >= 5;
  const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  picture upright{{is_transposed ? width : height, is_transposed ? height : width, channels},
                  std::vector<std::uint8_t>(width * height * channels)};
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t x = flips_x ? width - 1 - column : column;
      const std::size_t y = flips_y ? height - 1 - row : row;
      std::copy_n(stored.get() + (row * width + column) * channels, channels,
                  &upright.values[(is_transposed ? x * height + y : y * width + x) * channels]);
    }
  }
  if (channels == 1) upright.shape.pop_back();
  return upright;
}

void write_picture(const path& file, const std::vector<std::size_t>& shape, const std::uint8_t* values) {
  const bool is_png = extension_of(file) == ".png";
  check_size(file, shape[1], shape[0], is_png ? 1 << 22 : 65535);
  const auto width = static_cast<int>(shape[1]);
  const auto height = static_cast<int>(shape[0]);
  const std::size_t channels = shape.size() > 2 ? shape[2] : 1;
  for (std::size_t pixel = 1; !is_png && channels % 2 == 0 && pixel <= shape[0] * shape[1]; ++pixel) {
    if (values[pixel * channels - 1] < 255)
      fail(file,
           "the result is not opaque, and a JPEG has no alpha: write a .png, or for an opaque input try --alpha kept");
  }
  write_file(file, [&](std::ostream& out) {
    const auto append = [](void* stream, void* bytes, int count) {
      static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    const auto count = static_cast<int>(channels);
    if ((is_png ? stbi_write_png_to_func(append, &out, width, height, count, values, 0)
                : stbi_write_jpg_to_func(append, &out, width, height, count, values, 95)) == 0) {
      fail(file, "cannot encode the picture");
    }
  });
}

}  // namespace cli
