// Push constants of the ends that read and write arrays, after the core's. An item is one line of an array.
// Lines are stacked in three ways: by the batch's distance, by the outer distance, and in planes along z of the grid.
CHIRPVK_WIDE(scale)  // At an even word, for a double.
CHIRPVK_UINT(source_outer_distance)
CHIRPVK_UINT(sink_outer_distance)
CHIRPVK_UINT(source_plane_distance)
CHIRPVK_UINT(sink_plane_distance)
CHIRPVK_UINT(source_imaginary)  // From a split element's real part to its imaginary one, in that one's binding.
CHIRPVK_UINT(sink_imaginary)
CHIRPVK_UINT(source_extent)  // Elements of a line that exist.
CHIRPVK_UINT(sink_extent)
CHIRPVK_FLOAT(sign)  // Of the imaginary parts: the inverse is the forward transform between two conjugations.
