// Specialization constants of the image filter. The includer defines CHIRPVK_CONSTANT(id, name).
// ID 0 is the workgroup size, which is also the columns that a tile reads.
CHIRPVK_CONSTANT(1, channels)  // That are filtered: 1, 3 or 4.
CHIRPVK_CONSTANT(2, white)     // Also opaque: 255 or 1.
CHIRPVK_CONSTANT(3, border)
CHIRPVK_CONSTANT(4, is_separable)
CHIRPVK_CONSTANT(5, terms)  // Two kernels give a magnitude.
// The kernel is applied a chunk at a time. Most are one chunk.
CHIRPVK_CONSTANT(6, is_chunked)
CHIRPVK_CONSTANT(7, chunk_width)
CHIRPVK_CONSTANT(8, chunk_height)
CHIRPVK_CONSTANT(9, span)            // Rows of a round, and the pixels of one row that an invocation sums.
CHIRPVK_CONSTANT(10, rounds)         // Down a tile.
CHIRPVK_CONSTANT(11, tile_width)     // Of its outputs.
CHIRPVK_CONSTANT(12, loaded_rows)    // Of a column.
CHIRPVK_CONSTANT(13, staged_rows)    // In shared memory,
CHIRPVK_CONSTANT(14, part_channels)  // with so many channels at a time.
CHIRPVK_CONSTANT(15, result_start)   // Above 0: results pass through shared memory of their own.
CHIRPVK_CONSTANT(16, shared_words)
CHIRPVK_CONSTANT(17, reads_scratch)
CHIRPVK_CONSTANT(18, source_channels)
CHIRPVK_CONSTANT(19, source_channel_bytes)
CHIRPVK_CONSTANT(20, source_order)  // Where red, green, blue and alpha lie in a pixel, two bits each.
CHIRPVK_CONSTANT(21, source_coding)
CHIRPVK_CONSTANT(22, writes_scratch)
CHIRPVK_CONSTANT(23, sink_channels)
CHIRPVK_CONSTANT(24, sink_channel_bytes)
CHIRPVK_CONSTANT(25, sink_order)
CHIRPVK_CONSTANT(26, sink_coding)
CHIRPVK_CONSTANT(27, weights_by_alpha)
CHIRPVK_CONSTANT(28, keeps_alpha)
CHIRPVK_CONSTANT(29, finds_edges)
CHIRPVK_CONSTANT(30, sharpens)
CHIRPVK_CONSTANT(31, adds_bias)
CHIRPVK_CONSTANT(32, is_long)  // So many chunks that their rounding errors would add up.
