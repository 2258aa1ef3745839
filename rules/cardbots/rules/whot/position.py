"""A Whot view that the core has checked."""

from dataclasses import replace

from cardbots.ext.whot import reader
from cardbots.ext.whot.bindings import State
from cardbots.rules.errors import InputError
from cardbots.rules.move import as_move
from cardbots.rules.position import Position
from cardbots.rules.whot.cards import WHOT_MOVES, WHOT_READER
from cardbots.rules.whot.view import Penalty, Turn, WhotView


class WhotPosition(Position[WhotView]):
    game = "whot"
    state: State
    moves = WHOT_MOVES
    _reader = WHOT_READER
    _trust = 0

    def _read(self) -> None:
        view = self.view
        try:
            self.state = reader.checked(view, view.rules._compiled, self._trust)
        except AttributeError:  # A move may be given as text.
            view = replace(view, history=[_with_move(*each) for each in enumerate(view.history)])
            self.state = reader.checked(view, view.rules._compiled, self._trust)


class TrustingPosition(WhotPosition):
    """For a lenient request: it believes a history or a debt that the rules cannot explain."""

    def __init__(self, view: WhotView, *, history: bool, debt: bool) -> None:
        self._trust = history * reader.TRUST_HISTORY | debt * reader.TRUST_DEBT
        super().__init__(view)


def _with_move(index: int, turn: Turn | Penalty) -> Turn | Penalty:
    try:
        return turn if isinstance(turn, Penalty) else turn._replace(move=as_move(turn.move))
    except InputError as error:
        raise error.within(f"history[{index}]") from None
