#include "npy.hpp"

#include <chirpvk/fft/half.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <map>
#include <regex>

namespace cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
static_assert(std::endian::native == std::endian::little);

std::string shape_text(const std::vector<std::size_t>& shape) {
  std::string text;
  for (const std::size_t size : shape) text += (text.empty() ? "" : ", ") + std::to_string(size);
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

template <class T>
double decode(const char* bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof(value));
  return static_cast<double>(value);
}

struct header {
  std::string type;
  std::size_t scalar_bytes = 0;
  double (*decode)(const char*) = nullptr;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<std::size_t> shape;
};

std::string read_header_text(std::istream& in, const path& file) {
  if (!in) fail(file, "cannot read: " + std::generic_category().message(errno));
  std::array<char, 8> start{};
  in.read(start.data(), start.size());
  if (!in || std::string_view(start.data(), magic.size()) != magic) fail(file, "not a .npy file");
  std::array<char, 4> length{};
  in.read(length.data(), start[6] == 1 ? 2 : 4);
  // NumPy's own limit, which also bounds the regular expressions' recursion.
  if (decode<std::uint32_t>(length.data()) > 10000) fail(file, "the .npy header is too long");
  std::string text(static_cast<std::size_t>(decode<std::uint32_t>(length.data())), ' ');
  if (!in.read(text.data(), std::ssize(text))) fail(file, "the .npy header is cut short");
  return text;
}

header read_header(std::istream& in, const path& file) {
  static const std::map<std::string, double (*)(const char*)> decoders{
      {"b1", decode<std::uint8_t>},  {"u1", decode<std::uint8_t>},  {"u2", decode<std::uint16_t>},
      {"u4", decode<std::uint32_t>}, {"u8", decode<std::uint64_t>}, {"i1", decode<std::int8_t>},
      {"i2", decode<std::int16_t>},  {"i4", decode<std::int32_t>},  {"i8", decode<std::int64_t>},
      {"f2", decode<chirpvk::half>}, {"f4", decode<float>},         {"f8", decode<double>},
      {"c8", decode<float>},         {"c16", decode<double>}};
  const std::string text = read_header_text(in, file);
  const auto field = [&](const std::string& name, const std::string& pattern) {
    std::smatch match;
    if (!std::regex_search(text, match, std::regex("['\"]" + name + R"(['"] ?: {0,9})" + pattern))) {
      fail(file, "the .npy header has no plain " + name);
    }
    return match[1].str();
  };
  header found;
  const std::string descr = field("descr", R"(['"]([<>|=]\w{1,9})['"])");
  found.type = descr.substr(1);
  if (!decoders.contains(found.type)) fail(file, "the type " + descr + " is not a supported kind of number");
  found.decode = decoders.at(found.type);
  found.scalar_bytes = std::stoul(found.type.substr(1)) / (found.type[0] == 'c' ? 2 : 1);
  found.big_endian = descr[0] == '>';
  found.fortran_order = field("fortran_order", "(True|False)") == "True";
  const std::string sizes = field("shape", R"(\(([\dL, ]{0,500})\))");
  const std::regex number(R"(\d+)");
  for (std::sregex_iterator size(sizes.begin(), sizes.end(), number); size != std::sregex_iterator(); ++size) {
    if (size->length() > 18) fail(file, "the shape (" + sizes + ") is absurd");
    found.shape.push_back(std::stoull(size->str()));
  }
  return found;
}

/// Where element `i` of a file in Fortran order lies in a row-major array of `size` elements.
std::size_t row_major_index(std::size_t i, const std::vector<std::size_t>& shape) {
  std::size_t index = 0;
  for (const std::size_t size : shape) {
    index = index * size + i % size;
    i /= size;
  }
  return index;
}

}  // namespace

template <class Real>
std::string array_of<Real>::summary() const {
  std::size_t spoilt = 0;
  for (std::size_t i = 0; i < size(); ++i)
    spoilt += std::isfinite(at(i).real()) && std::isfinite(at(i).imag()) ? 0U : 1U;
  return (is_complex ? "complex" : "float") + std::to_string(8 * sizeof(Real) * (is_complex ? 2 : 1)) + " " +
         shape_text(shape) + (spoilt > 0 ? ", " + std::to_string(spoilt) + " values NaN or infinite" : "");
}

