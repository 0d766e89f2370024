// Finishes the spans, and passes them through shared memory to invocations whose neighbours write beside them.
uvec4 results[span];

void finish_span(uvec2 corner) {
  FOR(k, span) {
    vec4 sum = is_long != 0 ? other_sums[k] : sums[k];
    uvec2 at = piece.origin + corner + uvec2(SPAN_START + k, SPAN_ROW);
    results[k] = writes_scratch != 0 ? floatBitsToUint(sum) : packed(finished(sum, other_sums[k], at));
  }
}

#ifndef TO_IMAGE
// For pixels of less than a word. A span is a whole number of words.
void store_bytes(uvec2 corner, uvec2 size) {
  const uint row_words = tile_width * sink_bytes / 4 + 1, lanes = threads / span;
  barrier();
  FOR(w, span * sink_bytes / 4) {
    uint word = 0;
    FOR(b, 4) word |= (results[(4 * w + b) / sink_bytes].x >> (4 * w + b) % sink_bytes * 8 & 255) << 8 * b;
    words[SPAN_ROW * pitch + SPAN_START / 4 * sink_bytes + w] = word;
  }
  barrier();
  uint row = COLUMN / lanes, address = sink_address(corner + uvec2(0, row));
  if (row < size.y)
    FOR(turn, (row_words + lanes - 1) / lanes)
      write_word(address, size.x * sink_bytes, min(turn * lanes + COLUMN % lanes, row_words), row * pitch);
}
#endif

uvec4 turned[span];

void turn_part(uint part) {
  const uint width = result_words > 1 ? 2 : 1;
  barrier();
  FOR(k, span) put(SPAN_ROW * pitch + SPAN_START + k, width, PART_OF(results[k], part));
  barrier();
  FOR(i, span) {
    uvec2 taken = take(i * pitch + COLUMN, width);
    turned[i] = uvec4(part == 0 ? taken : turned[i].xy, taken);
  }
}

void store_round(uvec2 corner, uvec2 extent) {
  finish_span(corner);
  uvec2 size = min(extent - corner, uvec2(tile_width, span));
#ifndef TO_IMAGE
  if (writes_scratch == 0 && sink_bytes < 4) {
    store_bytes(corner, size);
    return;
  }
#endif
  turn_part(0);
  if (result_words > 2) turn_part(1);
  if (COLUMN >= size.x) return;
#define WRITE_ROW(i) write_pixel(sink_address(corner + uvec2(COLUMN, 0)) + i * sink_row_step(), turned[i])
  if (size.y == span)
    FOR(i, span) WRITE_ROW(i);
  else
    FOR(i, span - 1)
      if (i < size.y) WRITE_ROW(i);
}
