// Elements in images. A plane is one channel of reals, or two of complex numbers.
#define TEXEL_AT(address) ivec2((address) % texel_row, (address) / texel_row)

#ifdef FROM_IMAGE
// Sampled, so that one module reads every format.
layout(binding = 4) uniform texture2D source_image;

vec2 read_element(uint address) {
  vec4 texel = texelFetch(source_image, TEXEL_AT(address), 0);
  // With branches, each fetch would wait for the last.
  vec2 pair = mix(texel.xy, texel.zw, bvec2(plane > source_is_real));
  return source_is_real == 0 ? pair : vec2(mix(pair.x, pair.y, plane % 2 == 1), 0);
}
#endif

#ifdef TO_IMAGE
layout(binding = 5) writeonly uniform image2D sink_image;

// A texel can only be written whole, so its planes wait here for the last. A folded point makes two.
vec4 texels[2 * held_points];

void write_element(uint address, uint slot, vec2 value) {
  vec4 spread = sink_is_real != 0 ? value.xxxx : value.xyxy;
  uvec4 planes = sink_is_real != 0 ? uvec4(0, 1, 2, 3) : uvec4(0, 0, 1, 1);
  texels[slot] = image_planes > 1 ? mix(texels[slot], spread, greaterThanEqual(planes, uvec4(plane))) : spread;
  if (plane + 1 == image_planes) imageStore(sink_image, TEXEL_AT(address), texels[slot]);
}
#endif
