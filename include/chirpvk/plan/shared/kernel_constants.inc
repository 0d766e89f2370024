// Specialization constants of a kernel. The includer defines CHIRPVK_CONSTANT(id, name). ID 0 is the workgroup size.
CHIRPVK_CONSTANT(1, stage_count)
CHIRPVK_CONSTANT(2, kernel_length)
CHIRPVK_CONSTANT(3, tile_transforms)  // Transforms in a workgroup.
CHIRPVK_CONSTANT(4, held_points)      // Points in an invocation's registers.
CHIRPVK_CONSTANT(5, exchange_parts)   // 1: whole points are exchanged. 2: real and imaginary parts in turn.
CHIRPVK_CONSTANT(6, exchange_slices)  // Rounds that each part takes.
CHIRPVK_CONSTANT(7, shared_scalars)
CHIRPVK_CONSTANT(8, is_split)         // The kernel is one pass of several: a tile holds columns of one item.
CHIRPVK_CONSTANT(9, loads_columns)    // A transform's points are strided in the source,
CHIRPVK_CONSTANT(10, stores_columns)  // or in the sink.
CHIRPVK_CONSTANT(11, loads_reals)
CHIRPVK_CONSTANT(12, stores_reals)
CHIRPVK_CONSTANT(13, signs_input)    // The pass reads the user's input,
CHIRPVK_CONSTANT(14, scales_output)  // or writes the user's output.
CHIRPVK_CONSTANT(15, pads_input)     // The input is zero from input_length on.
CHIRPVK_CONSTANT(16, crops_output)   // The output is dropped from output_length on.
CHIRPVK_CONSTANT(17, chirps_input)   // Bluestein's first step,
CHIRPVK_CONSTANT(18, chirps_output)  // and last.
CHIRPVK_CONSTANT(19, unfolds_input)  // The source is the first half of a real signal's spectrum,
CHIRPVK_CONSTANT(20, folds_output)   // or the sink is.
CHIRPVK_CONSTANT(21, fold_radix)     // Bins are classed by their remainder; classes past the middle are left out.
