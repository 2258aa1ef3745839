"""Checks a Whot view's history, and works out what it proves about the position."""

import itertools
from collections.abc import Iterator

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import InputError, ViewError, counted, in_range, quote
from cardbots.rules.move import Move, as_move
from cardbots.rules.whot.cards import WHOT_MOVES, take_whot_card, whot_code
from cardbots.rules.whot.view import Penalty, Turn, WhotView

# Moves in the engine's own spelling need no parsing, which would double the time to read a view.
_CODES = {move: code for code, move in WHOT_MOVES.items()}

_Entry = tuple[int, int, int | None]
"""A seat, its move's code or `PENALTY`, and the cards that it gained if that is known."""


class History:
    """Only the end of a history is held against the position.

    Reshuffles need not be marked, so older entries may well name a card twice, or one in a hand.
    """

    def __init__(self, view: WhotView, state: whot.State) -> None:
        self._view = view
        self._state = state
        self._rules = state.rules
        self._entries = list(self._read())
        self._decisions = [entry for entry in self._entries if entry[1] != whot.PENALTY]
        self._played = [code for _, code, _ in self._decisions if code < whot.DRAW]
        self.length = len(self._decisions)
        if self.length >= view.rules.max_turns:
            raise ViewError("history", f"the deal is finished: maxTurns is {view.rules.max_turns}")
        if view.turn is not None and view.turn < self.length:
            cause = f"is {view.turn}, but history lists {counted(self.length, 'decision')}"
            raise ViewError("turn", cause)
        if self._decisions:
            self._check_top()
            self._check_ending()
        state.recall(self._entries[-whot.HISTORY_USED :])
        self._recall_since_last_card()

    def _read(self) -> Iterator[_Entry]:
        seated = {seat for seat, size in enumerate(self._view.hand_sizes) if size}
        for index, turn in enumerate(self._view.history):
            if type(turn) is Turn and type(turn.move) is Move and turn.drawn in (None, 1):
                code = _CODES.get(turn.move)
                is_seated = type(turn.seat) is int and turn.seat in seated
                if code is not None and code != whot.LAST_WHOT and is_seated:
                    yield turn.seat, code, turn.drawn
                    continue
            try:
                yield self._read_entry(turn)
            except InputError as error:
                raise error.within(f"history[{index}]") from None

    def _read_entry(self, turn: Turn | Penalty) -> _Entry:
        sizes, pack = self._view.hand_sizes, self._rules.pack.bit_count()
        if not sizes[in_range("seat", turn.seat, 0, len(sizes) - 1, ViewError)]:
            raise ViewError("seat", f"seat {turn.seat} holds no cards, so the deal is finished")
        if isinstance(turn, Penalty):
            return turn.seat, whot.PENALTY, in_range("penalty", turn.cards, 0, pack, ViewError)
        code = whot_code(as_move(turn.move), ViewError)
        if code == whot.LAST_WHOT:
            raise ViewError("call", "is required: a Whot comes with its call", "missing")
        if turn.drawn is not None:
            in_range("count", turn.drawn, 0, pack, ViewError)
        return turn.seat, code, turn.drawn

    def _check_top(self) -> None:
        state = self._state
        if self._played and state.suit == whot.ANY_SUIT:
            cause = "is required: history shows that the Whot on top was played, not turned up"
            raise ViewError("calledSuit", cause, "missing")
        on_top = state.top if state.top < whot.FIRST_WHOT else whot.CALL + state.suit
        if self._played and self._played[-1] != on_top:
            played, shown = quote(WHOT_MOVES[self._played[-1]]), quote(WHOT_MOVES[on_top])
            cause = f"the last card played is {played}, but topCard and calledSuit give {shown}"
            raise ViewError("history", cause)

    def _check_ending(self) -> None:
        view, state, rules = self._view, self._state, self._view.rules
        seat, code, _ = self._decisions[-1]
        if state.follow_ups:
            if seat != view.seat or not (code < whot.DRAW if state.run else code == whot.DRAW):
                field, deed = ("doubling", "card") if state.run else ("justDrew", "draw")
                raise ViewError(field, f"history does not end with this seat's own {deed}")
            return
        if code == whot.PASS and not rules.double_decking and rules.after_draw == "end":
            raise ViewError("history", "ends with a pass, but under these rules no turn goes on")
        if view.seat not in (followers := self._followers()):
            cause = f"by history it is seat {followers[0]}'s turn, not {view.seat}'s"
            raise ViewError("seat", cause)
        if code == whot.DRAW:
            if (state.debt or state.going_again) and not self._market_goes_round:
                field = "pendingPick" if state.debt else "goingAgain"
                raise ViewError(field, "history ends with a draw, which would have cleared it")
        elif code != whot.PASS:
            frees = rules.play_again == "any" and self._rules.go_again >> code & 1
            if frees and not state.going_again:
                raise ViewError(
                    "goingAgain", "must be true: history ends with this seat's own card"
                )
            if self._rules.pick(code) and not rules.double_decking:
                self._check_debt()

    @property
    def _market_goes_round(self) -> bool:
        """Whether the top card is a 14 that the seats pay or answer one by one."""
        return self._rules.pick(self._state.top) == 1

    def _followers(self) -> list[int]:
        """The seats that may be next, the likeliest first. A history may start in mid-turn."""
        state, (seat, code, _) = self._state, self._decisions[-1]
        next_seat = state.seat_after(seat, 0)
        if code == whot.DRAW:
            return [next_seat, state.seat_after(next_seat, 0)][: 1 + self._market_goes_round]
        if code == whot.PASS and self._view.rules.after_draw != "end":
            return [next_seat, *self._after_a_run(seat)]
        return self._after_a_run(seat)

    def _after_a_run(self, seat: int) -> list[int]:
        state = self._state
        others = list(members(self._rules.adding_up(state.top)))
        runs = (
            bit_set(c) for n in range(len(others) + 1) for c in itertools.combinations(others, n)
        )
        return [state.seat_after(seat, run | 1 << state.top) for run in runs]

    def _check_debt(self) -> None:
        """Hold the debt against the run of pick cards that ends the history."""
        rules, debt = self._rules, self._state.debt
        codes = (code for _, code, _ in reversed(self._decisions))
        run = list(itertools.takewhile(rules.pick, codes))[::-1]
        if self._market_goes_round or any(rules.pick(code) == 1 for code in run):
            return  # Draws may come between a 14 and its answer.
        owed = 0
        for top, code in itertools.pairwise([run[0], *run]):
            owed = rules.debt_after(owed, top, code)
        if len(run) == self.length and self._view.turn != len(run):  # It may have begun earlier.
            only_grows = all(rules.defence(code) == whot.STACK for code in run)
            owed = max(debt, owed) if only_grows and not self._view.rules.mixed_defence else debt
        if debt != owed:
            raise ViewError("pendingPick", f"is {debt}, but history shows {owed} cards owed")

    def _recall_since_last_card(self) -> None:
        """Fill in what only a history shows. Without one, the least that can have happened."""
        view, state, latest = self._view, self._state, self._decisions[::-1]
        if state.run:
            own = (code if seat == view.seat else whot.PASS for seat, code, _ in latest)
            alike = self._rules.adding_up(state.top)
            run = bit_set(itertools.takewhile(lambda code: alike >> code & 1, own))
            state.set_turn_so_far(state.run | run, state.follow_ups)
        seated = [seat for seat, size in enumerate(view.hand_sizes) if size]
        previous = seated[seated.index(view.seat) - 1]
        sender = next((seat for seat, code, _ in latest if code < whot.DRAW), previous)
        passes = itertools.takewhile(lambda turn: turn[1:] == (whot.DRAW, 0), latest)
        passed = bit_set(seat for seat, _, _ in passes)
        if view.rules.empty_market == "play-on" and passed == bit_set(seated):
            raise ViewError("history", "every seat has passed in a row, so the deal is finished")
        state.set_since_last_card(sender, passed)

    def add_certain_discards(self, pile: int, unseen: int, pile_size: int | None, room: int) -> int:
        """Add the played cards that no reshuffle can have moved, up to `room` cards in all."""
        played = self._played
        if pile_size is None:
            pile_size = len(played) if self._never_reshuffled() else self._since_last_draw()
        found = 0
        for code in reversed(played[-1 - pile_size : -1]):
            card = take_whot_card(min(code, whot.FIRST_WHOT), unseen & ~found)
            if (pile | found | card).bit_count() <= room:
                found |= card
        return pile | found

    def _never_reshuffled(self) -> bool:
        view, rules = self._view, self._view.rules
        if rules.empty_market != "reshuffle":
            return True
        if view.turn is None:
            return False
        most_played = len(self._played) + view.turn - self.length + (rules.opening != "lead")
        return sum(view.hand_sizes) + most_played < self._rules.pack.bit_count()

    def _since_last_draw(self) -> int:
        """How many cards have been covered since anyone could last have drawn."""
        rules = self._rules
        may_draw = rules.general_market if self._view.rules.finish_on_action else rules.actions
        covered = 0
        for _, code, _ in reversed(self._entries):
            if code >= whot.DRAW or may_draw >> code & 1:
                break
            covered += 1
        return covered
