#version 460
#extension GL_GOOGLE_include_directive : require
// Correlates a tile of an image with a kernel. Each invocation loads a column and, if the kernel is separable, sums
// down it. Then the columns turn into rows in shared memory, and each invocation sums along a span of one row. The
// results turn back into columns, so that at both ends neighbours touch neighbours.
#pragma variant filter_from_image FROM_IMAGE
#pragma variant filter_to_image TO_IMAGE
#pragma variant filter_between_images FROM_IMAGE TO_IMAGE
#extension GL_EXT_samplerless_texture_functions : require
#include "image/prelude.glsl"
#include "image/borders.glsl"
#include "image/source.glsl"
#include "image/finish.glsl"
#include "image/sink.glsl"

// For each chunk and term: the column's weights if the kernel is separable, then each row's. All start on a vec4.
layout(binding = 2) readonly buffer Weights { vec4 weights[]; };
const uint column_quads = is_separable != 0 ? (chunk_height + 3) / 4 : 0, row_quads = (chunk_width + 3) / 4;
const uint term_quads = column_quads + (is_separable != 0 ? 1 : chunk_height) * row_quads;
#define WEIGHT(start, tap) weights[(start) + (tap) / 4][(tap) % 4]

// Odd, so that neighbouring rows lie in different banks.
const uint pitch = threads + 1;
#define COLUMN gl_LocalInvocationID.x
#define SPAN_ROW (COLUMN % span)
#define SPAN_START (COLUMN - SPAN_ROW)

ivec2 column_top;
uvec4 column[loaded_rows];
vec4 staged[staged_rows];
vec4 sums[2][span];

void load_column() {
  ivec2 size = input_size();
  uint rows[loaded_rows];
  if (column_top.y >= 0 && column_top.y + int(loaded_rows) <= size.y) {
    FOR(i, loaded_rows) rows[i] = input_row(column_top.y + i);
  } else {
    int phase = phase_of(column_top.y, size.y);
    FOR(i, loaded_rows) {
      rows[i] = input_row(pixel_at(phase, size.y));
      phase = next_phase(phase, size.y);
    }
  }
  uint start = input_column(pixel_at(phase_of(column_top.x, size.x), size.x));
  FOR(i, loaded_rows) column[i] = read_input(start, rows[i]);
}

vec4 column_pixel(uint i) {
  bool is_outside = any(greaterThanEqual(uvec2(column_top + ivec2(0, i)), uvec2(input_size())));
  return border == border_constant && is_outside ? border_pixel() : input_pixel(column[i]);
}

void sum_column(uint first_row, uint first_weight) {
  if (is_separable == 0) {
    FOR(i, staged_rows) staged[i] = column_pixel(first_row + i);
    return;
  }
  FOR(i, span + chunk_height - 1) {
    vec4 pixel = column_pixel(first_row + i);
    FOR(k, span)
      if (i - k < chunk_height) staged[k] = fma(vec4(WEIGHT(first_weight, i - k)), pixel, i == k ? vec4(0) : staged[k]);
  }
}

// Shared memory is the scarce resource, so the channels can pass through it in parts.
#define FOR_PART(part, c, count) \
  FOR(c, part_channels) \
    if (part * part_channels + c < (count))

void sum_rows(uint term, uint first_weight, uint rows) {
  FOR(part, (channels + part_channels - 1) / part_channels) {
    if (part + term > 0 || is_chunked != 0 || (result_start == 0 && rounds > 1)) barrier();
    FOR(i, staged_rows) FOR_PART(part, c, 4)
    words[(i * pitch + COLUMN) * part_channels + c] = floatBitsToUint(staged[i][part * part_channels + c]);
    barrier();
    if (SPAN_START < tile_width)
      for (uint row = 0; row < rows; ++row) {
        uint slot = (SPAN_ROW + row) * pitch + SPAN_START, row_weights = first_weight + row * row_quads;
        FOR(i, span + chunk_width - 1) FOR_PART(part, c, channels) {
            float value = uintBitsToFloat(words[(slot + i) * part_channels + c]);
            FOR(k, span)
              if (i - k < chunk_width) sums[term][k][part * part_channels + c] += WEIGHT(row_weights, i - k) * value;
          }
      }
  }
}

