WIDTHS: tuple[int, int]
ACTIVATION_STEPS: int
SUMS_PER_STEP: int
TRAITS_PER_MOVE: int
MOST_ACTIVE_INPUTS: int

def in_shorts(second: bytes) -> bytes: ...

class Network:
    def __init__(
        self, first: bytes, second: bytes, second_scale: bytes, second_bias: bytes, rows: bytes
    ) -> None: ...
