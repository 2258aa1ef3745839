"""How a Whist view is mended, and what it hints about the rules."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace

from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import InputError, ViewError
from cardbots.rules.mender import Changes, Mender, Repair, within
from cardbots.rules.whist.cards import WHIST_SUIT_STRIDE, whist_cards, whist_suits
from cardbots.rules.whist.option_kinds import NO_TRUMP
from cardbots.rules.whist.options import FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS, WhistRules
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whist.view import Bid, Play, WhistView


class WhistMender(Mender[WhistView]):
    game = "whist"
    cards = whist_cards
    unseen_options = (
        *("exact_base", "exact_step", "exact_scoring", "miss_scoring", "miss_step", "score_table"),
        *("streak_length", "streak_bonus", "streak_penalty", "streak_one_card_rounds"),
    )
    rule_bound_fields = ("bids", "plays", "seat", "tricksWon", "trumpCard")

    @classmethod
    def guesses(cls, views: Sequence[WhistView]) -> Iterator[Changes]:
        for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
            yield {"players": players}
            yield {"players": players, "deck": "full"}
        sized = [view for view in views if isinstance(view.cards_per_player, int)]
        for size in sorted({view.cards_per_player for view in sized}):
            yield {"hook_from_size": size + 1}
        trumpless = {view.cards_per_player for view in sized if _trump(view) is None}
        yield {"no_trump_sizes": tuple(sorted(trumpless))}
        rounds = {v.round: v for v in sized if v.round and v.round in range(1, MOST_ROUNDS + 1)}
        if len(rounds) > 1:
            sizes = {number: view.cards_per_player for number, view in rounds.items()}
            yield {"round_sizes": tuple(sizes.get(n, 1) for n in range(1, max(rounds) + 1))}
        trumps = {number: _trump(view) for number, view in rounds.items()}
        yield {"trump_order": tuple(_trump_order(trumps, views))}

    @classmethod
    def options_deciding_moves(cls, view: WhistView) -> Set[str]:
        is_bidding = len(view.bids) < view.rules.players
        return {"hook", "hook_from_size", "players"} if is_bidding else {"must_trump"}

    def _position(self) -> WhistPosition:
        position = WhistPosition(self.view)
        if position.state.is_bidding == bool(self.listed):
            cause = "by allowedMoves, the bidding is " + (
                "over" if self.listed else "still going on"
            )
            raise ViewError("whist.bids", cause)
        return position

    def _repairs(self, field: str) -> Iterator[Repair]:
        view, rules = self.view, self.view.rules
        if (players := self._players()) != rules.players:
            yield Repair(rules={"players": players, "round_sizes": ()})
            yield Repair(rules={"players": players, "round_sizes": (), "deck": "full"})
        if field == "cardsPerPlayer" or self._cards_in_sight() & ~rules._compiled.pack:
            yield Repair(rules={"deck": "full"})
        if field in ("round", "scores", "streaks"):
            yield Repair({field: None if field == "round" else ()})
        elif field in ("trumpCard", "trumpSuit") and (suit := _trump(view)):
            own_order = {"trump_order": (suit,), "no_trump_sizes": ()}
            yield Repair({"trump_card": None, "trump_suit": suit}, own_order)
        elif field == "trumpCard":
            yield Repair(rules={"no_trump_sizes": (view.cards_per_player,)})
        elif field == "bids":
            yield Repair(rules={"hook": False})
        elif field == "plays":
            yield Repair(rules={"must_trump": False})
        elif field in ("hand", "visibleCards") and view.visible_cards and not self.listed:
            yield Repair({"hand": ()}, {"one_card_rounds": "forehead"})
        elif field in ("hand", "visibleCards"):
            sight = "open" if view.hand else "blind"
            yield Repair({"visible_cards": ()}, {"one_card_rounds": sight})

    def _players(self) -> int:
        view = self.view
        by_seat = view.tricks_won or view.scores or view.streaks or (self.listed and view.bids)
        seats = [view.seat, view.starter, *(s for s, _ in (*view.bids, *view.visible_cards))]
        least = 1 + max(seat if isinstance(seat, int) else 0 for seat in seats)
        players = max(len(by_seat) if by_seat else view.rules.players, least, FEWEST_PLAYERS)
        if players > MOST_PLAYERS:
            raise InputError("whist", f"seats more than the limit of {MOST_PLAYERS} players")
        return players

    def _cards_in_sight(self) -> int:
        view = self.view
        cards = [*self.hand, *self._read_cards((card for _, card in view.plays), "plays[].card")]
        cards += self._read_cards((card for _, card in view.visible_cards), "visibleCards[].card")
        cards += self._read_cards([view.trump_card] if view.trump_card else [], "trumpCard")
        return bit_set(cards)

    def _rebuilt(self) -> WhistPosition:
        """A fresh round of the cards still held, in which each seat bids what it still needs."""
        view, suit = self.given, _trump(self.given)
        rules = replace(
            self.view.rules,
            hook=False,
            round_sizes=(),
            no_trump_sizes=(),
            trump_order=(suit or NO_TRUMP,),
            one_card_rounds="open" if self.hand else "blind",
            deck="full" if len(self.hand) > self.view.rules._largest_hand else self.view.rules.deck,
        )
        self._free = rules._compiled.pack
        hand = self._kept_hand(rules._largest_hand, self._take) or self._middling_hand(rules)
        seat, size, players = within(view.seat, 0, rules.players - 1), len(hand) or 1, rules.players
        fresh = WhistView(
            rules=rules,
            seat=seat,
            starter=seat,
            cards_per_player=size,
            hand=[whist_cards.names[card] for card in hand],
            trump_suit=suit,
        )
        if not self.listed:
            made = [within(bid, 0, size) for other, bid in view.bids if other != seat][
                : players - 1
            ]
            starter = (seat - len(made)) % players
            bids = [Bid((starter + place) % players, bid) for place, bid in enumerate(made)]
            return WhistPosition(replace(fresh, starter=starter, bids=bids))

        bid, won = dict(view.bids), dict(enumerate(view.tricks_won))
        needs = [Bid(s, within((bid.get(s) or 0) - won.get(s, 0), 0, size)) for s in range(players)]
        trick = view.plays[len(view.plays) - len(view.plays) % players :]
        leader = (seat - len(trick)) % players
        plays = [
            Play((leader + place) % players, whist_cards.names[self._take(card)])
            for place, card in enumerate(self._read_cards((c for _, c in trick), "plays[].card"))
        ]
        with suppress(ViewError):  # The suits shown out of may leave no deal.
            return WhistPosition(replace(fresh, starter=leader, bids=needs, plays=plays))
        return WhistPosition(replace(fresh, bids=needs))

    def _take(self, card: int) -> int:
        """The card, or if it is taken already, the free one most like it."""
        suit = card // WHIST_SUIT_STRIDE
        nearest = min(
            members(self._free), key=lambda c: (c // WHIST_SUIT_STRIDE != suit, abs(c - card))
        )
        self._free ^= 1 << nearest
        return nearest

    def _middling_hand(self, rules: WhistRules) -> list[int]:
        """For a bid without a hand. One card is simply bid blind."""
        size = within(self.given.cards_per_player, 1, rules._largest_hand)
        by_rank = sorted(members(self._free), key=lambda card: card % WHIST_SUIT_STRIDE)
        return [by_rank[(2 * n + 1) * len(by_rank) // (2 * size)] for n in range(size) if size > 1]


def _trump(view: WhistView) -> str | None:
    if view.trump_card is not None:
        card = whist_cards.read(view.trump_card, "whist.trumpCard")
        return whist_suits.names[card // WHIST_SUIT_STRIDE]
    if view.trump_suit is None:
        return None
    return whist_suits.names[whist_suits.read(view.trump_suit, "whist.trumpSuit")]


def _trump_order(by_round: dict[int, str | None], views: Sequence[WhistView]) -> list[str]:
    """The shortest order that repeats into these rounds' trumps, or else the trumps as seen."""
    for period in range(1, max(by_round, default=0) + 1):
        order: dict[int, str | None] = {}
        if all(order.setdefault((n - 1) % period, suit) == suit for n, suit in by_round.items()):
            return [order.get(place) or NO_TRUMP for place in range(period)]
    return list(dict.fromkeys(_trump(view) or NO_TRUMP for view in views))