array make_array(std::vector<std::size_t> shape, std::vector<float> values) {
  return {.shape = std::move(shape), .values = std::move(values)};
}

array make_array(std::vector<std::size_t> shape, const std::vector<std::complex<float>>& values) {
  const auto* parts = reinterpret_cast<const float*>(values.data());
  return {.shape = std::move(shape), .values = {parts, parts + 2 * values.size()}, .is_complex = true};
}

array transposed(const array& original) {
  array result = original;
  const std::size_t parts = original.is_complex ? 2 : 1;
  const std::size_t columns = original.shape.back();
  const std::size_t rows = original.shape[original.shape.size() - 2];
  std::swap(result.shape.back(), result.shape[result.shape.size() - 2]);
  for (std::size_t row = 0; row < original.size() / columns; ++row) {
    const float* from = &original.values[row * columns * parts];
    float* to = &result.values[(row / rows * rows * columns + row % rows) * parts];
    for (std::size_t i = 0; i < columns * parts; ++i) to[i / parts * rows * parts + i % parts] = from[i];
  }
  return result;
}

bool holds_doubles(const path& file) {
  std::ifstream in(file, std::ios::binary);
  const std::string type = read_header(in, file).type;
  return type == "f8" || type == "c16";
}

template <class Real>
array_of<Real> read_npy(const path& file) {
  std::ifstream in(file, std::ios::binary);
  const header found = read_header(in, file);
  array_of<Real> result{.shape = found.shape, .is_complex = found.type[0] == 'c', .stored_as = found.type};
  const std::size_t parts = result.is_complex ? 2 : 1;

  double needed = static_cast<double>(parts * found.scalar_bytes);
  for (const std::size_t size : found.shape) needed *= static_cast<double>(size);
  const std::uintmax_t present = std::filesystem::file_size(file) - static_cast<std::uintmax_t>(in.tellg());
  if (!(needed <= static_cast<double>(present))) {
    fail(file, "cut short: the shape " + shape_text(found.shape) + " needs more than its " + std::to_string(present) +
                   " bytes of data");
  }
  std::vector<char> bytes(static_cast<std::size_t>(needed));
  if (!in.read(bytes.data(), std::ssize(bytes))) fail(file, "cannot read its data");

  result.values.resize(bytes.size() / found.scalar_bytes);
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    char* scalar = &bytes[i * found.scalar_bytes];
    if (found.big_endian) std::reverse(scalar, scalar + found.scalar_bytes);
    const double value = found.decode(scalar);
    if (std::isfinite(value) && std::abs(value) > std::numeric_limits<Real>::max()) {
      fail(file, "element " + std::to_string(i / parts) + " is too large for single precision");
    }
    result.values[found.fortran_order ? row_major_index(i / parts, found.shape) * parts + i % parts : i] =
        static_cast<Real>(value);
  }
  return result;
}

void write_npy(const path& file, const std::string& type, const std::vector<std::size_t>& shape,
               std::span<const std::byte> values) {
  std::string text = "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape_text(shape) + ", }";
  // The data starts on a multiple of 64 bytes.
  text.append(63 - (text.size() + 10) % 64, ' ');
  text += '\n';
  write_file(file, [&](std::ostream& out) {
    out << magic << '\1' << '\0' << static_cast<char>(text.size() % 256) << static_cast<char>(text.size() / 256)
        << text;
    out.write(reinterpret_cast<const char*>(values.data()), std::ssize(values));
  });
}

template <class Real>
void write_npy(const path& file, const array_of<Real>& data) {
  const std::string bytes = std::to_string(sizeof(Real) * (data.is_complex ? 2 : 1));
  write_npy(file, (data.is_complex ? "<c" : "<f") + bytes, data.shape, std::as_bytes(std::span(data.values)));
}

template struct array_of<float>;
template struct array_of<double>;
template array_of<float> read_npy(const path&);
template array_of<double> read_npy(const path&);
template void write_npy(const path&, const array_of<float>&);
template void write_npy(const path&, const array_of<double>&);

}  // namespace cli
