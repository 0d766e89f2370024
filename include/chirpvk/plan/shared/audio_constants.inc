// Specialization constants of the audio kernels, from first_end_id on. The includer defines
// CHIRPVK_CONSTANT(id, name) and CHIRPVK_REAL_CONSTANT(id, name). Table positions count the table's own elements.
CHIRPVK_CONSTANT(0, n_fft)
CHIRPVK_CONSTANT(1, frame_span)  // Samples that a frame reads; the rest of its FFT is zero.
CHIRPVK_CONSTANT(2, hop)
CHIRPVK_CONSTANT(3, reflection)  // 0: zeros outside the clip. 1: mirrored about the edge sample. 2: repeating it.
CHIRPVK_REAL_CONSTANT(4, signal_preemphasis)
CHIRPVK_REAL_CONSTANT(5, frame_preemphasis)
CHIRPVK_CONSTANT(6, removes_mean)
CHIRPVK_CONSTANT(7, window_table)
CHIRPVK_CONSTANT(8, frame_major)
CHIRPVK_REAL_CONSTANT(9, exponent)   // Of a bin's magnitude; 0 keeps the complex value.
CHIRPVK_CONSTANT(10, bands)          // Values in a frame: the bank's, or else the bins.
CHIRPVK_CONSTANT(11, bank_step)      // Pairs of weights in one turn of a band's loop; 0 without a bank.
CHIRPVK_CONSTANT(12, bank_overruns)  // Some band's zero weights reach past the last bin.
CHIRPVK_CONSTANT(13, band_table)
CHIRPVK_CONSTANT(14, bank_frames)      // Frames for which an invocation sums a band.
CHIRPVK_REAL_CONSTANT(15, log_factor)  // Of log2; 0 for no logarithm.
CHIRPVK_REAL_CONSTANT(16, log_floor)
CHIRPVK_REAL_CONSTANT(17, log_offset)
CHIRPVK_CONSTANT(18, has_clip_step)
CHIRPVK_REAL_CONSTANT(19, clip_range)  // Negative: no clamp.
CHIRPVK_CONSTANT(20, relative_to_peak)
CHIRPVK_CONSTANT(21, normalization)  // 0: none. 1: each band's mean. 2: also its deviation.
CHIRPVK_REAL_CONSTANT(22, clip_add)
CHIRPVK_REAL_CONSTANT(23, clip_multiply)
CHIRPVK_CONSTANT(24, cepstra)
CHIRPVK_CONSTANT(25, cepstrum_quads)  // Fours of coefficients that an invocation computes.
CHIRPVK_CONSTANT(26, cosine_table)
CHIRPVK_CONSTANT(27, staging_rounds)  // Samples of a tile that an invocation fetches.
CHIRPVK_CONSTANT(28, shared_window)
CHIRPVK_CONSTANT(29, levels_frame_major)  // The layout that the whole-clip steps read, which a stream fixes.
