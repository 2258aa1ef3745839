"""How long a person might take over a move. These times are a guess: nobody was timed."""

_FORCED_MS = 400
_PLAIN_MS = 700
_CLOSEST_MS = 2200
_CLEAR_LEAD = 0.08  # In stakes or wins.
_USUAL_CLOSENESS = 0.3  # For an agent that does not weigh its moves.
_UNEVENNESS = 0.15
_GOLDEN_RATIO = 0.6180339887  # Its multiples spread neighbouring seeds evenly.


def suggested_pause_ms(moves: int, lead: float | None, seed: int) -> int:
    """`lead` is how far the best of the `moves` was ahead of the next."""
    closeness = _USUAL_CLOSENESS if lead is None else max(0.0, 1 - lead / _CLEAR_LEAD)
    usual = _FORCED_MS if moves == 1 else _PLAIN_MS + (_CLOSEST_MS - _PLAIN_MS) * closeness**2
    wobble = seed * _GOLDEN_RATIO % 1
    return round(usual * (1 + _UNEVENNESS * (2 * wobble - 1)))
