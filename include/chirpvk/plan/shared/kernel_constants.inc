// Specialization constants of a kernel. The includer defines CHIRPVK_CONSTANT(id, name). ID 0 is the workgroup size.
CHIRPVK_CONSTANT(1, stage_count)
CHIRPVK_CONSTANT(2, kernel_length)
CHIRPVK_CONSTANT(3, tile_transforms)  // Transforms in a workgroup.
CHIRPVK_CONSTANT(4, held_points)      // Points in an invocation's registers.
CHIRPVK_CONSTANT(5, exchange_parts)   // 1: whole points are exchanged. 2: real and imaginary parts in turn.
CHIRPVK_CONSTANT(6, exchange_slices)  // Rounds that each part takes.
CHIRPVK_CONSTANT(7, shared_scalars)
CHIRPVK_CONSTANT(8, loads_reals)
CHIRPVK_CONSTANT(9, pads_input)     // The input is zero from input_length on.
CHIRPVK_CONSTANT(10, crops_output)  // The output is dropped from output_length on.
CHIRPVK_CONSTANT(11, twists_input)  // Each point is multiplied by a table's.
CHIRPVK_CONSTANT(12, twists_output)
CHIRPVK_CONSTANT(13, chirps_input)   // Bluestein's first step,
CHIRPVK_CONSTANT(14, chirps_output)  // and last.
CHIRPVK_CONSTANT(15, unfolds_input)  // The source is the first half of a real signal's spectrum,
CHIRPVK_CONSTANT(16, folds_output)   // or the sink is.
CHIRPVK_CONSTANT(17, fold_radix)     // Bins are classed by their remainder; classes past the middle are left out.
// A split kernel is one pass of several. Its transforms stand in rows and columns within an item, and it finds a point
// by the transform's column and row and the point's place in the transform.
CHIRPVK_CONSTANT(18, split_columns)  // 0 if the kernel does whole items.
CHIRPVK_CONSTANT(19, spans_items)    // A tile holds transforms of neighbouring items, not columns of one.
CHIRPVK_CONSTANT(20, source_column_stride)
CHIRPVK_CONSTANT(21, source_row_stride)
CHIRPVK_CONSTANT(22, source_point_stride)
CHIRPVK_CONSTANT(23, sink_column_stride)
CHIRPVK_CONSTANT(24, sink_row_stride)
CHIRPVK_CONSTANT(25, sink_point_stride)
// A transform's shift says which of the shift_count outputs of the earlier passes it continues.
CHIRPVK_CONSTANT(26, shift_column_stride)
CHIRPVK_CONSTANT(27, shift_row_stride)
CHIRPVK_CONSTANT(28, shift_count)
// A block kernel transforms two or three axes. Points are loaded along the first and stored along the last. The other
// outer axis is the end's cross axis. Past the stored extents, points do not exist.
CHIRPVK_CONSTANT(29, block_first)  // 1 unless the kernel is a block's.
CHIRPVK_CONSTANT(30, block_middle)
CHIRPVK_CONSTANT(31, source_cross_stride)
CHIRPVK_CONSTANT(32, source_cross_extent)
CHIRPVK_CONSTANT(33, source_middle_stride)
CHIRPVK_CONSTANT(34, source_middle_extent)
CHIRPVK_CONSTANT(35, sink_cross_stride)
CHIRPVK_CONSTANT(36, sink_cross_extent)
CHIRPVK_CONSTANT(37, sink_middle_stride)
CHIRPVK_CONSTANT(38, sink_middle_extent)
CHIRPVK_CONSTANT(39, unfolds_block)  // The source's last axis is the first half of a real signal's spectrum.
CHIRPVK_CONSTANT(40, rest_length)    // Above 1: the first axis is a factor of a longer one, and this is the other.
