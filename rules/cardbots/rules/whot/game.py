"""A match of Whot."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Self

from cardbots.ext.base.sets import pick, table_of
from cardbots.ext.whot import bindings as whot
from cardbots.rules._dealt import DealtCards, Json, member, recorded_rules
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import IllegalMoveError, InputError, RecordError, counted
from cardbots.rules.game import BaseGame
from cardbots.rules.move import Move
from cardbots.rules.plain import from_numpy, whole_number
from cardbots.rules.whot.cards import (
    WHOT_CALLS,
    WHOT_MOVES,
    take_whot_card,
    whot_cards,
    whot_code,
    whot_suits,
)
from cardbots.rules.whot.options import STANDARD_WHOT, WhotRules
from cardbots.rules.whot.position import WhotPosition
from cardbots.rules.whot.view import Penalty, Turn, WhotView

Ending = Literal["went-out", "market-empty", "max-turns"]
_ENDINGS: dict[int, Ending] = {1: "went-out", 2: "market-empty", 3: "max-turns"}
_WHOT_IN_A_CUT = 20
_MOVES = table_of(WHOT_MOVES)
_CARD_CODES = table_of({code: code for code in whot_cards.names})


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


class WhotGame(BaseGame):
    """A match of Whot. With no `seed`, the cards come from the system's entropy.

    With no `dealer`, the players cut for the first deal.

    >>> game = WhotGame(players=3, seed=1, dealer=2)
    >>> game.to_move, game.view().hand_sizes
    (0, (6, 6, 6))
    """

    name = "whot"
    rules: WhotRules
    results: tuple[DealResult, ...]
    _state: whot.State
    _deals: tuple[whot.State, ...]
    _history: list[Turn]
    _reshuffles: tuple[tuple[bytes, ...], ...] = ()
    """By deal, each new market."""
    _joined_at: WhotView | None
    """In the deal that a sample began in, the view that tells its past."""

    def __init__(
        self,
        rules: WhotRules = STANDARD_WHOT,
        *,
        players: int = 2,
        seed: int | str | None = None,
        dealer: int | None = None,
    ) -> None:
        super().__init__(rules, WhotRules, seed)
        players = from_numpy(players)
        rules._check_table(players)
        self.rules = rules
        self.players = players
        self.scores = (0,) * players
        self.results = ()
        self._seats = tuple(range(players))
        self._left_after: dict[int, int] = {}  # By seat, the deal that put it out.
        if dealer is None:
            dealer = self._cut()
        self._first_dealer = whole_number("dealer", dealer, 0, players - 1, InputError)
        self._start_deal(self._first_dealer)

    @property
    def to_move(self) -> int:
        return self._state.to_move

    def legal_moves(self) -> list[Move]:
        return self._state.legal_moves(_MOVES)

    def play(self, move: Move | str) -> None:
        state = self._state
        if played := state.play_if_listed(move, _MOVES):
            self._history.append(_turn(*played))
        else:
            code = self._code_of(move)
            if discards := state.cards_to_reshuffle(code):
                self._queue_reshuffle(discards)
            self._history.append(_turn(*state.play(code), reshuffled=bool(discards)))
        if state.ending:
            self._finish_deal()

    def copy(self) -> Self:
        twin = BaseGame.copy(self)
        twin._history = self._history.copy()
        return twin

    def view(self, seat: int | None = None) -> WhotView:
        """What a seat may know: by default, the seat to move."""
        seat = self._seat_or_mover(seat)
        state, top = self._state, self._state.top
        is_called = top >= whot.FIRST_WHOT and state.suit != whot.ANY_SUIT
        has_call = is_called and _ENDINGS.get(state.ending) != "went-out"
        joined = self._joined_at
        # A position keeps this only where it bears on the move.
        going_again = joined.going_again if joined and not self._history else state.going_again
        follow_ups = 0 if self.is_over else state.follow_ups
        just_drew = follow_ups if seat == state.to_move and not state.run else 0
        return WhotView(
            rules=self.rules,
            seat=seat,
            hand=self._hand(seat),
            hand_sizes=state.hand_sizes(self.players),
            top_card=whot_cards.names.get(top),
            called_suit=whot_suits.names[state.suit] if has_call else None,
            pending_pick=0 if self.is_over else state.debt,
            going_again=bool(going_again) and not self.is_over,
            discards=whot_cards.write(state.pile),
            market_size=state.market.bit_count(),
            scores=self._scores_before,
            turn=None if joined and joined.turn is None else state.turn,
            history=(*joined.history, *self._history) if joined else tuple(self._history),
            just_drew=whot_cards.write(just_drew)[0] if just_drew else None,
            doubling=bool(follow_ups and state.run),
        )

    def _hand(self, seat: int) -> tuple[str, ...]:
        return whot_cards.write(self._state.hand(seat))

    def _seating(self) -> Json:
        return {"players": self.players, "dealer": self._first_dealer}

    @classmethod
    def _seated(cls, rules: WhotRules, players: int, seed: str) -> Self:
        return cls(rules, players=players, seed=seed)

    def _open(self, record: Json) -> None:
        WhotGame.__init__(
            self,
            recorded_rules(WhotRules, record),
            players=member(record, "players", int),
            seed=record.get("seed"),
            dealer=member(record, "dealer", int),
        )

    @classmethod
    def _at(cls, position: WhotPosition) -> Self:
        game, view = cls.__new__(cls), position.view
        game._sampled_view = game._joined_at = view
        game._state, game._history, game._reshuffles = position.state, [], ((),)
        game.rules, game.players, game.results = view.rules, len(view.hand_sizes), ()
        game.scores = game._scores_before = tuple(view.scores or (0,) * game.players)
        game._seats = tuple([seat for seat, size in enumerate(view.hand_sizes) if size])
        game._left_after = {seat: 0 for seat, size in enumerate(view.hand_sizes) if not size}
        # A view does not name the dealer, but a whole history starts with the seat after it.
        turns = (turn.seat for turn in view.history if not isinstance(turn, Penalty))
        game._dealer = game._seats[game._seats.index(next(turns, view.seat)) - 1]
        return game

    def _deal_unseen(self, seed: int) -> None:
        self._state.deal_unseen(seed)

    def _dealt(self, index: int) -> Json:
        state, names = self._deals[index], whot_cards.names
        return {
            "hands": [list(whot_cards.write(state.hand(seat))) for seat in range(self.players)],
            "topCard": names.get(state.top),
            "market": [names[card] for card in state.market_order()],
            "reshuffles": [[names[card] for card in market] for market in self._reshuffles[index]],
        }

    def _moves(self, index: int) -> list[str]:
        history = self.results[index].history if index < len(self.results) else self._history
        return [str(turn.move) for turn in history]

    def _check_recorded_deal(self, index: int) -> None:
        if len(self._reshuffles[index]) < len(self._recorded[index]["reshuffles"]):
            raise RecordError(f"deals[{index}].reshuffles", "lists more than the moves make")

    def _shuffled_pack(self, label: str) -> list[int]:
        return self._shuffler.shuffle(self.rules._compiled.pack, label)

    def _cut(self) -> int:
        cutting, attempt = list(self._seats), 0
        while len(cutting) > 1:
            faces = {
                seat: whot.SUITED_CARDS[card][1] if card < whot.FIRST_WHOT else _WHOT_IN_A_CUT
                for seat, card in zip(cutting, self._shuffled_pack(f"cut {attempt}"), strict=False)
            }
            cutting = [seat for seat in cutting if faces[seat] == min(faces.values())]
            attempt += 1
        return cutting[0]

    def _packs(self) -> Iterator[list[int]]:
        """Orders of the whole pack for the next deal, until one of them can start the pile."""
        index, rules = len(self.results), self.rules
        if index >= len(self._recorded):
            yield from (self._shuffled_pack(f"deal {index}.{n}") for n in itertools.count())
        cards = self._recorded_cards(index, rules._compiled.pack)
        member(cards.deal, "reshuffles", list, f"{cards.where}.")
        hands = cards.hands([rules.hand_size * (s in self._seats) for s in range(self.players)])
        top = cards.face_up("topCard", expected=rules.opening != "lead")
        if top is not None and not rules._compiled.starters >> top & 1:
            cause = "a Whot or an action card cannot start the pile"
            raise RecordError(f"{cards.where}.topCard", cause)
        market = cards.some(cards.deal.get("market"), cards.available.bit_count(), "market")
        yield [*itertools.chain(*hands), *([] if top is None else [top]), *market]

    def _recorded_cards(self, index: int, available: int) -> DealtCards:
        return DealtCards(whot_cards, available, self._recorded[index], index, take_whot_card)

    def _reshuffle(self, discards: int) -> bytes:
        index, done = len(self.results), len(self._reshuffles[-1])
        if index < len(self._recorded):
            dealt = self._recorded_cards(index, discards)
            markets = dealt.deal["reshuffles"]
            if done >= len(markets):
                raise RecordError(f"{dealt.where}.reshuffles", "lists fewer than the moves make")
            return bytes(dealt.some(markets[done], discards.bit_count(), f"reshuffles[{done}]"))
        label = f"reshuffle {index + 1}.{done}"
        # Ordering the whole pack keeps duplicate games alike even where their discards differ.
        # Which copies of the Whot were played must not matter: a record does not tell them apart.
        whots = discards >> whot.FIRST_WHOT << whot.FIRST_WHOT
        places = discards ^ whots | ((1 << whots.bit_count()) - 1) << whot.FIRST_WHOT
        copies = bytes.maketrans(
            _codes(places >> whot.FIRST_WHOT << whot.FIRST_WHOT), _codes(whots)
        )
        elsewhere = _codes(self.rules._compiled.pack & ~places)
        return bytes(self._shuffled_pack(label)).translate(copies, delete=elsewhere)

    def _seat_after(self, seat: int) -> int:
        return next((other for other in self._seats if other > seat), self._seats[0])

    def _start_deal(self, dealer: int) -> None:
        self._dealer = dealer
        self._scores_before = self.scores
        self._history, self._joined_at = [], None
        for pack in self._packs():
            state = whot.State(self.rules._compiled, bit_set(self._seats), self._seat_after(dealer))
            if state.deal(pack):
                break
        state.set_scores(self.scores)
        self._state, self._pack = state, pack
        self._deals += (state.copy(),)
        self._reshuffles += ((),)

    def _legal_code(self, move: Move) -> int:
        legal, code = self._state.legal(), whot_code(move)
        if WHOT_CALLS >> code & 1 and legal >> whot.LAST_WHOT & 1:
            return whot.LAST_WHOT
        if not legal >> code & 1:
            raise IllegalMoveError("", self._broken_rule(code))
        return code

    def _queue_reshuffle(self, discards: int) -> None:
        market = self._reshuffle(discards)
        self._state.queue_reshuffle(market)
        *earlier, markets = self._reshuffles
        self._reshuffles = (*earlier, (*markets, market))

    def _broken_rule(self, code: int) -> str:
        state, seat = self._state, self._state.to_move
        if code == whot.PASS:
            return "a pass only ends a turn that could go on; a player who cannot play draws"
        if code == whot.DRAW and not state.follow_ups:
            if state.top < 0:
                return "the opening player must lead a card, and may not draw"
            if not state.market and not (state.pile and self.rules.empty_market == "reshuffle"):
                return "there is nothing to draw, so a player who can play must"
            return "voluntaryDraw is off, so a player who can play must"
        if state.follow_ups and not (code == whot.LAST_WHOT and state.legal() & WHOT_CALLS):
            shared = self.rules.double_decking_by.replace("either", "number or suit")
            wanted = f"another card of the same {shared}" if state.run else "the card just drawn"
            return f"the turn goes on only with {wanted}, or ends with a pass"
        card = min(code, whot.FIRST_WHOT)
        name = whot_cards.names[card]
        if not take_whot_card(card, state.hand(seat)):
            return f"seat {seat} does not hold {name}"
        if code == whot.LAST_WHOT and state.legal() & WHOT_CALLS:
            return "a Whot must call a suit, unless it is the player's last card"
        if state.debt:
            return f"{counted(state.debt, 'card')} are owed, and {name} is no defence"
        if state.top >= whot.FIRST_WHOT:
            return f"{name} is not of the suit called ({whot_suits.names[state.suit]})"
        return f"{name} matches neither the suit nor the number of {whot_cards.names[state.top]}"

    def _finish_deal(self) -> None:
        state, is_single = self._state, self.rules.match == "single"
        hands = [state.hand(seat) for seat in range(self.players)]
        result = DealResult(
            dealer=self._dealer,
            ending=_ENDINGS[state.ending],
            winners=tuple(members(state.winners())),
            hands=tuple(map(whot_cards.write, hands)),
            points=tuple(map(whot.points, hands)),
            eliminated=() if is_single else tuple(members(state.leavers())),
            history=tuple(self._history),
        )
        self.results += (result,)
        self.scores = tuple(map(sum, zip(self.scores, result.points, strict=True)))
        self._seats = tuple(seat for seat in self._seats if seat not in result.eliminated)
        self._left_after = self._left_after | dict.fromkeys(result.eliminated, len(self.results))

        if len(self._seats) > 1 and not is_single:
            self._start_deal(self._seat_after(self._dealer))
        else:
            self.is_over = True

    def _ranks(self) -> list[tuple[int, ...]]:
        seats, is_single = range(self.players), self.rules.match == "single"
        lasted = [self._left_after.get(seat, len(self.results) + 1) for seat in seats]
        scores = list(map(self._state.standing, seats)) if is_single else self.scores
        return [(-deals, score) for deals, score in zip(lasted, scores, strict=True)]


def _codes(cards: int) -> bytes:
    return bytes(pick(_CARD_CODES, cards))


@functools.cache
def _turn(seat: int, code: int, gained: int, *, reshuffled: bool = False) -> Turn:
    """Making one anew would take longer than all the rest of a move."""
    move = WHOT_MOVES[code]
    return Turn(seat, move, gained, reshuffled) if move.draw else Turn(seat, move)


def owes_cards(game: WhotGame) -> bool:
    """Whether the seat to move does. This is much quicker than taking its view."""
    return bool(game._state.debt and not game._state.run)
