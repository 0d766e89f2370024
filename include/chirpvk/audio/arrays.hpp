#pragma once

// The arrays that audio calls take, and their checks.

#include <complex>
#include <cstdint>
#include <ranges>
#include <span>

#include "chirpvk/exec/audio/front_end.hpp"

namespace chirpvk::detail {

template <class T>
concept sample_type = std::is_same_v<T, float> || std::is_same_v<T, std::int16_t>;

template <class T>
concept feature_type = std::is_same_v<T, float> || std::is_same_v<T, std::complex<float>>;

/// The element of a buffer, a view or a host range.
template <class Array>
using element_of = std::remove_const_t<typename std::remove_cvref_t<Array>::value_type>;

template <class Array>
concept device_samples =
    sample_type<element_of<Array>> && std::is_convertible_v<Array, buffer_view<const element_of<Array>>>;

template <class Array>
concept device_features =
    feature_type<element_of<Array>> && std::is_convertible_v<Array, buffer_view<element_of<Array>>>;

template <class Array>
concept host_samples = std::ranges::contiguous_range<Array> && sample_type<std::ranges::range_value_t<Array>>;

template <class Array>
concept host_features = std::ranges::contiguous_range<Array> && feature_type<std::ranges::range_value_t<Array>>;

template <class Array>
auto host_input(const Array& values) {
  return std::span<const std::ranges::range_value_t<Array>>(values);
}

template <class Value>
void check_value_type(const front_end& of) {
  require(sizeof(Value) == of.value_bytes(), "the plan's output is ",
          of.value_bytes() == point_bytes ? "complex" : "real", ", but the call's is not");
}

/// The checked regions of a call that cannot work in place.
template <class In, class Out>
std::pair<region, region> regions_apart(recorder& rec, const buffer_view<const In>& in, const buffer_view<Out>& out) {
  const region source = rec.use(in, "input");
  const region sink = rec.use(out, "output");
  require(!source.overlaps(sink), "the input and the output overlap");
  return {source, sink};
}

}  // namespace chirpvk::detail
