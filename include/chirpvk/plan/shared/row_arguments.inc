// Push constants of the row copy, after the batch's, whose columns are the words of a sink's row.
CHIRPVK_UINT(given)    // Words that are copied.
CHIRPVK_UINT(skipped)  // Words of the source's row before them.
CHIRPVK_UINT(block)    // Words of it that lie together,
CHIRPVK_UINT(block_distance)
