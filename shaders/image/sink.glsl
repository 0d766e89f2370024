// Packs pixels and writes them. Addresses count as the source's do.
const uint sink_bytes = sink_channels * sink_channel_bytes;
const uint result_words = writes_scratch != 0 ? channels : (sink_bytes + 3) / 4;

uvec4 packed(vec4 pixel) {
#ifdef TO_IMAGE
  pixel *= (sink_channel_bytes == 1 ? 255.0 : 1.0) / white;
#endif
  vec4 values = pixel;
  FOR(c, 4) values[sink_order >> 2 * c & 3] = pixel[c];
  if (sink_channel_bytes == 4) return floatBitsToUint(values);
  if (sink_channel_bytes == 2) return uvec4(packHalf2x16(values.xy), packHalf2x16(values.zw), 0, 0);
#if PACK == 2
  return uvec4(packUnorm4x8(values / 255));
#elif PACK == 1
  uvec4 bytes = uvec4(roundEven(clamp(values, 0, 255)));
#elif PACK == 3
  uvec4 bytes = uvec4(clamp(ivec4(roundEven(values)), 0, 255));
#else
  precise vec4 lifted = clamp(values, 0, 255) + 8388608.0;
  uvec4 bytes = floatBitsToUint(lifted) & 255;
#endif
#if PACK != 2
  return uvec4(sink_channels == 1 ? bytes.x : bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
#endif
}

#ifdef TO_IMAGE
layout(binding = 5) writeonly uniform image2D sink_image;

// Vulkan lets an image round either way, so bytes and halves come rounded.
void write_pixel(uvec2 at, uvec4 result) {
  vec4 texel = sink_channel_bytes == 1   ? unpackUnorm4x8(result.x)
               : sink_channel_bytes == 2 ? vec4(unpackHalf2x16(result.x), unpackHalf2x16(result.y))
                                         : uintBitsToFloat(result);
  imageStore(sink_image, ivec2(piece.origin + at), texel);
}
#else
layout(binding = 1) buffer SinkWords { uint sink_words[]; };
layout(binding = 1) writeonly buffer SinkPairs { uvec2 sink_pairs[]; };
layout(binding = 1) writeonly buffer SinkQuads { uvec4 sink_quads[]; };

uint sink_address(uvec2 at) {
  at += piece.origin;
  return pass.sink_offset + piece.frame * pass.sink_distance + at.x * (sink_bytes < 4 ? sink_bytes : 1) +
         at.y * pass.sink_pitch;
}

void write_pixel(uvec2 at, uvec4 result) {
  if (writes_scratch != 0) {
    FOR(c, channels) sink_words[piece.planes + at.x + at.y * pass.plane_width + c * plane_distance()] = result[c];
  } else if (sink_bytes == 16) {
    sink_quads[sink_address(at)] = result;
  } else if (sink_bytes == 8) {
    sink_pairs[sink_address(at)] = result.xy;
  } else {
    sink_words[sink_address(at)] = result.x;
  }
}

// Writes word number `nth` of those that `count` pixels of less than a word touch. They wait in `words` from `slot` on.
void write_word(uvec2 first, uint count, uint nth, uint slot) {
  uint address = sink_address(first), word = 0, mask = 0;
  FOR(b, 4) {
    uint byte = 4 * nth + b - address % 4, pixel = min(byte / sink_bytes, count - 1);
    word |= (words[slot + pixel] >> byte % sink_bytes * 8 & 255) << 8 * b;
    if (byte < count * sink_bytes) mask |= 255 << 8 * b;
  }
  if (mask == ~0u) {
    sink_words[address / 4 + nth] = word;
  } else if (mask != 0) {
    // The other bytes belong to another workgroup, or to the caller.
    atomicAnd(sink_words[address / 4 + nth], ~mask);
    atomicOr(sink_words[address / 4 + nth], word & mask);
  }
}
#endif
