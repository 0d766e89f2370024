// Push constants of the convolution kernels, after the batch's. Rows run along x.
CHIRPVK_WIDE(scale)
CHIRPVK_UINT(signal_x)
CHIRPVK_UINT(signal_y)
CHIRPVK_UINT(signal_z)
CHIRPVK_UINT(kernel_x)
CHIRPVK_UINT(kernel_y)
CHIRPVK_UINT(kernel_z)
CHIRPVK_UINT(output_x)
CHIRPVK_UINT(output_y)
CHIRPVK_UINT(output_z)
// Where the first output lies in the full convolution. For blocks: where the first starts in the signal.
CHIRPVK_UINT(origin_x)
CHIRPVK_UINT(origin_y)
CHIRPVK_UINT(origin_z)
CHIRPVK_UINT(kernel_offset)
CHIRPVK_UINT(kernel_distance)  // 0 if one kernel serves the batch.
CHIRPVK_UINT(hop)              // Outputs of a block.
CHIRPVK_UINT(transforms)       // Of one signal's blocks.
