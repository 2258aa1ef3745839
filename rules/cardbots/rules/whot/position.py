"""Checks a Whot view, and sets it up in the compiled rules."""

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import bit_set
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


class WhotPosition(Position[WhotView]):
    game = "whot"
    state: whot.State

    def _read(self) -> None:
        self._rules = self.view.rules
        self._compiled = self._rules._compiled
        self._unnamed = self._compiled.pack
        self.state = self._seat_the_table()
        self._hand = self._read_hand()
        self._read_top()
        self._read_pile()
        self._read_scores()
        self.legal = self.state.legal(nothing_to_draw=not self._drawable)
        self.moves = WHOT_MOVES

    def hand_index(self, code: int) -> int | None:
        return None if code == whot.DRAW else self._hand.index(min(code, whot.FIRST_WHOT))

    def draw_count(self, code: int) -> int | None:
        return min(max(self.state.debt, 1), self._drawable) if code == whot.DRAW else None

    def _allowed_by(self, move: Move) -> int:
        code = whot_code(move)
        if code == whot.LAST_WHOT:
            self.moves = WHOT_MOVES
            return WHOT_CALLS | 1 << code
        if WHOT_CALLS >> code & 1:
            # A last Whot needs no call, but the answer must be a move from the caller's list.
            self.moves = WHOT_MOVES | {whot.LAST_WHOT: WHOT_MOVES[code]}
            return 1 << code | 1 << whot.LAST_WHOT
        return 1 << code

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

        call = 0
        if top == whot.FIRST_WHOT:
            if view.called_suit is None:
                raise ViewError("calledSuit", "is required: a Whot is on top, so give its call")
            call = whot_suits.read(view.called_suit, "calledSuit")
        elif view.called_suit is not None:
            raise ViewError("calledSuit", "a call lasts only while a Whot is on top")

        if self._compiled.frees_next_play(top):
            if view.going_again is None:
                cause = f"is required: did this seat just play {quote(view.top_card)}?"
                raise ViewError("goingAgain", cause)
        elif view.going_again and rules.play_again == "any":
            raise ViewError("goingAgain", f"{quote(view.top_card)} gives nobody another turn")
        free_play = bool(view.going_again) and rules.play_again == "any"
        self.state.set_top(copy, call, self._read_debt(top), free_play)

    def _check_opening(self) -> None:
        view, rules = self.view, self._rules
        if rules.opening == "turn-up":
            raise ViewError("topCard", "is required: under these rules a card is turned up")
        started = view.history or view.turn or view.discards or view.pending_pick
        if started or view.going_again or view.called_suit is not None:
            raise ViewError("topCard", "is required once the opening card has been led")
        if any(size not in (0, rules.hand_size) for size in view.hand_sizes):
            cause = f"is required: before the opening lead every hand holds {rules.hand_size} cards"
            raise ViewError("topCard", cause)

    def _read_debt(self, top: int) -> int:
        view, rules = self.view, self._rules
        pick = self._compiled.debt_after(0, top)
        if view.pending_pick is None and pick:
            cause = f"is required, even as 0: are the cards for {quote(view.top_card)} still owed?"
            raise ViewError("pendingPick", cause)
        if not view.pending_pick:
            return 0
        if not pick:
            cause = f"must be 0: under these rules {quote(view.top_card)} is not a pick card"
            raise ViewError("pendingPick", cause)
        # A player who may not finish can draw a reshuffled pick card and stack it again.
        stack = _COPIES_OF_A_PICK_CARD if rules.finish_on_action else rules.max_turns
        most = pick * (stack if rules.defence == "stack" else 1)
        debt = in_range("pendingPick", view.pending_pick, 0, most, ViewError)
        if debt % pick:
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
        if rules.empty_market == "count":
            self._drawable = most_in_market if view.market_size is None else view.market_size
            if not self._drawable:
                cause = "the market is empty, so under these rules the deal is finished"
                raise ViewError("handSizes" if view.market_size is None else "marketSize", cause)

        if in_range("turn", view.turn or 0, 0, MOST_SCORE, ViewError) >= rules.max_turns:
            raise ViewError("turn", f"the deal is finished: maxTurns is {rules.max_turns}")
        history = History(view, self.state)

        pile = unseen ^ self._unnamed
        if pile_size != len(view.discards):
            # A frontend that reshuffles eagerly keeps a card in the market whenever it can.
            room = spare - 1 if pile_size is None else pile_size
            pile = history.add_certain_discards(pile, unseen, pile_size, room)
        unseen_discards = -1 if pile_size is None else pile_size - pile.bit_count()
        self.state.set_sight(view.hand_sizes, pile, unseen_discards, view.turn or len(view.history))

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
