// Elements in storage buffers: real or complex, interleaved or split, in the kernel's precision or in half. The source
// and the sink may be the same memory. Single halves need NARROW.
#define BOTH_BUFFERS(type, name) \
  layout(binding = 0) readonly buffer Source##name { type source_##name[]; }; \
  layout(binding = 1) writeonly buffer Sink##name { type sink_##name[]; };
#define SCALAR_BUFFERS(type, name) \
  BOTH_BUFFERS(type, name) \
  layout(binding = 3) readonly buffer SourceParts##name { type parts[]; } \
  source_imaginary_##name[extra_bindings]; \
  layout(binding = 3) writeonly buffer SinkParts##name { type parts[]; } \
  sink_imaginary_##name[extra_bindings];

BOTH_BUFFERS(wide_complex, points)
BOTH_BUFFERS(uint, half_points)
SCALAR_BUFFERS(wide, scalars)
#ifdef NARROW
SCALAR_BUFFERS(float16_t, halves)
#endif

#ifdef PRODUCT
layout(binding = 3) readonly buffer Factors { complex factors[]; };
#endif

#define READ_SCALARS(name) \
  wide_complex(wide(source_##name[address]), \
               source_is_split != 0 ? wide(source_imaginary_##name[0].parts[address + pass.source_imaginary]) : 0)

#define WRITE_SCALARS(type, name) \
  { \
    sink_##name[address] = type(value.x); \
    if (sink_is_split != 0) \
      sink_imaginary_##name[extra_bindings - 1].parts[address + pass.sink_imaginary] = type(value.y); \
  }

// A product's factors take the extra binding, which validation layers must not think written.
#ifdef PRODUCT
#undef WRITE_SCALARS
#define WRITE_SCALARS(type, name) sink_##name[address] = type(value.x);
#endif

#ifndef FROM_IMAGE
wide_complex read_element(uint address) {
  if (source_is_real + source_is_split == 0)
    return source_is_half != 0 ? unpackHalf2x16(source_half_points[address]) : source_points[address];
#ifdef NARROW
  if (source_is_half != 0) return READ_SCALARS(halves);
#endif
  return READ_SCALARS(scalars);
}
#endif

#ifndef TO_IMAGE
void write_element(uint address, uint slot, wide_complex value) {
  if (sink_is_real + sink_is_split == 0) {
    if (sink_is_half != 0) sink_half_points[address] = packHalf2x16(vec2(value));
    else sink_points[address] = value;
  }
#ifdef NARROW
  else if (sink_is_half != 0)
    WRITE_SCALARS(float16_t, halves)
#endif
  else WRITE_SCALARS(wide, scalars)
}
#endif
