// Push constants of a streaming filter's sum, after the batch's, whose columns are the bins.
CHIRPVK_UINT(channels)
CHIRPVK_UINT(partitions)
CHIRPVK_UINT(kernel_distance)  // 0 if the channels share one kernel.
CHIRPVK_UINT(slots)            // The history is a ring of so many blocks' spectra.
CHIRPVK_UINT(first_slot)
CHIRPVK_UINT(blocks_before)  // That the stream has had, or at least as many as there are partitions.
