// Specialization constants of the ends that read and write arrays, from first_end_id on. The includer defines
// CHIRPVK_CONSTANT(id, name).
CHIRPVK_CONSTANT(0, inner_lines)     // Above 0: after so many items the next outer line follows, not along y.
CHIRPVK_CONSTANT(1, image_planes)    // Transforms that an image's channels hold, or 1.
CHIRPVK_CONSTANT(2, extra_bindings)  // The first holds a split source's imaginary parts, and the last a sink's.
CHIRPVK_CONSTANT(3, signs_input)     // The pass reads the user's input,
CHIRPVK_CONSTANT(4, scales_output)   // or writes the user's output.
CHIRPVK_CONSTANT(5, line_samples)    // Of a cosine or sine transform.
#define CHIRPVK_END_CONSTANTS(first, end)                                                                      \
  CHIRPVK_CONSTANT((first) + 0, end##_stride)                                                                  \
  CHIRPVK_CONSTANT((first) + 1, end##_is_real)                                                                 \
  CHIRPVK_CONSTANT((first) + 2, end##_is_half)                                                                 \
  CHIRPVK_CONSTANT((first) + 3, end##_is_split)                                                                \
  CHIRPVK_CONSTANT((first) + 4, end##_is_short)   /* Of its transform's length. */                             \
  CHIRPVK_CONSTANT((first) + 5, end##_folding)    /* 0 unless the samples are a cosine or sine transform's. */ \
  CHIRPVK_CONSTANT((first) + 6, end##_reverses)   /* The samples' order, */                                    \
  CHIRPVK_CONSTANT((first) + 7, end##_alternates) /* or every other sign: either turns cosines into sines. */
CHIRPVK_END_CONSTANTS(6, source)
CHIRPVK_END_CONSTANTS(14, sink)
#undef CHIRPVK_END_CONSTANTS
