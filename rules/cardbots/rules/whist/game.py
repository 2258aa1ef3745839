"""A match of Whist."""

from dataclasses import dataclass
from typing import Self

from cardbots.ext.whist.bindings import State
from cardbots.rules._dealt import DealtCards, Json, member, recorded_rules
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import IllegalMoveError, InputError, in_range
from cardbots.rules.game import BaseGame, Outcome, places_by
from cardbots.rules.move import Move
from cardbots.rules.whist.cards import (
    WHIST_BIDS,
    WHIST_PLAYS,
    WHIST_SUIT_STRIDE,
    whist_cards,
    whist_code,
    whist_suits,
)
from cardbots.rules.whist.options import STANDARD_WHIST, WhistRules
from cardbots.rules.whist.position import following_rule, hook_rule
from cardbots.rules.whist.view import Bid, Play, VisibleCard, WhistView


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundResult:
    """A finished round. `bids`, `tricks_won` and `points` are by seat."""

    cards_per_player: int
    starter: int
    trump_card: str | None
    bids: tuple[int, ...]
    tricks_won: tuple[int, ...]
    points: tuple[int, ...]
    plays: tuple[Play, ...]
    trump_suit: str | None = None
    """Of a round that has a trump without a turned-up card."""


class WhistGame(BaseGame):
    """A match of Whist. With no `seed`, the cards come from the system's entropy.

    >>> game = WhistGame(seed=1)
    >>> game.play("bid 0")
    >>> game.view().bids
    (Bid(seat=0, bid=0),)
    """

    name = "whist"
    rules: WhistRules
    results: tuple[RoundResult, ...]

    def __init__(
        self, rules: WhistRules = STANDARD_WHIST, *, seed: int | str | None = None, starter: int = 0
    ) -> None:
        super().__init__(rules, WhistRules, seed)
        self.rules = rules
        self.players = rules.players
        self.scores = self._streaks = (0,) * self.players
        self.results = ()
        self._first_starter = in_range("starter", starter, 0, self.players - 1, InputError)
        self._start_round()

    @property
    def to_move(self) -> int:
        return self._state.to_move

    def legal_moves(self) -> list[Move]:
        moves = WHIST_BIDS if self._state.is_bidding else WHIST_PLAYS
        return [moves[code] for code in members(self._state.legal())]

    def view(self, seat: int | None = None) -> WhistView:
        """What a seat may know: by default, the seat to move."""
        seat, state = self._seat_or_mover(seat), self._state
        on_foreheads = self.rules.one_card_rounds == "forehead" and self._size == 1
        others = [other for other in range(self.players) if other != seat] if on_foreheads else []
        return WhistView(
            rules=self.rules,
            seat=seat,
            starter=self._starter,
            cards_per_player=self._size,
            hand=() if state.hides_own_card else self._hand(seat),
            trump_card=self._deals[-1]["trumpCard"],
            trump_suit=self._trump_suit,
            bids=self._bids,
            plays=self._plays,
            tricks_won=state.won,
            round=len(self._deals),
            scores=self._scores_before,
            streaks=self._streaks,
            visible_cards=tuple(VisibleCard(s, card) for s in others for card in self._hand(s)),
        )

    def _hand(self, seat: int) -> tuple[str, ...]:
        return whist_cards.write(self._state.hand(seat))

    def _seating(self) -> Json:
        return {"starter": self._first_starter}

    @classmethod
    def _seated(cls, rules: WhistRules, players: int, seed: str) -> Self:  # noqa: ARG003
        return cls(rules, seed=seed)

    def _open(self, record: Json) -> None:
        starter, rules = member(record, "starter", int), recorded_rules(WhistRules, record)
        WhistGame.__init__(self, rules, seed=record.get("seed"), starter=starter)

    def _deal(self, size: int) -> tuple[list[int], int | None]:
        """Each seat's hand, and the turned-up card."""
        index, rules = len(self._deals), self.rules._compiled
        if index < len(self._recorded):
            cards = DealtCards(whist_cards, rules.pack, self._recorded[index], index)
            hands = list(map(bit_set, cards.hands([size] * self.players)))
            return hands, cards.face_up("trumpCard", expected=rules.turns_up_a_card(size))
        deck = self._shuffler.shuffle(list(members(rules.pack)), f"deal {index}")
        hands = [bit_set(deck[seat * size : (seat + 1) * size]) for seat in range(self.players)]
        return hands, deck[-1] if rules.turns_up_a_card(size) else None

    def _start_round(self) -> None:
        self._size = self.rules.rounds[len(self._deals)]
        self._starter = (self._first_starter + len(self._deals)) % self.players
        self._scores_before = self.scores
        self._bids: tuple[Bid, ...] = ()
        self._plays: tuple[Play, ...] = ()
        hands, turned_up = self._deal(self._size)
        trump = (-1, -1) if turned_up is None else (turned_up // WHIST_SUIT_STRIDE, turned_up)
        self._trump_suit = self.rules._ordered_trump(len(self._deals))
        if self._trump_suit:
            trump = whist_suits.read(self._trump_suit, "trumpOrder"), -1
        self._state = State(self.rules._compiled, self._size, self._starter, *trump)
        self._state.set_streaks(self._streaks)
        for seat, hand in enumerate(hands):
            self._state.set_hand(seat, hand)
        self._deals.append(
            {
                "hands": [whist_cards.write(hand) for hand in hands],
                "trumpCard": None if turned_up is None else whist_cards.names[turned_up],
                "moves": [],
            }
        )

    def _play(self, move: Move) -> None:
        state, seat, code = self._state, self._state.to_move, whist_code(move)
        if (move.bid is not None) != state.is_bidding or not state.legal() >> code & 1:
            raise IllegalMoveError("", self._broken_rule(move, code))
        if state.is_bidding:
            self._bids += (Bid(seat, code),)
            self._deals[-1]["moves"].append(str(move))
        else:
            self._plays += (Play(seat, whist_cards.names[code]),)
            self._deals[-1]["moves"].append(whist_cards.names[code])
        state.play(code)
        if state.is_over:
            self._finish_round()

    def _broken_rule(self, move: Move, code: int) -> str:
        state = self._state
        if move.bid is not None:
            if not state.is_bidding:
                return f"the bidding is over: seat {state.to_move} must play a card"
            if code > self._size:
                return f"a bid runs from 0 to {self._size}, the cards per player"
            return hook_rule(code, self._size)
        if state.is_bidding:
            return f"seat {state.to_move} must bid before any card is played"
        if not state.hand(state.to_move) >> code & 1:
            return f"seat {state.to_move} does not hold {whist_cards.names[code]}"
        return following_rule(state)

    def _finish_round(self) -> None:
        points = self._state.scores
        result = RoundResult(
            cards_per_player=self._size,
            starter=self._starter,
            trump_card=self._deals[-1]["trumpCard"],
            bids=tuple(bid for _, bid in sorted(self._bids)),
            tricks_won=self._state.won,
            points=points,
            plays=self._plays,
            trump_suit=self._trump_suit,
        )
        self.results += (result,)
        self.scores = tuple(map(sum, zip(self.scores, points, strict=True)))
        if len(self.results) == len(self.rules.rounds):
            self._outcome = Outcome(places_by([(-score,) for score in self.scores]), self.scores)
        else:
            self._streaks = self._state.next_streaks
            self._start_round()
