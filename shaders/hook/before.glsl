// What a user's hook can see. docs/hooks.md describes it.
#include "../common.glsl"
#undef real
#undef complex
#undef wide

struct HookParameters {
  HOOK_PARAMETERS
};

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/pass_arguments.inc"
#include "chirpvk/plan/shared/hook_arguments.inc"
  HookParameters hook;
}
pass;

layout(constant_id = first_end_id) const uint hooks_load = 1;
layout(constant_id = first_end_id + 1) const uint hooks_store = 1;
layout(constant_id = first_end_id + 2) const uint input_bytes = 8;
layout(constant_id = first_end_id + 3) const uint output_bytes = 8;
layout(constant_id = first_end_id + 4) const uint extra_bytes = 8;
layout(constant_id = first_end_id + 5) const uint fft_length = 1;

#define WORD_BUFFERS(name, number, access) \
  layout(binding = number) access buffer Words##name { uint name##_words[]; }; \
  layout(binding = number) access buffer Pairs##name { uvec2 name##_pairs[]; }; \
  layout(binding = number) access buffer Quads##name { uvec4 name##_quads[]; };
WORD_BUFFERS(source, 0, readonly)
WORD_BUFFERS(sink, 1, writeonly)
WORD_BUFFERS(extra, 3, readonly)

#define READ_BITS(name, bytes, address) \
  (bytes == 16  ? name##_quads[address] \
   : bytes == 8 ? uvec4(name##_pairs[address], 0, 0) \
   : bytes == 4 \
       ? uvec4(name##_words[address], 0, 0, 0) \
       : uvec4(bitfieldExtract(name##_words[(address)*bytes / 4], int((address)*bytes % 4 * 8), int(8 * bytes)), 0, 0, \
               0))

// Addresses count from a butterfly's first point. Bindings are under 2 GiB, so the mask changes none; it shows the
// compiler that the sum cannot wrap, which lets a point's distance become part of the load or store instruction.
uint item_start, first_index;
#define ADDRESS_OF(index, start, bytes) (((start + first_index) & 0x7fffffffu / bytes) + (index - first_index))
// A long transform's ends are in different passes. So that a short one hides no mistake, each end has only its own
// buffer.
bool is_loading;

uvec4 input_bits(uint index) {
  return is_loading ? READ_BITS(source, input_bytes, ADDRESS_OF(index, item_start, input_bytes)) : uvec4(~0u);
}
#ifdef HOOK_HAS_EXTRA
uvec4 extra_bits(uint index) {
  return READ_BITS(extra, extra_bytes, ADDRESS_OF(index, pass.extra_offset, extra_bytes));
}
#else
#define extra_bits(index) chirpvk_add_hook_was_given_no_EXTRA
#endif

void write_bits(uint index, uvec4 bits) {
  if (is_loading) return;
  uint address = ADDRESS_OF(index, item_start, output_bytes);
  if (output_bytes == 16) sink_quads[address] = bits;
  else if (output_bytes == 8) sink_pairs[address] = bits.xy;
  else sink_words[address] = bits.x;
}

vec4 four_floats(float value) { return vec4(value, 0, 0, 0); }
vec4 four_floats(vec2 values) { return vec4(values, 0, 0); }
vec4 four_floats(vec4 values) { return values; }

// Macros, which leave more of the seven calls that may nest.
#define input_floats(index) uintBitsToFloat(input_bits(index))
#define extra_floats(index) uintBitsToFloat(extra_bits(index))
#define write_floats(index, values) write_bits(index, floatBitsToUint(four_floats(values)))

#define parameters pass.hook
#define load hook_load
#define store hook_store
