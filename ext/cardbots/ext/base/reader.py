"""What each game's `reader` module offers, for type checkers. reader.pxi has the code."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from cardbots.ext.base.faults import Fault

Chosen: TypeAlias = tuple[int, Mapping[int, Mapping[str, Any]], Sequence[Fault]]
"""The set of codes to choose among, the fields of each reply that is not its code's usual move, and
the warnings."""


Rebuilt: TypeAlias = tuple[dict[str, Any], dict[str, Any]]
"""The fields of a view, and the options that may have changed, as they are compiled."""


class Reader(Protocol):
    """A fault raises `FaultError`. A state is the game's own, and a move is a `Move`."""

    def card_code(self, text: object) -> int:
        """Negative for what is no card. Likewise the next."""

    def suit_code(self, text: object) -> int: ...
    def card_name(self, card: int) -> str: ...
    def suit_name(self, suit: int) -> str: ...
    def legal(self, state: Any) -> int: ...  # noqa: ANN401
    def code_of(self, move: object) -> int: ...
    def codes_of(self, state: Any, move: object) -> int:  # noqa: ANN401
        """The set that an entry of `allowedMoves` stands for."""

    def restricted(self, state: Any, moves: Iterable[object]) -> Chosen: ...  # noqa: ANN401
    def check_listed(self, game: str, hand: Iterable[str], moves: Iterable[object]) -> None: ...
    def obeyed(self, state: Any, hand: Iterable[int], moves: Iterable[object]) -> Chosen: ...  # noqa: ANN401
    def place_in_hand(self, state: Any, hand: Iterable[int], code: int) -> int | None: ...  # noqa: ANN401
    def cards_drawn(self, state: Any, code: int) -> int | None: ...  # noqa: ANN401
