#pragma once

// The ways in which a plan's signal or spectrum can be stored, and the arguments that its calls take for each.

#include <span>
#include <type_traits>

#include "chirpvk/exec/array_executable.hpp"
#include "chirpvk/fft/half.hpp"
#include "chirpvk/spirv/fft_double.hpp"
#include "chirpvk/spirv/fft_half.hpp"
#include "chirpvk/spirv/fft_narrow.hpp"

namespace chirpvk {

/// As a plan's storage: the real and the imaginary parts are two arrays of `Real`, with the same layout.
template <class Real>
struct split {};

template <class T>
struct split_view {
  buffer_view<T> real;
  buffer_view<T> imag;

  operator split_view<const T>() const requires(!std::is_const_v<T>) { return {real, imag}; }
};

/// The same in host memory.
template <class T>
struct split_span {
  std::span<T> real;
  std::span<T> imag;

  operator split_span<const T>() const requires(!std::is_const_v<T>) { return {real, imag}; }
};

namespace detail {

/// One end of a recorded call.
struct device_operand {
  array_memory memory{};
  u64 size = 0;
};

/// One end of a host call. The second part is empty unless the storage is split.
template <class Byte>
struct host_operand {
  std::array<std::span<Byte>, 2> parts{};
  u64 size = 0;
};

template <class T>
using byte_of = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;

template <class T>
std::span<byte_of<T>> bytes_of(std::span<T> values) {
  return {reinterpret_cast<byte_of<T>*>(values.data()), values.size_bytes()};
}

inline const char* role_of(bool is_output) { return is_output ? "output" : "input"; }

/// `Storage` is a plan's template argument, and `is_real` says whether this end holds real numbers.
template <class Storage, bool is_real>
struct storage {
  static_assert(std::is_same_v<Storage, float> || std::is_same_v<Storage, double> || std::is_same_v<Storage, half>,
                "a plan stores float, double or half, split<> of one of those, or texels<>");

  using element = std::conditional_t<is_real, Storage, complex_of<Storage>>;
  using source = buffer_view<const element>;
  using sink = buffer_view<element>;
  using host_source = std::span<const element>;
  using host_sink = std::span<element>;
  static constexpr element_format format{sizeof(Storage), is_real};

  template <class T>
  static device_operand on_device(recorder& rec, const buffer_view<T>& view, const array_side& /*side*/,
                                  bool is_output) {
    return {{rec.use(view, role_of(is_output))}, view.size()};
  }

  template <class T>
  static host_operand<byte_of<T>> on_host(std::span<T> values) {
    return {{bytes_of(values)}, values.size()};
  }

  static void add_modules(fft_modules& modules) {
    if constexpr (std::is_same_v<Storage, double>) {
      modules.plain = fft_double_spirv;
    } else {
      modules.half = fft_half_spirv;
      if constexpr (std::is_same_v<Storage, half>) modules.narrow = fft_narrow_spirv;
    }
  }
};

template <class Real, bool is_real>
struct storage<split<Real>, is_real> : storage<Real, true> {
  static_assert(!is_real, "only complex numbers can be split");

  using source = split_view<const Real>;
  using sink = split_view<Real>;
  using host_source = split_span<const Real>;
  using host_sink = split_span<Real>;
  static constexpr element_format format{.real_bytes = sizeof(Real), .is_split = true};

  template <class T>
  static device_operand on_device(recorder& rec, const split_view<T>& view, const array_side& /*side*/,
                                  bool is_output) {
    return {{rec.use(view.real, role_of(is_output)), rec.use(view.imag, role_of(is_output))}, size_of(view, is_output)};
  }

  template <class T>
  static host_operand<byte_of<T>> on_host(split_span<T> values) {
    return {{bytes_of(values.real), bytes_of(values.imag)}, size_of(values, !std::is_const_v<T>)};
  }

 private:
  template <class Parts>
  static u64 size_of(const Parts& parts, bool is_output) {
    require(parts.real.size() == parts.imag.size(), "the ", role_of(is_output), " has ", parts.real.size(),
            " real parts, but ", parts.imag.size(), " imaginary ones");
    return parts.real.size();
  }
};

}  // namespace detail
}  // namespace chirpvk
