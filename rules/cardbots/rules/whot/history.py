"""Checks a Whot view's history, and works out what it proves about the discards."""

import functools

from cardbots.ext.whot import bindings as whot
from cardbots.rules.errors import InputError, ViewError, counted, in_range, quote
from cardbots.rules.move import Move, as_move
from cardbots.rules.whot.cards import WHOT_MOVES, take_whot_card, whot_code
from cardbots.rules.whot.view import Turn, WhotView

# Moves in the engine's own spelling need no parsing, which would double the time to read a view.
_CODES = {move: code for code, move in WHOT_MOVES.items()}


class History:
    """Only the end of a history is held against the position.

    Reshuffles need not be marked, so older entries may well name a card twice, or one in a hand.
    """

    def __init__(self, view: WhotView, state: whot.State) -> None:
        self._view = view
        self._rules = state.rules
        self._codes: list[int] = []
        if not view.history:
            return
        if len(view.history) >= view.rules.max_turns:
            raise ViewError("history", f"the deal is finished: maxTurns is {view.rules.max_turns}")
        if view.turn is not None and view.turn < len(view.history):
            cause = f"is {view.turn}, but history lists {counted(len(view.history), 'decision')}"
            raise ViewError("turn", cause)
        self._read()
        self._check_ending(state)
        recent = slice(-whot.HISTORY_USED, None)
        state.recall(view.history[recent], self._codes[recent])

    def _read(self) -> None:
        seated = {seat for seat, size in enumerate(self._view.hand_sizes) if size}
        for index, turn in enumerate(self._view.history):
            code = _CODES.get(turn.move) if type(turn.move) is Move else None
            is_plain = turn.drawn is None or turn.drawn == 1
            if code is None or code == whot.LAST_WHOT or turn.seat not in seated or not is_plain:
                try:
                    code = self._read_turn(turn)
                except InputError as error:
                    raise error.within(f"history[{index}]") from None
            self._codes.append(code)

    def _read_turn(self, turn: Turn) -> int:
        sizes = self._view.hand_sizes
        if not sizes[in_range("seat", turn.seat, 0, len(sizes) - 1, ViewError)]:
            raise ViewError("seat", f"seat {turn.seat} holds no cards, so the deal is finished")
        code = whot_code(as_move(turn.move), ViewError)
        if code == whot.LAST_WHOT:
            raise ViewError("call", "is required: a Whot comes with its call")
        if turn.drawn is not None:
            in_range("count", turn.drawn, 0, self._rules.pack.bit_count(), ViewError)
        return code

    def _check_ending(self, state: whot.State) -> None:
        view, codes = self._view, self._codes
        on_top = state.top if state.top < whot.FIRST_WHOT else whot.CALL + state.suit
        last_card = next((code for code in reversed(codes) if code != whot.DRAW), on_top)
        if last_card != on_top:
            played, shown = quote(WHOT_MOVES[last_card]), quote(WHOT_MOVES[on_top])
            cause = f"the last card played is {played}, but topCard and calledSuit give {shown}"
            raise ViewError("history", cause)
        follower = state.seat_after(view.history[-1].seat, codes[-1])
        if follower != view.seat:
            raise ViewError("seat", f"by history it is seat {follower}'s turn, not {view.seat}'s")
        if codes[-1] == whot.DRAW:
            if state.debt or state.free_play:
                field = "pendingPick" if state.debt else "goingAgain"
                raise ViewError(field, "history ends with a draw, which would have cleared it")
        elif self._rules.frees_next_play(state.top) and not state.free_play:
            raise ViewError("goingAgain", "must be true: history ends with this seat's own card")
        elif self._rules.debt_after(0, state.top):
            self._check_debt(state.debt, state.top)

    def _check_debt(self, debt: int, top: int) -> None:
        """Hold the debt against the run of pick cards that ends the history."""
        debt_after, run = self._rules.debt_after, 0
        for code in reversed(self._codes):
            if debt_after(0, code) != debt_after(0, top):
                break
            run += 1
        owed = functools.reduce(debt_after, self._codes[-run:], 0)
        if run == len(self._codes) and self._view.turn != run:  # It may have begun earlier.
            owed = debt if self._view.rules.defence == "cancel" else max(debt, owed)
        if debt != owed:
            raise ViewError("pendingPick", f"is {debt}, but history shows {owed} cards owed")

    def add_certain_discards(self, pile: int, unseen: int, pile_size: int | None, room: int) -> int:
        """Add the played cards that no reshuffle can have moved, up to `room` cards in all."""
        played = [code for code in self._codes if code != whot.DRAW]
        if pile_size is None:
            pile_size = len(played) if self._never_reshuffled(played) else self._since_last_draw()
        found = 0
        for code in reversed(played[-1 - pile_size : -1]):
            card = take_whot_card(min(code, whot.FIRST_WHOT), unseen & ~found)
            if (pile | found | card).bit_count() <= room:
                found |= card
        return pile | found

    def _never_reshuffled(self, played: list[int]) -> bool:
        view, rules = self._view, self._view.rules
        if rules.empty_market == "count":
            return True
        if view.turn is None:
            return False
        most_played = len(played) + view.turn - len(view.history) + (rules.opening == "turn-up")
        return sum(view.hand_sizes) + most_played < self._rules.pack.bit_count()

    def _since_last_draw(self) -> int:
        """How many cards have been covered since anyone could last have drawn."""
        rules = self._rules
        may_draw = rules.general_market if self._view.rules.finish_on_action else rules.actions
        covered = 0
        for code in reversed(self._codes):
            if code == whot.DRAW or may_draw >> code & 1:
                break
            covered += 1
        return covered
