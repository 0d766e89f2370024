// Reads pixels. They wait in registers as they are stored, and are decoded when a sum needs them.
// A pixel is found by a column and a row address. In a buffer they count bytes if a pixel is less than a word.
const uint source_bytes = source_channels * source_channel_bytes;

#ifdef FROM_IMAGE
// Sampled, so that one module reads every format.
layout(binding = 4) uniform texture2D source_image;

uint source_column(uint x) { return x; }
uint source_row(uint y) { return y; }
uvec4 read_source(uint column, uint row) { return floatBitsToUint(texelFetch(source_image, ivec2(column, row), 0)); }

vec4 unpacked(uvec4 stored) { return uintBitsToFloat(stored) * white; }
#else
layout(binding = 0) readonly buffer SourceWords { uint source_words[]; };
layout(binding = 0) readonly buffer SourcePairs { uvec2 source_pairs[]; };
layout(binding = 0) readonly buffer SourceQuads { uvec4 source_quads[]; };

uint source_column(uint x) {
  return pass.source_offset + piece.frame * pass.source_distance + x * (source_bytes < 4 ? source_bytes : 1);
}
uint source_row(uint y) { return y * pass.source_pitch; }

uvec4 read_source(uint column, uint row) {
  uint address = column + row, shift = address % 4 * 8;
  if (source_bytes == 16) return source_quads[address];
  if (source_bytes == 8) return source_pairs[address].xyxy;
  if (source_bytes == 4) return uvec4(source_words[address]);
  uint word = source_words[address / 4] >> shift;
  return uvec4(source_bytes == 3 ? word | source_words[(address + 2) / 4] << 8 << 24 - shift : word);
}

vec4 unpacked(uvec4 stored) {
  vec4 values = uintBitsToFloat(stored);
  if (source_channel_bytes == 2) values = vec4(unpackHalf2x16(stored.x), unpackHalf2x16(stored.y));
    // In the last bits of 2^23, a byte is a float. Many devices convert integers more slowly than this.
#if UNPACK == 1
  if (source_channel_bytes == 1) values = vec4(stored.xxxx >> uvec4(0, 8, 16, 24) & 255);
#elif UNPACK == 2
  if (source_channel_bytes == 1) values = unpackUnorm4x8(stored.x) * 255;
#else
  if (source_channel_bytes == 1) {
    precise vec4 bytes = uintBitsToFloat(stored.xxxx >> uvec4(0, 8, 16, 24) & 255 | 0x4b000000) - 8388608.0;
    values = bytes;
  }
#endif
  if (source_channels < 4) values.a = white;
  return vec4(values[source_order & 3], values[source_order >> 2 & 3], values[source_order >> 4 & 3],
              values[source_order >> 6 & 3]);
}
#endif

// The form in which pixels are summed.
vec4 working(vec4 pixel, bool is_coded) {
  if (is_coded) pixel.rgb = linear_from_srgb(pixel.rgb);
  if (weights_by_alpha != 0) pixel.rgb *= pixel.a * (1.0 / white);
  return pixel;
}

vec4 source_pixel(uvec4 stored) { return working(unpacked(stored), source_coding == coding_srgb); }

vec4 border_pixel() {
  vec4 given = vec4(pass.border_red, pass.border_green, pass.border_blue, pass.border_alpha);
  return working(given, source_coding != coding_plain) * pass.border_gain;
}

// The input of this pass is the source, or else what an earlier pass left in scratch.
layout(binding = 3) readonly buffer Scratch { uint scratch[]; };

ivec2 input_size() { return ivec2(reads_scratch != 0 ? plane_size() : frame_size()); }
uint input_column(uint x) { return reads_scratch != 0 ? piece.planes + x : source_column(x); }
uint input_row(uint y) { return reads_scratch != 0 ? y * pass.plane_width : source_row(y); }

uvec4 read_input(uint column, uint row) {
  if (reads_scratch == 0) return read_source(column, row);
  uvec4 stored = uvec4(0);
  FOR(c, channels) stored[c] = scratch[column + row + c * plane_distance()];
  return stored;
}

vec4 input_pixel(uvec4 stored) { return reads_scratch != 0 ? uintBitsToFloat(stored) : source_pixel(stored); }
