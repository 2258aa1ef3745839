"""Holds a network's arrays for the compiled code. The caller has checked their shapes."""

WIDTHS = (FIRST_WIDTH, SECOND_WIDTH)
ACTIVATION_STEPS = MOST_ACTIVE
SUMS_PER_STEP = 1 << FIRST_SHIFT
TRAITS_PER_MOVE = MOVE_TRAITS


cdef class Network:
    def __init__(
        self,
        const int16_t[:, ::1] first,
        const int8_t[:, :, ::1] second,
        const float[::1] second_scale,
        const float[::1] second_bias,
        const float[:, ::1] rows,
    ):
        self.arrays = (first, second, second_scale, second_bias, rows)
        self.layers.first = &first[0, 0]
        self.layers.second = &second[0, 0, 0]
        self.layers.second_scale = &second_scale[0]
        self.layers.second_bias = &second_bias[0]
        self.layers.rows = &rows[0, 0]