// A long kernel has one term. Its total is in the other's place, and what that could not take in stays in the sum.
void carry_sums() {
  FOR(k, span) {
    precise vec4 total = sums[1][k] + sums[0][k], rest = sums[0][k] - (total - sums[1][k]);
    sums[0][k] = mix(rest, vec4(0), isinf(total));
    sums[1][k] = total;
  }
}

void store_round(uvec2 corner, uvec2 extent) {
  uvec4 results[span];
  FOR(k, span) {
    results[k] =
        writes_scratch != 0
            ? floatBitsToUint(sums[0][k])
            : packed(finished(sums[0][k], sums[1][k], piece.origin + corner + uvec2(SPAN_START + k, SPAN_ROW)));
  }
  const uint width = min(result_words, part_channels);
  uint count = min(extent.x - corner.x, tile_width), rows = extent.y - corner.y;
  uvec4 down[span];
  FOR(part, (result_words + width - 1) / width) {
    if (part > 0 || result_start == 0) barrier();
    FOR(k, span)
      FOR(c, width)
        words[result_start + (SPAN_ROW * pitch + SPAN_START + k) * width + c] = results[k][(part * width + c) % 4];
    barrier();
    FOR(i, span)
      FOR(c, width) down[i][(part * width + c) % 4] = words[result_start + (i * pitch + COLUMN) * width + c];
  }
#ifndef TO_IMAGE
  if (writes_scratch == 0 && sink_bytes < 4) {
    const uint row_words = tile_width * sink_bytes / 4 + 1;
    FOR(turn, (span * row_words + threads - 1) / threads) {
      uint row = (turn * threads + COLUMN) / row_words, nth = (turn * threads + COLUMN) % row_words;
      if (row < min(rows, span)) write_word(corner + uvec2(0, row), count, nth, result_start + row * pitch);
    }
    return;
  }
#endif
  if (COLUMN < count)
    FOR(i, span)
      if (i < rows) write_pixel(corner + uvec2(COLUMN, i), down[i]);
}

void main() {
  find_piece();
  uvec2 corner = (gl_WorkGroupID.xy + pass.first_group.xy) * uvec2(tile_width, rounds * span);
  uvec2 extent = writes_scratch != 0 ? plane_size() : min(piece_size(), frame_size() - piece.origin);
  if (reads_scratch != 0 && any(greaterThanEqual(corner, extent))) return;
  ivec2 top = ivec2(corner + (reads_scratch != 0 ? uvec2(0) : piece.origin)) + ivec2(COLUMN, 0) -
              ivec2(pass.anchor_x, pass.anchor_y);
  uint kernel_height = is_chunked != 0 ? pass.kernel_height : chunk_height;
  FOR(round, rounds) {
    FOR(term, 2)
      FOR(k, span) sums[term][k] = vec4(0);
    uint first_weight = pass.weights_start;
    for (uint y = 0; y < kernel_height; y += chunk_height)
      for (uint x = 0; x < (is_chunked != 0 ? pass.chunks_x : 1); ++x) {
        column_top = top + ivec2(x * chunk_width, y);
        if (round == 0) load_column();
        FOR(term, terms) {
          sum_column(round * span, first_weight);
          sum_rows(term, first_weight + column_quads, is_separable != 0 ? 1 : min(kernel_height - y, chunk_height));
          first_weight += term_quads;
        }
        if (is_long != 0) carry_sums();
      }
    if (is_long != 0)
      FOR(k, span) sums[0][k] = sums[1][k];
    store_round(uvec2(corner.x, min(corner.y + round * span, extent.y)), extent);
  }
}
