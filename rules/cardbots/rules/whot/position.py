"""Checks a Whot view, and sets it up in the compiled rules."""

from collections import Counter
from collections.abc import Sequence

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import InputError, ViewError, counted, in_range, quote
from cardbots.rules.move import Move
from cardbots.rules.position import MOST_SCORE, Position, check_by_seat
from cardbots.rules.whot.cards import (
    WHOT_CALLS,
    WHOT_MOVES,
    take_whot_card,
    whot_cards,
    whot_code,
    whot_suits,
)
from cardbots.rules.whot.history import History
from cardbots.rules.whot.options import FEWEST_PLAYERS, MOST_PLAYERS
from cardbots.rules.whot.view import WhotView

_COPIES_OF_A_PICK_CARD = sum(number == 2 for _, number in whot.SUITED_CARDS)
_ONE_OF_EACH_PICK = 2 + 3
# Our rules ask no call of a last Whot, but the engine of a caller who lists moves may.
_ANY_CALL = whot.CALL


class WhotPosition(Position[WhotView]):
    game = "whot"
    state: whot.State
    _drawable: int
    _history_reader = History

    def _read(self) -> None:
        self._rules = self.view.rules
        self._compiled = self._rules._compiled
        self._unnamed = self._compiled.pack
        self.state = self._seat_the_table()
        self.hand = self._read_hand()
        self._read_top()
        self._read_pile()
        self._read_scores()
        self.legal = self.state.legal(nothing_to_draw=not self._drawable)
        self.moves = WHOT_MOVES

    def hand_index(self, code: int) -> int | None:
        return (
            None if code in (whot.DRAW, whot.PASS) else self.hand.index(min(code, whot.FIRST_WHOT))
        )

    def draw_count(self, code: int) -> int | None:
        if code != whot.DRAW:
            return None
        if self._rules.after_draw == "until-playable" and self._drawable and not self.state.debt:
            return None
        return min(max(self.state.debt, 1), self._drawable)

    def _allowed_by(self, move: Move) -> int:
        code = whot_code(move)
        if code == whot.LAST_WHOT:
            return WHOT_CALLS | 1 << code
        return 1 << code | (WHOT_CALLS >> code & 1) << whot.LAST_WHOT

    def restrict(self, allowed: Sequence[Move]) -> None:
        super().restrict(allowed)
        if self.legal >> whot.LAST_WHOT & 1:
            calls = (code for code in map(whot_code, allowed) if WHOT_CALLS >> code & 1)
            self.moves = WHOT_MOVES | {whot.LAST_WHOT: WHOT_MOVES[next(calls, _ANY_CALL)]}

    def obey(self, allowed: Sequence[Move]) -> None:
        """Where a table lets a suited card make a call, it calls the suit held most."""
        super().obey(allowed)
        held = Counter(whot.SUITED_CARDS[card][0] for card in self.hand if card < whot.FIRST_WHOT)
        calling = [move for move in allowed if move.card and move.call]
        calling.sort(key=lambda move: held[whot_suits.read(move.call, "call")])
        replies = {
            code: reply for move in calling for code, reply in self._as_playable(move).items()
        }
        self.moves = {**self.moves, **replies}

    def _as_playable(self, move: Move) -> dict[int, Move]:
        if move.bid is not None:
            return {}
        if move.card is None:
            return {whot_code(move): move}
        card, hand = whot_cards.read(move.card, "card"), self.state.hand(self.view.seat)
        call = None if move.call is None else whot_suits.read(move.call, "call")
        reply = Move(
            card=whot_cards.names[card], call=None if call is None else whot_suits.names[call]
        )
        if not take_whot_card(card, hand):
            return {}
        if card < whot.FIRST_WHOT:
            return {card: reply}
        if hand.bit_count() == 1:
            return {whot.LAST_WHOT: WHOT_MOVES[_ANY_CALL] if call is None else reply}
        calls = WHOT_CALLS if call is None else 1 << whot.CALL + call
        return {code: WHOT_MOVES[code] for code in members(calls)}

    def owe(self, debt: int) -> None:
        """Add a debt that the rules cannot explain."""
        self.state.set_top(self.state.top, self.state.suit, debt, False)
        self._drawable = max(self._drawable, debt)
        self.legal = self.state.legal()

    def _take(self, text: str, field: str, index: int | None = None) -> int:
        """Read a card, which the view may name only as often as the pack holds it."""
        card = whot_cards.read(text, field, index)
        if taken := take_whot_card(card, self._unnamed):
            self._unnamed ^= taken
            return card
        if card < whot.FIRST_WHOT:
            cause = f"{quote(text)} appears twice in this view"
        else:
            cause = f"more Whots than the pack holds ({self._rules.whots})"
        raise ViewError(field.replace("[]", f"[{index}]"), cause)

    def _seat_the_table(self) -> whot.State:
        view, sizes = self.view, self.view.hand_sizes
        players, pack = len(sizes), self._compiled.pack.bit_count()
        if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
            cause = f"needs an entry for each of {FEWEST_PLAYERS} to {MOST_PLAYERS} seats"
            raise ViewError("handSizes", f"{cause}, not {players}")
        check_by_seat("handSizes", sizes, players, 0, pack)
        in_range("seat", view.seat, 0, players - 1, ViewError)
        if len(view.hand) != sizes[view.seat]:
            held = counted(len(view.hand), "card")
            raise ViewError("hand", f"holds {held}, but handSizes gives {sizes[view.seat]}")
        if not view.hand:
            raise ViewError("hand", "is empty: the deal is finished, or this seat is out")
        seats = bit_set(seat for seat, size in enumerate(sizes) if size)
        if seats.bit_count() < FEWEST_PLAYERS:
            raise ViewError("handSizes", "no other seat holds a card, so the deal is finished")
        if seats.bit_count() < players and self._rules.match == "single":
            raise ViewError("handSizes", "a hand is empty, so this single deal is finished")
        try:
            self._rules._check_table(seats.bit_count())
        except InputError as error:
            raise error.within("rules") from None
        return whot.State(self._compiled, seats, view.seat)

    def _read_hand(self) -> list[int]:
        hand = [self._take(text, "hand[]", index) for index, text in enumerate(self.view.hand)]
        self.state.set_hand(self.view.seat, self._compiled.pack ^ self._unnamed)
        return hand

    def _read_top(self) -> None:
        view, rules = self.view, self._rules
        if view.top_card is None:
            self._check_opening()
            return
        before = self._unnamed
        top = self._take(view.top_card, "topCard")
        copy = (before ^ self._unnamed).bit_length() - 1

        call = whot.ANY_SUIT
        if view.called_suit is not None:
            if top != whot.FIRST_WHOT:
                raise ViewError("calledSuit", "a call lasts only while a Whot is on top")
            call = whot_suits.read(view.called_suit, "calledSuit")
        elif top == whot.FIRST_WHOT and (rules.opening != "turn-up-any" or view.discards):
            cause = "is required: a Whot is on top, so give its call"
            raise ViewError("calledSuit", cause, "missing")

        goes_on = view.doubling or view.just_drew is not None
        if rules._may_free_a_play(top):
            if view.going_again is None and not goes_on and not view.pending_pick:
                cause = f"is required: did this seat just play {quote(view.top_card)}?"
                raise ViewError("goingAgain", cause, "missing")
        elif view.going_again and rules.play_again == "any":
            raise ViewError("goingAgain", f"{quote(view.top_card)} gives nobody another turn")
        debt = self._read_debt(top)
        free_play = bool(view.going_again) and rules.play_again == "any" and not (goes_on or debt)
        self.state.set_top(copy, call, debt, free_play)
        if view.doubling:
            self._read_doubling(top)
        elif view.just_drew is not None:
            self._read_drawn_card(top)

    def _read_doubling(self, top: int) -> None:
        view, doubles = self.view, self._compiled.doubles(top)
        if view.just_drew is not None:
            raise ViewError("doubling", "cannot be true beside justDrew")
        if not self._rules.double_decking:
            raise ViewError("doubling", "under these rules a turn has only one card")
        if not doubles & self.state.hand(view.seat):
            raise ViewError("doubling", f"no card in the hand can double {quote(view.top_card)}")
        self.state.set_turn_so_far(1 << top, doubles)

    def _read_drawn_card(self, top: int) -> None:
        view, state = self.view, self.state
        card = whot_cards.read(view.just_drew, "justDrew")
        if self._rules.after_draw == "end":
            raise ViewError("justDrew", "under these rules a draw ends the turn")
        if state.debt:
            raise ViewError("justDrew", "cards that were owed cannot be played at once")
        if not (held := take_whot_card(card, state.hand(view.seat))):
            raise ViewError("justDrew", f"{quote(view.just_drew)} is not in the hand")
        if not held & whot.matching(top, state.suit):
            raise ViewError(
                "justDrew", f"{quote(view.just_drew)} does not fit, so the turn is over"
            )
        state.set_turn_so_far(0, held)

    def _check_opening(self) -> None:
        view, rules = self.view, self._rules
        if rules.opening != "lead":
            cause = "is required: under these rules a card is turned up"
            raise ViewError("topCard", cause, "missing")
        started = view.history or view.turn or view.discards or view.pending_pick
        goes_on = view.going_again or view.doubling or view.just_drew is not None
        if started or goes_on or view.called_suit is not None:
            raise ViewError("topCard", "is required once the opening card has been led", "missing")
        if any(size not in (0, rules.hand_size) for size in view.hand_sizes):
            cause = f"is required: before the opening lead every hand holds {rules.hand_size} cards"
            raise ViewError("topCard", cause, "missing")

    def _read_debt(self, top: int) -> int:
        view, rules = self.view, self._rules
        pick, defence = self._compiled.pick(top), self._compiled.defence(top)
        if view.doubling and not view.pending_pick:
            may_have_cancelled = defence == whot.CANCEL or rules.mixed_defence
            return 0 if view.pending_pick == 0 and may_have_cancelled else pick
        if view.pending_pick is None and pick and view.just_drew is None:
            cause = f"is required, even as 0: are the cards for {quote(view.top_card)} still owed?"
            raise ViewError("pendingPick", cause, "missing")
        if not view.pending_pick:
            return 0
        if not pick:
            cause = f"must be 0: under these rules {quote(view.top_card)} is not a pick card"
            raise ViewError("pendingPick", cause)
        # Where cards are drawn while a debt grows, a reshuffled pick card can be stacked again.
        may_recur = not rules.finish_on_action or self._compiled.general_market >> top & 1
        stack = rules.max_turns if may_recur else _COPIES_OF_A_PICK_CARD
        is_mixed = rules.mixed_defence and pick > 1
        most = pick * (stack if defence == whot.STACK or rules.double_decking else 1)
        if is_mixed:
            most = stack * _ONE_OF_EACH_PICK
        debt = in_range("pendingPick", view.pending_pick, 0, most, ViewError)
        if is_mixed and debt == 1:
            raise ViewError("pendingPick", "must be made of twos and threes, not 1")
        if debt % pick and not is_mixed:
            raise ViewError("pendingPick", f"must be a multiple of {pick}, not {debt}")
        return debt

    def _read_pile(self) -> None:
        """Account for the cards that are in no hand and not on top."""
        view, rules = self.view, self._rules
        pack = self._compiled.pack.bit_count()
        spare = pack - sum(view.hand_sizes) - (view.top_card is not None)
        if spare < 0:
            cause = f"more cards than the pack holds: the hands and top card make {pack - spare}"
            raise ViewError("handSizes", f"{cause} of {pack}")

        unseen = self._unnamed
        for index, text in enumerate(view.discards):
            self._take(text, "discards[]", index)
        most_in_market = spare - len(view.discards)
        if most_in_market < 0:
            cause = f"more cards than the pack holds: the hands leave only {spare} of {pack}"
            raise ViewError("discards", cause)

        pile_size = None if view.top_card is not None else 0
        if view.market_size is not None:
            if in_range("marketSize", view.market_size, 0, pack, ViewError) > most_in_market:
                cause = f"more cards than the pack holds: only {most_in_market} of {pack} are left"
                raise ViewError("marketSize", cause)
            if view.top_card is None and view.market_size != spare:
                raise ViewError("marketSize", f"must be {spare} before the opening lead")
            pile_size = spare - view.market_size

        self._drawable = spare
        if rules.empty_market != "reshuffle":
            self._drawable = most_in_market if view.market_size is None else view.market_size
            if not self._drawable and rules.empty_market != "play-on":
                cause = "the market is empty, so under these rules the deal is finished"
                raise ViewError("handSizes" if view.market_size is None else "marketSize", cause)

        if in_range("turn", view.turn or 0, 0, MOST_SCORE, ViewError) >= rules.max_turns:
            raise ViewError("turn", f"the deal is finished: maxTurns is {rules.max_turns}")
        history = self._history_reader(view, self.state)

        pile = unseen ^ self._unnamed
        if pile_size != len(view.discards):
            # A frontend that reshuffles eagerly keeps a card in the market whenever it can.
            room = spare - 1 if pile_size is None else pile_size
            pile = history.add_certain_discards(pile, unseen, pile_size, room)
        unseen_discards = -1 if pile_size is None else pile_size - pile.bit_count()
        self.state.set_sight(view.hand_sizes, pile, unseen_discards, view.turn or history.length)

    def _read_scores(self) -> None:
        view, rules = self.view, self._rules
        if not view.scores:
            return
        check_by_seat("scores", view.scores, len(view.hand_sizes), 0, MOST_SCORE)
        if rules.match == "elimination":
            for seat, (score, size) in enumerate(zip(view.scores, view.hand_sizes, strict=True)):
                if size and score >= rules.match_limit:
                    cause = f"seat {seat} holds cards, but is out at {rules.match_limit} or more"
                    raise ViewError(f"scores[{seat}]", cause)
        self.state.set_scores(view.scores)
