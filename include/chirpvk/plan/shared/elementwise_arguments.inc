// Push constants of the element-wise steps, after the batch's, whose columns are all the elements.
CHIRPVK_WIDE(scale)  // At an even word, for a double.
CHIRPVK_UINT(factor_offset)
CHIRPVK_UINT(factor_count)  // The second factor repeats after so many; 0 without one.
CHIRPVK_UINT(takes_magnitude)
CHIRPVK_FLOAT(sign)  // Of the imaginary parts of the last factor.
