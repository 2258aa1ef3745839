"""Where a game's deals come from."""

import hashlib
import secrets
import struct
from collections.abc import Sequence

from cardbots.rules.errors import InputError

_LONGEST_SEED = 256


class Shuffler:
    """Shuffles that depend on a secret seed and a label alone.

    Deal 7 of a seed is the same however deals 1 to 6 were played, which duplicate matches need.
    The stream is SHAKE-256, so the cards of one deal say nothing about the seed or the next deal,
    and the same seed gives the same cards on any machine and any Python.
    """

    def __init__(self, seed: int | str | None) -> None:
        if seed is None:
            seed = secrets.token_hex(32)
        elif type(seed) is int and seed.bit_length() <= _LONGEST_SEED:
            seed = str(seed)
        if not isinstance(seed, str) or len(seed) > _LONGEST_SEED:
            raise InputError("seed", f"must be a number, or text of up to {_LONGEST_SEED} letters")
        self.seed = seed

    def shuffle(self, cards: Sequence[int], label: str) -> list[int]:
        stream = hashlib.shake_256(ascii((self.seed, label)).encode()).digest(8 * len(cards))
        keys = struct.unpack(f"<{len(cards)}Q", stream)
        return [card for _, card in sorted(zip(keys, cards, strict=True))]
