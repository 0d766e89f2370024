#pragma once

// Shapes one pass of the image filter: first for its kernel, and then for the formats at its ends.

#include "chirpvk/plan/image/program.hpp"

namespace chirpvk::detail {

/// The size of the fewest equal chunks of at most `most` taps.
inline u32 chunk_of(u32 size, u32 most) { return ceil_div(size, ceil_div(size, most)); }

inline filter_pass pass_with(const filter_problem& problem, const filter_kernel& kernel, u32 threads, u32 span,
                             u32 most_width, u32 most_height) {
  filter_pass made{threads, problem.constants, problem.arguments};
  filter_constants& c = made.constants;
  c.is_separable = flag(kernel.is_separable());
  c.terms = static_cast<u32>(kernel.rows.size());
  c.chunk_width = chunk_of(kernel.width, most_width);
  c.chunk_height = chunk_of(kernel.height, most_height);
  c.is_chunked = flag(c.chunk_width < kernel.width || c.chunk_height < kernel.height);
  c.span = span;
  c.tile_width = (threads - c.chunk_width + 1) / span * span;
  c.staged_rows = kernel.is_separable() ? span : span + c.chunk_height - 1;
  made.arguments.anchor_x = static_cast<std::int32_t>(kernel.anchor_x);
  made.arguments.anchor_y = static_cast<std::int32_t>(kernel.anchor_y);
  made.arguments.chunks_x = ceil_div(kernel.width, c.chunk_width);
  made.arguments.kernel_height = kernel.height;
  const u32 chunks = made.arguments.chunks_x * ceil_div(kernel.height, c.chunk_height);
  c.is_long = flag(chunks > 8);

  const double down = (4.0 + 2 * c.channels) * (span + c.chunk_height - 1) / span + 4 +
                      (kernel.is_separable() ? c.channels * c.chunk_height : 0);
  const double along = (c.channels + 0.3) * c.chunk_width * (kernel.is_separable() ? 1 : c.chunk_height);
  made.cost = 30 + (down * threads / c.tile_width + along) * c.terms * chunks;
  return made;
}

inline filter_pass filter_pass_for(const filter_problem& problem, const filter_kernel& kernel,
                                   const device_limits& limits) {
  // A software driver's time to compile grows steeply with an invocation's memory accesses.
  if (limits.is_software) return pass_with(problem, kernel, 64, 4, 7, kernel.is_separable() ? 7 : 3);
  const u32 threads = kernel.is_separable() && kernel.width > 17 && limits.threads >= 256 ? 256 : 128;
  return kernel.is_separable() ? pass_with(problem, kernel, threads, 8, threads / 4, 64)
                               : pass_with(problem, kernel, threads, 8, 32, 5);
}

/// Appends the weights in the order in which the pass reads them. Zeros fill the last chunks.
inline void append_weights(weight_list& laid_out, filter_pass& p, const filter_kernel& kernel) {
  constexpr u32 quad = 4;
  const filter_constants& c = p.constants;
  p.arguments.weights_start = static_cast<u32>(laid_out.size() / quad);
  const auto append = [&](const weight_list& weights, u32 row, u32 row_size, u32 first, u32 count) {
    for (u32 i = 0; i < round_up(count, quad); ++i) {
      const std::size_t at = std::size_t{row} * row_size + first + i;
      laid_out.push_back(first + i < row_size && at < weights.size() ? weights[at] : 0);
    }
  };
  for (u32 y = 0; y < kernel.height; y += c.chunk_height) {
    for (u32 x = 0; x < kernel.width; x += c.chunk_width) {
      for (u32 term = 0; term < c.terms; ++term) {
        if (kernel.is_separable()) append(kernel.columns[term], 0, kernel.height, y, c.chunk_height);
        for (u32 row = 0; row < (kernel.is_separable() ? 1 : c.chunk_height); ++row)
          append(kernel.rows[term], kernel.is_separable() ? 0 : y + row, kernel.width, x, c.chunk_width);
      }
    }
  }
}

inline void lay_out_shared_memory(filter_constants& c, u32 threads) {
  const u32 result_words =
      c.writes_scratch != 0 ? c.channels : ceil_div(c.sink_channels * c.sink_channel_bytes, scalar_bytes);
  c.loaded_rows = c.rounds * c.span + c.chunk_height - 1;
  c.shared_words = c.staged_rows * (threads + 1) * c.part_channels;
  if (c.result_start > 0) {
    c.result_start = c.shared_words;
    c.shared_words += c.span * (threads + 1) * std::min(result_words, c.part_channels);
  }
}

/// All the pass's constants. With an sRGB format at either end, 8-bit pixels are sRGB and floats are light.
inline filter_constants constants_between(const filter_pass& p, const pixel_format& source, const pixel_format& sink,
                                          bool linear_light, const device_limits& limits) {
  const auto coding = [&](const pixel_format& end) {
    const bool is_coded = linear_light || ((source.is_srgb || sink.is_srgb) && end.channel_bytes == 1);
    return end.is_srgb ? coding_srgb_format : is_coded ? coding_srgb : coding_plain;
  };
  filter_constants c = p.constants;
  c.source_channels = source.channels;
  c.source_channel_bytes = source.channel_bytes;
  c.source_order = source.order;
  c.source_coding = coding(source);
  c.sink_channels = sink.channels;
  c.sink_channel_bytes = sink.channel_bytes;
  c.sink_order = sink.order;
  c.sink_coding = coding(sink);
  c.rounds = 1;
  c.result_start = 0;
  for (c.part_channels = std::bit_ceil(c.channels);; c.part_channels /= 2) {
    lay_out_shared_memory(c, p.threads);
    if (c.part_channels == 1 || c.shared_words * scalar_bytes <= limits.resident_shared_bytes / 4) return c;
  }
}

}  // namespace chirpvk::detail
