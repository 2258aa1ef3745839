"""How cards and suits are spelt, and sets of them as the compiled core holds them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cardbots.ext.base.sets import pick, table_of
from cardbots.rules.errors import UnreadableError, quote

# Separators go, except between digits: "circle-1-4" is not "circle-14". U+FE0F makes a suit emoji.
_SEPARATORS = re.compile(r"(?<!\d)[\s_-]+|[\s_-]+(?!\d)|\ufe0f")
_LONGEST_SPELLING = 32


def members(bits: int) -> Iterator[int]:
    """The members of a bit set, in rising order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bit_set(codes: Iterable[int]) -> int:
    bits = 0
    for code in codes:
        bits |= 1 << code
    return bits


class Vocabulary:
    """Names for numbered things: one spelling to write, and many to read."""

    def __init__(
        self, kind: str, names: Mapping[int, str], spellings: Mapping[int, Iterable[str]]
    ) -> None:
        self._kind = kind
        self.names = dict(names)
        self._table = table_of(names)
        self._codes = {text: code for code, texts in spellings.items() for text in texts}
        self._codes |= {names[code]: code for code in spellings}

    def read(self, text: object, field: str, index: int | None = None) -> int:
        """The number for `text`, which came from `field` (at `index`, if that is a list)."""
        if isinstance(text, str):
            code = self._codes.get(text)
            if code is None and len(bare := text.strip()) <= _LONGEST_SPELLING:
                code = self._codes.get(_SEPARATORS.sub("", bare.casefold()))
            if code is not None:
                return code
        where = field if index is None else field.replace("[]", f"[{index}]")
        if text is None:
            raise UnreadableError(where, f"is required: {self._kind}")
        raise UnreadableError(where, f"{quote(text)} is not {self._kind}")

    def write(self, bits: int) -> tuple[str, ...]:
        return tuple(pick(self._table, bits))


def either_order(suits: Sequence[str], ranks: Sequence[str]) -> list[str]:
    return [text for suit in suits for rank in ranks for text in (suit + rank, rank + suit)]
