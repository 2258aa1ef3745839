"""How cards and suits are spelt, and sets of them as the compiled core holds them."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from cardbots.ext.base.faults import FaultError
from cardbots.ext.base.reader import Reader
from cardbots.ext.base.sets import pick, table_of
from cardbots.rules.errors import IllegalMoveError, UnreadableError, quote
from cardbots.rules.faults import CAUSES
from cardbots.rules.move import Move
from cardbots.rules.wording import error_of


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
    """Names for numbered things: one spelling to write, and the many that the core reads."""

    def __init__(self, kind: str, names: Mapping[int, str], code: Callable[[object], int]) -> None:
        self._kind, self._code = kind, code
        self.names = dict(names)
        self._table = table_of(names)

    def read(self, text: object, field: str, index: int | None = None) -> int:
        """The number for `text`, which came from `field` (at `index`, if that is a list)."""
        if (code := self._code(text)) >= 0:
            return code
        cause = CAUSES[f"{self._kind}-missing" if text is None else f"not-a-{self._kind}"]
        where = field if index is None else field.replace("[]", f"[{index}]")
        raise UnreadableError(where, cause.text.format(value=quote(text)))

    def write(self, bits: int) -> tuple[str, ...]:
        return tuple(pick(self._table, bits))


def code_of(reader: Reader, move: Move) -> int:
    try:
        return reader.code_of(move)
    except FaultError as error:
        raise error_of(error.fault, move, IllegalMoveError) from None
