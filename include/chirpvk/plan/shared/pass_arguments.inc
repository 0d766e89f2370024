// Push constants of an FFT pass, after the batch's.
// A split kernel finds a point in its item by the transform's column and row and the point's place in the transform.
CHIRPVK_UINT(source_column_stride)
CHIRPVK_UINT(source_row_stride)
CHIRPVK_UINT(source_point_stride)
CHIRPVK_UINT(sink_column_stride)
CHIRPVK_UINT(sink_row_stride)
CHIRPVK_UINT(sink_point_stride)
// A transform's shift says which of the shift_count outputs of the earlier passes it continues.
CHIRPVK_UINT(shift_column_stride)
CHIRPVK_UINT(shift_row_stride)
CHIRPVK_UINT(shift_count)
CHIRPVK_FLOAT(shift_angle)  // pi / 2, divided by the length of the transform that this pass completes.
CHIRPVK_UINT(twiddles)      // Where the pass's twiddles start in the tables. The chirp starts at 0.
CHIRPVK_UINT(spectrum)
CHIRPVK_UINT(item_length)  // Points in the user's transform.
CHIRPVK_UINT(input_length)
CHIRPVK_UINT(output_length)
CHIRPVK_FLOAT(sign)  // Of the imaginary parts: the inverse is the forward transform between two conjugations.
CHIRPVK_FLOAT(scale)
