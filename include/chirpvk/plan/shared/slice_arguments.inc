// More push constants of the audio kernels that hold no FFT.
CHIRPVK_UINT(first_frame)  // The frames of each clip that scratch memory holds,
CHIRPVK_UINT(slice_frames)
CHIRPVK_UINT(count)  // What the kernel divides among its invocations; see each.
