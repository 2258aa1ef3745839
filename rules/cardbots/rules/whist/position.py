"""A Whist view that the core has checked."""

from cardbots.ext.whist import reader
from cardbots.ext.whist.bindings import State
from cardbots.rules.position import Position
from cardbots.rules.whist.cards import WHIST_BIDS, WHIST_PLAYS, WHIST_READER
from cardbots.rules.whist.view import WhistView


class WhistPosition(Position[WhistView]):
    game = "whist"
    state: State
    _reader = WHIST_READER

    def _read(self) -> None:
        self.state = reader.checked(self.view, self.view.rules._compiled, self._is_for_sample)
        self.moves = WHIST_BIDS if self.state.is_bidding else WHIST_PLAYS
