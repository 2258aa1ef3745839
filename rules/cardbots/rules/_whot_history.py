"""Checks a Whot view's history, and works out what it proves about the discards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardbots.ext import whot
from cardbots.rules._cards import take_whot_card
from cardbots.rules._errors import InputError, ViewError, counted, in_range, quote
from cardbots.rules._move import WHOT_MOVES, as_move, whot_code

if TYPE_CHECKING:
    from cardbots.rules._whot_view import Turn, WhotView

# Games hand out these very objects, and so their histories are read without parsing.
_CODES = {id(move): code for code, move in WHOT_MOVES.items()}


class History:
    """Only the end of a history is held against the position.

    Reshuffles need not be marked, so older entries may well name a card twice, or one in a hand.
    """

    def __init__(self, view: WhotView, core: whot.WhotDeal) -> None:
        self._view = view
        self._codes: list[int] = []
        if not view.history:
            return
        if len(view.history) >= view.rules.max_turns:
            raise ViewError("history", f"the deal is finished: maxTurns is {view.rules.max_turns}")
        if view.turn is not None and view.turn < len(view.history):
            cause = f"is {view.turn}, but history lists {counted(len(view.history), 'decision')}"
            raise ViewError("turn", cause)
        self._read()
        self._check_ending(core)
        recent = slice(-whot.HISTORY_USED, None)
        core.recall(view.history[recent], self._codes[recent])

    def _read(self) -> None:
        seated = {seat for seat, size in enumerate(self._view.hand_sizes) if size}
        for index, turn in enumerate(self._view.history):
            code = _CODES.get(id(turn.move))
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
            in_range("count", turn.drawn, 0, self._view.rules._pack.bit_count(), ViewError)
        return code

    def _check_ending(self, core: whot.WhotDeal) -> None:
        view, codes = self._view, self._codes
        on_top = core.top if core.top < whot.FIRST_WHOT else whot.CALL + core.suit
        last_card = next((code for code in reversed(codes) if code != whot.DRAW), on_top)
        if last_card != on_top:
            played, shown = quote(WHOT_MOVES[last_card]), quote(WHOT_MOVES[on_top])
            cause = f"the last card played is {played}, but topCard and calledSuit give {shown}"
            raise ViewError("history", cause)
        follower = core.seat_after(view.history[-1].seat, codes[-1])
        if follower != view.seat:
            raise ViewError("seat", f"by history it is seat {follower}'s turn, not {view.seat}'s")
        if codes[-1] == whot.DRAW:
            if core.debt or core.free_play:
                field = "pendingPick" if core.debt else "goingAgain"
                raise ViewError(field, "history ends with a draw, which would have cleared it")
        elif view.rules._frees_next_play(core.top) and not core.free_play:
            raise ViewError("goingAgain", "must be true: history ends with this seat's own card")
        elif pick := view.rules._pick_of(core.top):
            self._check_debt(core.debt, pick)

    def _check_debt(self, debt: int, pick: int) -> None:
        """Hold the debt against the run of pick cards that ends the history."""
        rules, run = self._view.rules, 0
        for code in reversed(self._codes):
            if rules._pick_of(code) != pick:
                break
            run += 1
        is_whole_run = run < len(self._codes) or self._view.turn == run
        if rules.defence == "cancel":
            owed = pick * (run % 2) if is_whole_run else debt
        else:
            owed = pick * run if is_whole_run else max(debt, pick * run)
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
        return sum(view.hand_sizes) + most_played < rules._pack.bit_count()

    def _since_last_draw(self) -> int:
        """How many cards have been covered since anyone could last have drawn."""
        rules = self._view.rules
        effects = rules._effects
        may_draw = effects["general_market"] if rules.finish_on_action else sum(effects.values())
        covered = 0
        for code in reversed(self._codes):
            if code == whot.DRAW or may_draw >> code & 1:
                break
            covered += 1
        return covered
