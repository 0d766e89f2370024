// Push constants of the FFT core, after the batch's.
// Where things start in the tables. The input's twists start at 0.
CHIRPVK_UINT(twiddles)
CHIRPVK_UINT(output_twists)
CHIRPVK_UINT(spectrum)
CHIRPVK_UINT(item_length)  // Points in the whole transform.
CHIRPVK_UINT(input_length)
CHIRPVK_UINT(output_length)
