// Specialization constants of the image filter. The includer defines CHIRPVK_CONSTANT(id, name).
// ID 0 is the workgroup size, which is also the columns that a tile reads.
CHIRPVK_CONSTANT(1, channels)  // That are filtered: 1, 3 or 4.
CHIRPVK_CONSTANT(2, white)     // Also opaque: 255 or 1.
CHIRPVK_CONSTANT(3, border)
CHIRPVK_CONSTANT(4, weights_by_alpha)
CHIRPVK_CONSTANT(5, divides_by_alpha)
CHIRPVK_CONSTANT(6, keeps_alpha)
CHIRPVK_CONSTANT(7, finds_edges)
CHIRPVK_CONSTANT(8, sharpens)
CHIRPVK_CONSTANT(9, adds_bias)
CHIRPVK_CONSTANT(10, saturates)  // A result could lie outside 0 to 255.
// The kernel is applied a chunk at a time. Most are one chunk.
CHIRPVK_CONSTANT(11, is_separable)
CHIRPVK_CONSTANT(12, terms)  // Two kernels, of one chunk each, give a magnitude.
CHIRPVK_CONSTANT(13, is_chunked)
CHIRPVK_CONSTANT(14, is_long)  // So many chunks that their rounding errors would add up.
CHIRPVK_CONSTANT(15, chunk_width)
CHIRPVK_CONSTANT(16, chunk_height)
CHIRPVK_CONSTANT(17, unrolled_rows)  // Of a chunk's row weights: all, or 0.
CHIRPVK_CONSTANT(18, weights_start)
CHIRPVK_CONSTANT(19, weights_are_few)  // They lie in the uniform binding.
// A tile is done in one round or two.
CHIRPVK_CONSTANT(20, rounds)
CHIRPVK_CONSTANT(21, span)         // Rows of a round, and the pixels of one row that an invocation sums.
CHIRPVK_CONSTANT(22, tile_width)   // Of the outputs.
CHIRPVK_CONSTANT(23, loaded_rows)  // Of a column, in registers,
CHIRPVK_CONSTANT(24, staged_rows)  // and in shared memory.
CHIRPVK_CONSTANT(25, shared_words)
CHIRPVK_CONSTANT(26, reads_scratch)
CHIRPVK_CONSTANT(27, source_channels)
CHIRPVK_CONSTANT(28, source_channel_bytes)
CHIRPVK_CONSTANT(29, source_order)  // Where red, green, blue and alpha lie in a pixel, two bits each.
CHIRPVK_CONSTANT(30, source_coding)
CHIRPVK_CONSTANT(31, writes_scratch)
CHIRPVK_CONSTANT(32, sink_channels)
CHIRPVK_CONSTANT(33, sink_channel_bytes)
CHIRPVK_CONSTANT(34, sink_order)
CHIRPVK_CONSTANT(35, sink_coding)
