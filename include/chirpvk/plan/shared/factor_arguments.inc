// More push constants of a pass that multiplies its source by a second array of the same layout.
CHIRPVK_UINT(factor_offset)
CHIRPVK_UINT(factor_period)  // The factors repeat after so many elements,
CHIRPVK_UINT(factor_phase)   // and the source starts so far into them.
CHIRPVK_FLOAT(factor_sign)   // Of their imaginary parts.
