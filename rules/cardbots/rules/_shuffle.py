"""Where a game's deals come from."""

import hashlib
import secrets

from cardbots.ext.base.sets import sorted_by
from cardbots.rules.errors import InputError
from cardbots.rules.plain import from_numpy

_LONGEST_SEED = 256
_WORD_BYTES = 8


class Shuffler:
    """Shuffles that depend on a secret seed and a label alone.

    Deal 7 of a seed is the same however deals 1 to 6 were played, which duplicate matches need.
    The stream is SHAKE-256, so the cards of one deal say nothing about the seed or the next deal,
    and the same seed gives the same cards on any machine and any Python.
    """

    def __init__(self, seed: int | str | None, purpose: str = "") -> None:
        """One seed gives unrelated shuffles for each `purpose`."""
        if type(seed) is not int:
            seed = from_numpy(seed)
        if seed is None:
            seed = secrets.token_hex(32)
        elif type(seed) is int and seed.bit_length() <= _LONGEST_SEED:
            seed = str(seed)
        if not isinstance(seed, str) or len(seed) > _LONGEST_SEED:
            raise InputError("seed", f"must be a number, or text of up to {_LONGEST_SEED} letters")
        self.seed = seed
        self._purpose = purpose

    def shuffle(self, cards: int, label: str) -> list[int]:
        """The members of a bit set."""
        return sorted_by(cards, self._stream(label, _WORD_BYTES * cards.bit_count()))

    def word(self, label: str) -> int:
        return int.from_bytes(self._stream(label, _WORD_BYTES))

    def _stream(self, label: str, length: int) -> bytes:
        return hashlib.shake_256(ascii((self.seed, self._purpose + label)).encode()).digest(length)
