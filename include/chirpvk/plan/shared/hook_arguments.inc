// Push constants of a user's hook, after the core's. The hook's own parameters follow.
CHIRPVK_FLOAT(scale)
CHIRPVK_FLOAT(sign)  // Of the imaginary parts.
CHIRPVK_UINT(first_item)
CHIRPVK_UINT(extra_offset)
