// Reads pixels. They wait in registers as they are stored, and are decoded when a sum needs them.
// An address counts pixels, or bytes if a pixel is less than a word.
const uint source_bytes = source_channels * source_channel_bytes;

#ifdef FROM_IMAGE
// Sampled, so that one module reads every format.
layout(binding = 4) uniform texture2D source_image;

#define Address uvec2
Address source_address(uvec2 at) { return at; }
Address source_row_step() { return uvec2(0, 1); }
uvec4 read_source(Address address) { return floatBitsToUint(texelFetch(source_image, ivec2(address), 0)); }

vec4 unpacked(uvec4 stored) { return uintBitsToFloat(stored) * white; }
#else
layout(binding = 0) readonly buffer SourceWords { uint source_words[]; };
layout(binding = 0) readonly buffer SourcePairs { uvec2 source_pairs[]; };
layout(binding = 0) readonly buffer SourceQuads { uvec4 source_quads[]; };

#define Address uint
Address source_address(uvec2 at) {
  return pass.source_offset + piece.frame * pass.source_distance + at.x * (source_bytes < 4 ? source_bytes : 1) +
         at.y * pass.source_pitch;
}
Address source_row_step() { return pass.source_pitch; }

uvec4 read_source(Address address) {
  uint shift = address % 4 * 8;
  if (source_bytes == 16) return source_quads[address];
  if (source_bytes == 8) return source_pairs[address].xyxy;
  if (source_bytes == 4) return uvec4(source_words[address]);
  uint word = source_words[address / 4] >> shift;
  return uvec4(source_bytes == 3 ? word | source_words[(address + 2) / 4] << 8 << 24 - shift : word);
}

vec4 unpacked(uvec4 stored) {
  vec4 values = uintBitsToFloat(stored);
  if (source_channel_bytes == 2) values = vec4(unpackHalf2x16(stored.x), unpackHalf2x16(stored.y));
  if (source_channel_bytes == 1) values = vec4(stored.xxxx >> uvec4(0, 8, 16, 24) & 255);
  if (source_channels < 4) values.a = white;
  return REORDERED(values, source_order);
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
Address input_address(uvec2 at) {
  return reads_scratch != 0 ? Address(piece.planes + at.x + at.y * pass.plane_width) : source_address(at);
}
Address input_row_step() { return reads_scratch != 0 ? Address(pass.plane_width) : source_row_step(); }

uvec4 read_input(Address address) {
  if (reads_scratch == 0) return read_source(address);
  uvec4 stored = uvec4(0);
  FOR(c, channels) stored[c] = scratch[uvec2(address).x + c * plane_distance()];
  return stored;
}

vec4 input_pixel(uvec4 stored) { return reads_scratch != 0 ? uintBitsToFloat(stored) : source_pixel(stored); }
