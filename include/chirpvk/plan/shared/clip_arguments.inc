// Push constants of the audio kernels. An item is a clip.
CHIRPVK_UINT(has_clip_table)  // The fourth binding holds each clip's start and the next three values.
CHIRPVK_UINT(clip_length)
CHIRPVK_UINT(padded_length)  // With the zeros that are appended before any reflection.
CHIRPVK_UINT(valid_frames)   // The output's later frames are zero.
CHIRPVK_INT(first_sample)    // Of frame 0; negative in the padding.
CHIRPVK_UINT(reads_int16)
