#pragma once

// Shapes one pass of the image filter: first for its kernel, and then for the formats at its ends.

#include "chirpvk/plan/image/program.hpp"

namespace chirpvk::detail {

/// The size of the fewest equal chunks of at most `most` taps.
inline u32 chunk_of(u32 size, u32 most) { return ceil_div(size, ceil_div(size, most)); }

/// The most that one workgroup takes on.
struct filter_shape {
  u32 threads;
  u32 span;
  u32 chunk_width;
  u32 chunk_height;
};

inline filter_shape filter_shape_for(const filter_kernel& kernel, u32 channels, const device_limits& limits) {
  // A software driver's time to compile grows steeply with an invocation's memory accesses.
  if (limits.is_software) return {64, 4, 7, kernel.is_separable() ? 7U : 3};
  constexpr u32 span = 8;
  const auto rows_within = [&](u32 threads) {
    return limits.shared_bytes / ((threads + 1) * std::min(channels, 2U) * scalar_bytes);
  };
  // A wide kernel leaves too few of a narrow tile's columns for outputs.
  const bool is_wide =
      kernel.width > (kernel.is_separable() ? 9 : 8) && limits.threads >= 256 && rows_within(256) >= 2 * span - 1;
  const u32 threads = is_wide ? 256 : 128;
  if (kernel.is_separable()) return {threads, span, threads / 4, 64};
  return {threads, span, 32, std::min(rows_within(threads) - span + 1, 16U)};
}

inline filter_pass filter_pass_for(const filter_problem& problem, const filter_kernel& kernel,
                                   const filter_shape& shape) {
  const auto [threads, span, most_width, most_height] = shape;
  filter_pass made{threads, problem.constants, problem.arguments};
  filter_constants& c = made.constants;
  c.is_separable = flag(kernel.is_separable());
  c.terms = static_cast<u32>(kernel.rows.size());
  c.chunk_width = chunk_of(kernel.width, most_width);
  c.chunk_height = chunk_of(kernel.height, most_height);
  c.is_chunked = flag(c.chunk_width < kernel.width || c.chunk_height < kernel.height);
  c.unrolled_rows = kernel.is_separable() ? 1 : c.chunk_width * c.chunk_height <= 81 ? c.chunk_height : 0;
  c.span = span;
  c.tile_width = (threads - c.chunk_width + 1) / span * span;
  c.staged_rows = kernel.is_separable() ? span : span + c.chunk_height - 1;
  made.arguments.anchor_x = static_cast<std::int32_t>(kernel.anchor_x);
  made.arguments.anchor_y = static_cast<std::int32_t>(kernel.anchor_y);
  made.arguments.kernel_width = kernel.width;
  made.arguments.kernel_height = kernel.height;
  const u32 chunks = ceil_div(kernel.width, c.chunk_width) * ceil_div(kernel.height, c.chunk_height);
  c.is_long = flag(chunks > 8);

  const double down = (4.0 + 2 * c.channels) * (span + c.chunk_height - 1) / span + 4 +
                      (kernel.is_separable() ? c.channels * c.chunk_height : 0);
  const double along = (c.channels + 0.3) * c.chunk_width * (kernel.is_separable() ? 1 : c.chunk_height);
  // Multiprocessors issue about four instructions in five cycles.
  made.cost = 30 + 1.25 * (down * threads / c.tile_width + along) * c.terms * chunks;
  return made;
}

/// Appends the weights in the order in which the pass reads them. Where chunks overlap, the later one has zeros.
inline void append_weights(weight_list& laid_out, filter_pass& p, const filter_kernel& kernel) {
  constexpr u32 quad = 4;
  filter_constants& c = p.constants;
  c.weights_start = static_cast<u32>(laid_out.size() / quad);
  const auto append = [&](const float* line, u32 size, u32 first, u32 count) {
    const u32 start = std::min(first, size - count);
    for (u32 i = start; i < start + round_up(count, quad); ++i)
      laid_out.push_back(line != nullptr && i >= first && i < size ? line[i] : 0);
  };
  for (u32 y = 0; y < kernel.height; y += c.chunk_height) {
    for (u32 x = 0; x < kernel.width; x += c.chunk_width) {
      for (u32 term = 0; term < c.terms; ++term) {
        if (kernel.is_separable()) {
          append(kernel.columns[term].data(), kernel.height, y, c.chunk_height);
          append(kernel.rows[term].data(), kernel.width, x, c.chunk_width);
          continue;
        }
        const std::size_t top = std::min(y, kernel.height - c.chunk_height);
        for (std::size_t row = top; row < top + c.chunk_height; ++row)
          append(row >= y ? &kernel.rows[term][row * kernel.width] : nullptr, kernel.width, x, c.chunk_width);
      }
    }
  }
  c.weights_are_few = flag(laid_out.size() <= std::size_t{uniform_quads} * quad);
}

/// All the pass's constants. With an sRGB format at either end, 8-bit pixels are sRGB and floats are light.
inline filter_constants constants_between(const filter_pass& p, const pixel_format& source, const pixel_format& sink,
                                          bool linear_light) {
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
  c.saturates |= flag(source.channel_bytes > 1);
  // A second round shares the first one's setup and margin, which pays while the sums are short and the pixels small.
  const u32 products = c.is_separable != 0 ? c.chunk_width + c.chunk_height : c.chunk_width * c.chunk_height;
  const u32 pixel_words = c.reads_scratch != 0 || source.is_image ? c.channels : ceil_div(source.bytes(), scalar_bytes);
  c.rounds = c.is_chunked == 0 && c.keeps_alpha == 0 && products * c.channels <= 120 && pixel_words <= 2 ? 2 : 1;
  c.loaded_rows = c.rounds * c.span + c.chunk_height - 1;
  c.shared_words = c.staged_rows * (p.threads + 1) * std::min(c.channels, 2U);
  return c;
}

}  // namespace chirpvk::detail
