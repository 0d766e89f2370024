// The push constants that every kernel has, after the three words of its first workgroup. They count elements.
// The includer defines CHIRPVK_UINT(name), CHIRPVK_INT(name), CHIRPVK_FLOAT(name) and CHIRPVK_WIDE(name).
CHIRPVK_UINT(source_offset)
CHIRPVK_UINT(sink_offset)
CHIRPVK_UINT(source_distance)  // From one item of the batch to the next.
CHIRPVK_UINT(sink_distance)
CHIRPVK_UINT(columns)  // What tiles divide: the items, or a clip's frames.
