// Specialization constants of the convolution kernels, from first_end_id on. The includer defines
// CHIRPVK_CONSTANT(id, name).
CHIRPVK_CONSTANT(0, is_real)
CHIRPVK_CONSTANT(1, wraps)  // The signal is periodic.
CHIRPVK_CONSTANT(2, correlates)
CHIRPVK_CONSTANT(3, places_reals)  // The placed kernel is real too.
CHIRPVK_CONSTANT(4, is_whole)      // One block is exactly the periodic signal.
CHIRPVK_CONSTANT(5, row_taps)
CHIRPVK_CONSTANT(6, row_lanes)       // Invocations along a row of a direct convolution's tile.
CHIRPVK_CONSTANT(7, staging_rounds)  // Values of that row that each fetches.
CHIRPVK_CONSTANT(8, direct_scalars)
