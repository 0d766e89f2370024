// Sums a chunk of the kernel: down the columns, through shared memory, and along the rows.

// For each chunk and term: the column's weights if the kernel is separable, then each row's. All start on a vec4.
// Uniforms can be operands without a load or a register.
layout(binding = 2) readonly buffer Weights { vec4 weights[]; };
layout(binding = 6) uniform FewWeights { vec4 few_weights[uniform_quads]; };
const uint column_quads = is_separable != 0 ? (chunk_height + 3) / 4 : 0, row_quads = (chunk_width + 3) / 4;
const uint term_quads = column_quads + (is_separable != 0 ? 1 : chunk_height) * row_quads;

#define LOAD_WEIGHTS(name, start, count) \
  vec4 name[count]; \
  FOR(q, count) name[q] = weights_are_few != 0 ? few_weights[(start) + q] : weights[(start) + q];

// Odd, so that neighbouring rows lie in different banks.
const uint pitch = threads + 1;
#define COLUMN gl_LocalInvocationID.x
#define SPAN_ROW (COLUMN % span)
// Spare invocations repeat the last span.
#define SPAN_START min(COLUMN - SPAN_ROW, tile_width - span)

ivec2 column_top;
vec4 outside_pixel;
uvec4 column[loaded_rows];
vec4 staged[staged_rows];
vec4 sums[span];
vec4 other_sums[span];  // The first of two terms, or the total of a long kernel.

void load_column() {
  ivec2 size = input_size();
  uint x = pixel_at(phase_of(column_top.x, size.x), size.x);
  Address addresses[loaded_rows];
  if (column_top.y >= 0 && column_top.y + int(loaded_rows) <= size.y) {
    FOR(i, loaded_rows) addresses[i] = input_address(uvec2(x, column_top.y)) + i * input_row_step();
  } else {
    int phase = phase_of(column_top.y, size.y);
    FOR(i, loaded_rows) {
      addresses[i] = input_address(uvec2(x, pixel_at(phase, size.y)));
      phase = next_phase(phase, size.y);
    }
  }
#ifdef FROM_IMAGE
  // Tells the compiler that one register holds every x.
  if (reads_scratch == 0)
    FOR(i, loaded_rows) addresses[i].x = x;
#endif
  FOR(i, loaded_rows) column[i] = read_input(addresses[i]);
}

vec4 column_pixel(uint i) {
  bool is_outside = any(greaterThanEqual(uvec2(column_top + ivec2(0, i)), uvec2(input_size())));
  return mix(input_pixel(column[i]), outside_pixel, bvec4(border == border_constant && is_outside));
}

void sum_column(uint first_row, uint first_weight) {
  LOAD_WEIGHTS(down, first_weight, (chunk_height + 3) / 4)
  FOR(i, span + chunk_height - 1) {
    vec4 pixel = column_pixel(first_row + i);
    FOR(k, span)
      if (i - k < chunk_height)
        staged[k] = fma(vec4(down[(i - k) / 4][(i - k) % 4]), pixel, i == k ? vec4(0) : staged[k]);
  }
}

// Shared memory is the scarce resource, so channels pass through it two at a time.
const uint part_channels = channels > 1 ? 2 : 1;
#define PART_OF(v, part) (part == 0 ? v.xy : v.zw)

void put(uint slot, uint width, uvec2 value) {
  FOR(c, width) words[slot * width + c] = value[c];
}

uvec2 take(uint slot, uint width) { return uvec2(words[slot * width], words[slot * width + width - 1]); }

void add_row(uint part, uint row, uint first_weight) {
  LOAD_WEIGHTS(along, first_weight + row * row_quads, row_quads)
  FOR(i, span + chunk_width - 1) {
    vec2 values = uintBitsToFloat(take((SPAN_ROW + row) * pitch + SPAN_START + i, part_channels));
    FOR(k, span)
      if (i - k < chunk_width) {
        vec2 sum = fma(vec2(along[(i - k) / 4][(i - k) % 4]), values, PART_OF(sums[k], part));
        sums[k] = part == 0 ? vec4(sum, sums[k].zw) : vec4(sums[k].xy, sum);
      }
  }
}

void add_part(uint part, bool is_first, uint first_weight) {
  if (!is_first) barrier();
  FOR(i, staged_rows) put(i * pitch + COLUMN, part_channels, floatBitsToUint(PART_OF(staged[i], part)));
  barrier();
  if (unrolled_rows > 0)
    FOR(row, unrolled_rows) add_row(part, row, first_weight);
  else [[dont_unroll]]
    for (uint row = 0; row < chunk_height; ++row) add_row(part, row, first_weight);
}

// Parts, terms and rounds are spelt out, because NVIDIA's compiler leaves loops of their size rolled.
void add_chunk(uint round, bool is_first, uint first_weight) {
  if (is_separable != 0) sum_column(round * span, first_weight);
  else
    FOR(i, staged_rows) staged[i] = column_pixel(round * span + i);
  add_part(0, is_first, first_weight + column_quads);
  if (channels > 2) add_part(1, false, first_weight + column_quads);
}

void start_term() {
  FOR(k, span) {
    other_sums[k] = sums[k];
    sums[k] = vec4(0);
  }
}

// For a kernel of one chunk, whose column is loaded.
void sum_round(uint round) {
  start_term();
  add_chunk(round, round == 0, weights_start);
  if (terms == 1) return;
  start_term();
  add_chunk(round, false, weights_start + term_quads);
}

// What the total cannot take in stays in the sum, for the next chunk.
void carry_sums() {
  FOR(k, span) {
    precise vec4 total = other_sums[k] + sums[k], rest = sums[k] - (total - other_sums[k]);
    sums[k] = mix(rest, vec4(0), isinf(total));
    other_sums[k] = total;
  }
}

// The last chunks overlap those before them, so that no pixel outside the kernel is read.
void sum_chunks() {
  ivec2 top = column_top;
  uint first_weight = weights_start;
  FOR(k, span) sums[k] = other_sums[k] = vec4(0);
  [[dont_unroll]] for (uint y = 0; y < pass.kernel_height; y += chunk_height)
      [[dont_unroll]] for (uint x = 0; x < pass.kernel_width; x += chunk_width, first_weight += term_quads) {
    column_top = top + ivec2(min(x, pass.kernel_width - chunk_width), min(y, pass.kernel_height - chunk_height));
    load_column();
    add_chunk(0, false, first_weight);
    if (is_long != 0) carry_sums();
  }
}
