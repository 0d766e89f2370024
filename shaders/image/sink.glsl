// Packs pixels and writes them. Addresses count as the source's do.
const uint sink_bytes = sink_channels * sink_channel_bytes;
const uint result_words = writes_scratch != 0 ? channels : (sink_bytes + 3) / 4;

uvec4 packed(vec4 pixel) {
#ifdef TO_IMAGE
  pixel *= (sink_channel_bytes == 1 ? 255.0 : 1.0) / white;
#endif
  vec4 values = REORDERED(pixel, sink_order);
  if (sink_channel_bytes == 4) return floatBitsToUint(values);
  if (sink_channel_bytes == 2) return uvec4(packHalf2x16(values.xy), packHalf2x16(values.zw), 0, 0);
  // This clamps to 255 exactly, and many devices saturate to 1 for free. Then it rounds into the last bits.
  vec4 headroom = clamp(255.0 / 256 - clamp(values / 256, 0, 1), 0, 1);
  precise vec4 lifted = saturates != 0 ? fma(headroom, vec4(-256), vec4(12582912 + 255)) : values + 12582912;
  uvec4 bytes = floatBitsToUint(lifted) & 255;
  return uvec4(sink_channels == 1 ? bytes.x : bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

#ifdef TO_IMAGE
layout(binding = 5) writeonly uniform image2D sink_image;

uvec2 sink_address(uvec2 at) { return piece.origin + at; }
uvec2 sink_row_step() { return uvec2(0, 1); }

// Vulkan lets an image round either way, so bytes and halves come rounded.
void write_pixel(uvec2 address, uvec4 result) {
  vec4 texel = sink_channel_bytes == 1   ? unpackUnorm4x8(result.x)
               : sink_channel_bytes == 2 ? vec4(unpackHalf2x16(result.x), unpackHalf2x16(result.y))
                                         : uintBitsToFloat(result);
  imageStore(sink_image, ivec2(address), texel);
}
#else
layout(binding = 1) buffer SinkWords { uint sink_words[]; };
layout(binding = 1) writeonly buffer SinkPairs { uvec2 sink_pairs[]; };
layout(binding = 1) writeonly buffer SinkQuads { uvec4 sink_quads[]; };

uint sink_address(uvec2 at) {
  if (writes_scratch != 0) return piece.planes + at.x + at.y * pass.plane_width;
  at += piece.origin;
  return pass.sink_offset + piece.frame * pass.sink_distance + at.x * (sink_bytes < 4 ? sink_bytes : 1) +
         at.y * pass.sink_pitch;
}
uint sink_row_step() { return writes_scratch != 0 ? pass.plane_width : pass.sink_pitch; }

void write_pixel(uint address, uvec4 result) {
  if (writes_scratch != 0)
    FOR(c, channels) sink_words[address + c * plane_distance()] = result[c];
  else if (sink_bytes == 16) sink_quads[address] = result;
  else if (sink_bytes == 8) sink_pairs[address] = result.xy;
  else sink_words[address] = result.x;
}

// Pixels of less than a word wait in `words` from `slot` on, as a row of bytes. This writes word number `nth` of those
// that so many of the bytes touch.
void write_word(uint address, uint bytes, uint nth, uint slot) {
  uint lead = address % 4, at = address / 4 + nth, word = words[slot + nth];
  if (lead > 0) word = word << 8 * lead | words[slot + max(nth, 1) - 1] >> 32 - 8 * lead;
  int rest = int(lead + bytes - 4 * nth);
  if (rest <= 0) return;
  uint mask = ~0u >> 32 - 8 * min(rest, 4) & ~0u << (nth == 0 ? 8 * lead : 0);
  if (mask == ~0u) {
    sink_words[at] = word;
  } else {
    // The other bytes belong to another workgroup, or to the caller.
    atomicAnd(sink_words[at], ~mask);
    atomicOr(sink_words[at], word & mask);
  }
}
#endif
