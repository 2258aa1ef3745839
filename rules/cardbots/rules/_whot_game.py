"""A match of Whot."""

import itertools
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardbots.ext import whot
from cardbots.rules._cards import bit_set, members, take_whot_card, whot_cards, whot_suits
from cardbots.rules._errors import IllegalMoveError, InputError, counted, in_range
from cardbots.rules._game import Json, Match, Outcome, places_by
from cardbots.rules._move import WHOT_MOVES, Move, whot_code
from cardbots.rules._whot_position import WHOT_CALLS
from cardbots.rules._whot_rules import STANDARD_WHOT, WhotRules
from cardbots.rules._whot_view import Turn, WhotView

Ending = Literal["went-out", "market-empty", "max-turns"]
_ENDINGS: dict[int, Ending] = {1: "went-out", 2: "market-empty", 3: "max-turns"}
_WHOT_IN_A_CUT = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class DealResult:
    """A finished deal. `hands` (the cards left) and `points` are by seat."""

    dealer: int
    ending: Ending
    winners: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...]
    points: tuple[int, ...]
    eliminated: tuple[int, ...]
    """The seats that this deal put out of an elimination or knockout match."""
    history: tuple[Turn, ...]


class Layout(NamedTuple):
    """The cards as dealt."""

    hands: list[int]
    top: int | None
    market: list[int]
    passed_over: int = 0
    """How many of the market's cards lay above the one turned up."""


