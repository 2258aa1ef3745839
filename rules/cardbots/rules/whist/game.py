"""A match of Whist."""

import operator
from dataclasses import dataclass
from typing import Self

from cardbots.ext.base.sets import table_of
from cardbots.ext.whist.bindings import State
from cardbots.rules._dealt import DealtCards, Json, member, recorded_rules
from cardbots.rules.errors import IllegalMoveError, InputError, RecordError
from cardbots.rules.faults import HOOK, MUST_FOLLOW, MUST_TRUMP
from cardbots.rules.game import BaseGame
from cardbots.rules.move import Move
from cardbots.rules.plain import whole_number
from cardbots.rules.whist.cards import (
    WHIST_BIDS,
    WHIST_PLAYS,
    WHIST_SUIT_STRIDE,
    whist_cards,
    whist_code,
    whist_suit_name,
    whist_suits,
)
from cardbots.rules.whist.options import MOST_PLAYERS, MOST_ROUNDS, STANDARD_WHIST, WhistRules
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whist.view import Bid, EarlierRound, Play, VisibleCard, WhistView

_BID_MOVES, _CARD_MOVES = table_of(WHIST_BIDS), table_of(WHIST_PLAYS)
# By seat and code. Making one anew would take longer than all the rest of a move.
_BIDS = [table_of({bid: Bid(seat, bid) for bid in WHIST_BIDS}) for seat in range(MOST_PLAYERS)]
_PLAYS = [
    table_of({code: Play(seat, card) for code, card in whist_cards.names.items()})
    for seat in range(MOST_PLAYERS)
]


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
    _state: State
    _deals: tuple[State, ...]
    _round: int | None
    """From 1. A sample that does not know it ends with its round."""
    _trump_card: str | None
    _trump_suit: str | None
    _earlier: tuple[EarlierRound, ...] = ()

    def __init__(
        self, rules: WhistRules = STANDARD_WHIST, *, seed: int | str | None = None, starter: int = 0
    ) -> None:
        super().__init__(rules, WhistRules, seed)
        self.rules = rules
        self.players = rules.players
        self.scores = self._streaks = (0,) * self.players
        self.results = ()
        self._first_starter = whole_number("starter", starter, 0, self.players - 1, InputError)
        self._start_round(0, self._first_starter)

    @property
    def to_move(self) -> int:
        return self._state.to_move

    def legal_moves(self) -> list[Move]:
        return self._state.legal_moves(_BID_MOVES, _CARD_MOVES)

    def play(self, move: Move | str) -> None:
        state = self._state
        if not state.play_if_listed(move, _BID_MOVES, _CARD_MOVES):
            state.play(self._code_of(move))
        if state.is_over:
            self._finish_round()

    def view(self, seat: int | None = None) -> WhistView:
        """What a seat may know: by default, the seat to move."""
        seat, state = self._seat_or_mover(seat), self._state
        others = [s for s in range(self.players) if s != seat] if state.has_foreheads else []
        return WhistView(
            rules=self.rules,
            seat=seat,
            starter=self._starter,
            cards_per_player=self._size,
            hand=() if state.hides_own_card else self._hand(seat),
            trump_card=self._trump_card,
            trump_suit=self._trump_suit,
            bids=state.bids_made(_BIDS),
            plays=state.cards_played(_PLAYS),
            tricks_won=state.won,
            round=self._round,
            scores=self._scores_before,
            streaks=self._streaks,
            visible_cards=tuple(VisibleCard(s, card) for s in others for card in self._hand(s)),
            earlier_rounds=self._earlier,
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

    @classmethod
    def _at(cls, position: WhistPosition) -> Self:
        game, view = cls.__new__(cls), position.view
        game._sampled_view, game._state = view, position.state
        game.rules, game.players, game.results = view.rules, view.rules.players, ()
        game.scores = game._scores_before = tuple(view.scores or (0,) * game.players)
        game._streaks = tuple(view.streaks or (0,) * game.players)
        game._round, game._size, game._starter = view.round, view.cards_per_player, view.starter
        game._earlier = tuple(view.earlier_rounds or ())
        game._trump_card = game._trump_suit = None
        if view.trump_card is not None:
            game._trump_card = whist_cards.names[whist_cards.read(view.trump_card, "trumpCard")]
        elif position.state.trumps:
            game._trump_suit = whist_suit_name(position.state.trumps)
        return game

    def _deal_unseen(self, seed: int) -> None:
        if (turned_up := self._state.deal_unseen(seed)) is not None:
            self._trump_card, self._trump_suit = whist_cards.names[turned_up], None

    def _dealt(self, index: int) -> Json:
        hands = self._deals[index]
        return {
            "hands": [list(whist_cards.write(hands.hand(seat))) for seat in range(self.players)],
            "trumpCard": (
                self.results[index].trump_card if index < len(self.results) else self._trump_card
            ),
        }

    def _moves(self, index: int) -> list[str]:
        if index < len(self.results):
            result = self.results[index]
            first, bids, plays = result.starter, result.bids, result.plays
        else:
            first, bids, plays = self._starter, self._state.bids, self._state.cards_played(_PLAYS)
        view = None if index else self._sampled_view
        if view and not view.bids:  # Secret bids begin with a sample's own seat.
            first = view.seat
        moves = [str(WHIST_BIDS[bid]) for bid in bids[first:] + bids[:first] if bid >= 0]
        moves += [card for _, card in plays]
        return moves[len(view.bids) + len(view.plays) :] if view else moves

    def _deal(self, index: int, size: int, dealer: int) -> tuple[list[int], int | None]:
        """Cards that start with each seat's hand in turn, and the turned-up card."""
        pack, turns_up = self.rules._compiled.pack, self.rules._compiled.turns_up_a_card(size)
        from_dealer = turns_up and self.rules.trump_from == "dealer"
        if index >= len(self._recorded):
            deck = self._shuffler.shuffle(pack, f"deal {index}")
            return deck, deck[(dealer + 1) * size - 1 if from_dealer else -1] if turns_up else None
        cards = DealtCards(whist_cards, pack, self._recorded[index], index)
        hands = cards.hands([size] * self.players)
        if from_dealer:
            cards.available = pack
        turned_up = cards.face_up("trumpCard", expected=turns_up)
        if from_dealer and turned_up not in hands[dealer]:
            raise RecordError(
                f"{cards.where}.trumpCard", f"must be a card of the dealer, seat {dealer}"
            )
        return [card for hand in hands for card in hand], turned_up

    def _start_round(self, index: int, starter: int) -> None:
        self._round, self._size, self._starter = index + 1, self.rules.rounds[index], starter
        self._scores_before = self.scores
        deck, turned_up = self._deal(index, self._size, (starter - 1) % self.players)
        trump = (-1, -1) if turned_up is None else (turned_up // WHIST_SUIT_STRIDE, turned_up)
        self._trump_card = None if turned_up is None else whist_cards.names[turned_up]
        self._trump_suit = self.rules._ordered_trump(index)
        if self._trump_suit:
            trump = whist_suits.read(self._trump_suit, "trumpOrder"), -1
        self._state = State(self.rules._compiled, self._size, starter, *trump)
        self._state.set_sight(self.rules._sight(index))
        self._state.set_streaks(self._streaks)
        self._state.deal(deck)
        self._deals += (self._state.copy(),)

    def _legal_code(self, move: Move) -> int:
        state, code = self._state, whist_code(move)
        if (move.bid is not None) != state.is_bidding or not state.legal() >> code & 1:
            raise IllegalMoveError("", self._broken_rule(move, code))
        return code

    def _broken_rule(self, move: Move, code: int) -> str:
        state = self._state
        if move.bid is not None:
            if not state.is_bidding:
                return f"the bidding is over: seat {state.to_move} must play a card"
            if code > self._size:
                return f"a bid runs from 0 to {self._size}, the cards per player"
            return HOOK.format(code, self._size)
        if state.is_bidding:
            return f"seat {state.to_move} must bid before any card is played"
        if not state.hand(state.to_move) >> code & 1:
            return f"seat {state.to_move} does not hold {whist_cards.names[code]}"
        rule = MUST_FOLLOW if state.hand(state.to_move) & state.led else MUST_TRUMP
        return rule.format(state.to_move, word=whist_suit_name(state.led))

    def _finish_round(self) -> None:
        state = self._state
        points = state.scores
        result = RoundResult(
            cards_per_player=self._size,
            starter=self._starter,
            trump_card=self._trump_card,
            bids=state.bids,
            tricks_won=state.won,
            points=points,
            plays=state.cards_played(_PLAYS),
            trump_suit=self._trump_suit,
        )
        self.results += (result,)
        self.scores = tuple(map(operator.add, self.scores, points))
        if self._round is None or self._round == len(self.rules.rounds):
            self.is_over = True
        else:
            self._streaks = state.next_streaks
            if len(result.plays) == self._size * self.players:  # A sample may have forgotten some.
                earlier = _as_earlier(result, state.bids_made(_BIDS))
                self._earlier = (*self._earlier[1 - MOST_ROUNDS :], earlier)
            self._start_round(self._round, (self._starter + 1) % self.players)

    def _ranks(self) -> list[tuple[int, ...]]:
        return [(-score,) for score in self.scores]


def _as_earlier(result: RoundResult, bids: tuple[Bid, ...]) -> EarlierRound:
    return EarlierRound(
        starter=result.starter,
        cards_per_player=result.cards_per_player,
        trump_card=result.trump_card,
        trump_suit=result.trump_suit,
        bids=bids,
        plays=result.plays,
    )


def state_of(game: WhistGame) -> State:
    """For telling a match afterwards. It must never reach an agent."""
    return game._state
