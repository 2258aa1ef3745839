WIDTHS: tuple[int, int]
ACTIVATION_STEPS: int
SUMS_PER_STEP: int
TRAITS_PER_MOVE: int

class Network:
    def __init__(
        self, first: object, second: object, second_scale: object, second_bias: object, rows: object
    ) -> None: ...