class WhotGame(Match):
    """A match of Whot. With no `seed`, the cards come from the system's entropy.

    With no `dealer`, the players cut for the first deal.

    >>> game = WhotGame(players=3, seed=1, dealer=2)
    >>> game.to_move, game.view().hand_sizes
    (0, (6, 6, 6))
    """

    name = "whot"
    rules: WhotRules
    results: tuple[DealResult, ...]

    def __init__(
        self,
        rules: WhotRules = STANDARD_WHOT,
        *,
        players: int = 2,
        seed: int | str | None = None,
        dealer: int | None = None,
    ) -> None:
        super().__init__(rules, WhotRules, seed)
        rules._check_table(players)
        self.rules = rules
        self.players = players
        self.scores = (0,) * players
        self.results = ()
        self._seats = list(range(players))
        self._left_after: dict[int, int] = {}  # By seat, the deal that put it out.
        if dealer is None:
            dealer = self._cut()
        self._first_dealer = in_range("dealer", dealer, 0, players - 1, InputError)
        self._start_deal(dealer)

    @property
    def to_move(self) -> int:
        return self._core.to_move

    def legal_moves(self) -> list[Move]:
        return [] if self.is_over else [WHOT_MOVES[code] for code in members(self._core.legal())]

    def view(self, seat: int | None = None) -> WhotView:
        """What a seat may know: by default, the seat to move."""
        seat = self._seat_or_mover(seat)
        core, top = self._core, self._core.top
        has_call = top >= whot.FIRST_WHOT and self._history[-1].move != WHOT_MOVES[whot.LAST_WHOT]
        return WhotView(
            rules=self.rules,
            seat=seat,
            hand=whot_cards.write(core.hand(seat)),
            hand_sizes=core.hand_sizes(self.players),
            top_card=whot_cards.names.get(top),
            called_suit=whot_suits.names[core.suit] if has_call else None,
            pending_pick=0 if self.is_over else core.debt,
            going_again=self._going_again and not self.is_over,
            discards=whot_cards.write(core.pile),
            market_size=core.market.bit_count(),
            scores=self._scores_before,
            turn=core.turn,
            history=tuple(self._history),
        )

    def _seating(self) -> Json:
        return {"players": self.players, "dealer": self._first_dealer}

    def _shuffled_pack(self, label: str) -> list[int]:
        return self._shuffler.shuffle(list(members(self.rules._pack)), label)

    def _cut(self) -> int:
        cutting, attempt = self._seats, 0
        while len(cutting) > 1:
            faces = {
                seat: whot.SUITED_CARDS[card][1] if card < whot.FIRST_WHOT else _WHOT_IN_A_CUT
                for seat, card in zip(cutting, self._shuffled_pack(f"cut {attempt}"), strict=False)
            }
            cutting = [seat for seat in cutting if faces[seat] == min(faces.values())]
            attempt += 1
        return cutting[0]

    def _deal(self) -> Layout:
        size, starters = self.rules.hand_size, self.rules._compiled.starters
        attempts = itertools.count()
        while True:
            market = self._shuffled_pack(f"deal {len(self._deals)}.{next(attempts)}")
            hands = [0] * self.players
            for seat in self._seats:
                hands[seat], market = bit_set(market[:size]), market[size:]
            if self.rules.opening == "lead":
                return Layout(hands, None, market)
            for place, top in enumerate(market):
                if starters >> top & 1:
                    return Layout(hands, top, market[:place] + market[place + 1 :], place)

    def _reshuffle(self, discards: int) -> list[int]:
        label = f"reshuffle {len(self._deals)}.{len(self._deals[-1]['reshuffles'])}"
        # Ordering the whole pack keeps duplicate games alike even where their discards differ.
        # Which copies of the Whot were played must not matter: a record does not tell them apart.
        whots = [card for card in members(discards) if card >= whot.FIRST_WHOT]
        cards = {card: card for card in members(discards) if card < whot.FIRST_WHOT}
        cards |= dict(enumerate(whots, whot.FIRST_WHOT))
        return [cards[place] for place in self._shuffled_pack(label) if place in cards]

    def _seat_after(self, seat: int) -> int:
        return next((other for other in self._seats if other > seat), self._seats[0])

    def _start_deal(self, dealer: int) -> None:
        self._dealer = dealer
        self._scores_before = self.scores
        self._history: list[Turn] = []
        self._going_again = False
        hands, top, market, self._passed_over = self._deal()
        core = whot.WhotDeal(self.rules._compiled, bit_set(self._seats), self._seat_after(dealer))
        for seat, hand in enumerate(hands):
            core.set_hand(seat, hand)
        if top is not None:
            core.set_top(top, call=0, debt=0, free_play=False)
        core.set_market(market)
        core.set_scores(self.scores)
        self._core = core
        self._deals.append(
            {
                "hands": [whot_cards.write(hand) for hand in hands],
                "topCard": None if top is None else whot_cards.names[top],
                "market": [whot_cards.names[card] for card in market],
                "reshuffles": [],
                "moves": [],
            }
        )

    def _play(self, move: Move) -> None:
        core, seat, code = self._core, self._core.to_move, whot_code(move)
        if WHOT_CALLS >> code & 1 and core.legal() >> whot.LAST_WHOT & 1:
            code = whot.LAST_WHOT
        if not core.legal() >> code & 1:
            raise IllegalMoveError("", self._broken_rule(code))

        if discards := core.cards_to_reshuffle(code):
            market = self._reshuffle(discards)
            core.queue_reshuffle(market)
            self._deals[-1]["reshuffles"].append([whot_cards.names[card] for card in market])
        held = core.hand(seat)
        core.play(code)
        move = WHOT_MOVES[code]
        drawn = (core.hand(seat) ^ held).bit_count() if move.draw else None
        self._history.append(Turn(seat, move, drawn, move.draw and bool(discards)))
        self._going_again = bool(self.rules._plays_again >> code & 1)
        self._deals[-1]["moves"].append(str(move))
        if core.ending:
            self._finish_deal()

    def _broken_rule(self, code: int) -> str:
        core, seat = self._core, self._core.to_move
        if code == whot.DRAW:
            if core.top < 0:
                return "the opening player must lead a card, and may not draw"
            if not core.market | core.pile:
                return "there is nothing to draw, so a player who can play must"
            return "voluntaryDraw is off, so a player who can play must"
        card = min(code, whot.FIRST_WHOT)
        name = whot_cards.names[card]
        if not take_whot_card(card, core.hand(seat)):
            return f"seat {seat} does not hold {name}"
        if code == whot.LAST_WHOT and core.legal() & WHOT_CALLS:
            return "a Whot must call a suit, unless it is the player's last card"
        if core.debt:
            return f"{counted(core.debt, 'card')} are owed, and {name} is no defence"
        if core.top >= whot.FIRST_WHOT:
            return f"{name} is not of the suit called ({whot_suits.names[core.suit]})"
        return f"{name} matches neither the suit nor the number of {whot_cards.names[core.top]}"

    def _finish_deal(self) -> None:
        core, is_single = self._core, self.rules.match == "single"
        hands = [core.hand(seat) for seat in range(self.players)]
        result = DealResult(
            dealer=self._dealer,
            ending=_ENDINGS[core.ending],
            winners=tuple(members(core.winners())),
            hands=tuple(map(whot_cards.write, hands)),
            points=tuple(map(whot.points, hands)),
            eliminated=() if is_single else tuple(members(core.leavers())),
            history=tuple(self._history),
        )
        self.results += (result,)
        self.scores = tuple(map(sum, zip(self.scores, result.points, strict=True)))
        for seat in result.eliminated:
            self._seats.remove(seat)
            self._left_after[seat] = len(self.results)

        if len(self._seats) > 1 and not is_single:
            self._start_deal(self._seat_after(self._dealer))
            return
        lasted = [self._left_after.get(seat, len(self.results) + 1) for seat in range(self.players)]
        ranks = [(-deals, score) for deals, score in zip(lasted, self.scores, strict=True)]
        self._outcome = Outcome(places_by(ranks), self.scores)
