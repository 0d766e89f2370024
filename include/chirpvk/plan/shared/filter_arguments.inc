// Push constants of the image filter, after the batch's, whose `columns` is the number of the first piece.
CHIRPVK_UINT(width)
CHIRPVK_UINT(height)
CHIRPVK_UINT(source_pitch)
CHIRPVK_UINT(sink_pitch)
CHIRPVK_INT(anchor_x)
CHIRPVK_INT(anchor_y)
CHIRPVK_UINT(kernel_width)
CHIRPVK_UINT(kernel_height)

// Frames go through scratch in pieces, each of which lies there as one plane for each channel.
CHIRPVK_UINT(piece_width)
CHIRPVK_UINT(piece_height)
CHIRPVK_UINT(plane_width)
CHIRPVK_UINT(plane_height)
CHIRPVK_FLOAT(border_red)
CHIRPVK_FLOAT(border_green)
CHIRPVK_FLOAT(border_blue)
CHIRPVK_FLOAT(border_alpha)
CHIRPVK_FLOAT(border_gain)  // What an earlier pass would have made of the border.
CHIRPVK_FLOAT(bias)
CHIRPVK_FLOAT(amount)
CHIRPVK_FLOAT(threshold)
