"""How a Whist view is mended, and what it hints about the rules."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace

from cardbots.ext.whist.bindings import MOST_TRICKS
from cardbots.ext.whist.reader import is_sound_round
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import InputError, UnreadableError, ViewError
from cardbots.rules.faults import REMEDIES
from cardbots.rules.mender import (
    MIRRORED,
    Changes,
    Draft,
    Mender,
    Repair,
    Sample,
    Span,
    are_seats,
    field_of,
    mirrored,
    within,
)
from cardbots.rules.whist.cards import WHIST_SUIT_STRIDE, whist_cards, whist_suits
from cardbots.rules.whist.option_kinds import NO_TRUMP
from cardbots.rules.whist.options import FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS, WhistRules
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whist.spans import spans, streak_guesses
from cardbots.rules.whist.view import Bid, EarlierRound, Play, VisibleCard, WhistView


class WhistMender(Mender[WhistView]):
    game = "whist"
    cards = whist_cards
    unseen_options = (
        *("exact_base", "exact_step", "exact_scoring", "miss_scoring", "miss_step", "score_table"),
        *("streak_bonus", "streak_penalty"),
    )
    rule_bound_fields = ("bids", "plays", "seat", "tricksWon", "trumpCard")
    abridged_fields = ("earlierRounds",)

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
        yield from streak_guesses(views)

    @classmethod
    def abridged(cls, view: WhistView) -> WhistView:
        return replace(view, earlier_rounds=()) if view.earlier_rounds else view

    @classmethod
    def spans(cls, samples: Sequence[Sample]) -> Iterator[tuple[int, Span]]:
        return spans(samples)

    @classmethod
    def options_deciding_moves(cls, view: WhistView) -> Set[str]:
        is_bidding = len(view.bids) < view.rules.players
        return {"bidding", "hook", "hook_from_size", "players"} if is_bidding else {"must_trump"}

    def _position(self, draft: Draft[WhistView]) -> WhistPosition:
        try:
            position = WhistPosition(draft.view)
        except UnreadableError as error:  # An earlier round can be done without.
            if field_of(error) != "earlierRounds":
                raise
            raise ViewError(error.field, error.cause) from None
        if position.state.is_bidding == bool(self.listed):
            cause = "by allowedMoves, the bidding is " + (
                "over" if self.listed else "still going on"
            )
            raise ViewError("whist.bids", cause)
        return position

    def _repairs(self, field: str) -> Iterator[Repair]:
        view, rules = self.view, self.view.rules
        if field == "earlierRounds":
            yield self._sound_rounds(view)
            return
        if (players := self._players()) != rules.players:
            yield Repair(rules={"players": players})
            yield Repair(rules={"players": players, "deck": "full"})
            yield Repair(rules={"players": players, "round_sizes": (), "deck": "full"})
        if (
            field == "cardsPerPlayer"
            or (self._dealt_cards() | self._trump_card()) & ~rules._compiled.pack
        ):
            yield Repair(rules={"deck": "full"})
        if field in ("hand", "plays", "visibleCards", "trumpCard", "trumpSuit"):
            yield from self._trump_repairs(field)
        if field in ("bids", "plays", "seat"):
            yield from self._mirror()
        if field in ("bids", "seat") and not self.listed:
            yield Repair(rules={"bidding": "in-turn" if view.bids else "secret"})
        if field in ("round", "scores", "streaks"):
            yield Repair({field: None if field == "round" else ()})
        elif field in ("trumpCard", "trumpSuit") and (suit := _trump(view)):
            own_order = {"trump_order": (suit,), "no_trump_sizes": ()}
            advice = (
                f"Took {suit} as the trump; if it is, set noTrumpSizes or trumpOrder in "
                "whist.rules to match your table"
            )
            yield Repair({"trump_card": None, "trump_suit": suit}, own_order, advice=advice)
        elif field == "trumpCard":
            yield Repair(rules={"no_trump_sizes": (view.cards_per_player,)})
        elif field == "bids":
            yield Repair(rules={"hook": False})
        elif field == "tricksWon":
            yield Repair({"tricks_won": ()})
        elif field == "plays":
            yield Repair(rules={"must_trump": False})
        elif field in ("hand", "visibleCards"):
            yield from self._sight_repairs()

    def _sound_rounds(self, view: WhistView) -> Repair:
        """The earlier rounds that `view`'s rules allow."""
        rules, rounds = view.rules._compiled, self.view.earlier_rounds
        sound = tuple(each for each in rounds if is_sound_round(each, rules))
        return Repair({"earlier_rounds": sound}, advice=REMEDIES["round-left-out"])

    def _trump_repairs(self, field: str) -> Iterator[Repair]:
        view = self.view
        is_dealt = self._trump_card() & self._dealt_cards()
        if is_dealt or (field.startswith("trump") and _trump(view)):
            yield Repair(rules={"trump_from": "dealer"})
        if is_dealt:
            advice = "Took only the suit of whist.trumpCard; send whist.trumpSuit in its place"
            yield Repair({"trump_card": None, "trump_suit": _trump(view)}, advice=advice)
        else:
            yield Repair(rules={"trump_from": "stock"})

    def _sight_repairs(self) -> Iterator[Repair]:
        view, stated = self.view, self.view.rules.one_card_rounds
        if view.visible_cards and not self.listed:
            sight, changes = "forehead", {"hand": ()}
        else:
            sight, changes = "open" if view.hand else "blind", {"visible_cards": ()}
        if view.round is not None and {stated, sight} == {"forehead", "blind"}:
            # The stated rule may hold at the match's other end.
            for both in "forehead-then-blind", "blind-then-forehead":
                yield Repair(changes, {"one_card_rounds": both})
        yield Repair(changes, {"one_card_rounds": sight})

    def _mirror(self) -> Iterator[Repair]:
        """If the second to play, or to bid, sits before the first."""
        view, players = self.view, self.view.rules.players
        lists = {name: getattr(view, name) for name in ("bids", "plays", "visible_cards")}
        named = [seat for entries in lists.values() for seat, _ in entries]
        if players == FEWEST_PLAYERS or not are_seats([view.seat, view.starter, *named], players):
            return
        if view.plays:
            first, second, *_ = *(seat for seat, _ in view.plays[:2]), view.seat
            goes_back = (first - second) % players == 1
        else:
            seats = {view.seat, *dict(view.bids)}
            goes_back = seats == {(view.starter - n) % players for n in range(len(view.bids) + 1)}
            goes_back &= bool(view.bids) and (view.starter - view.seat) % players == len(view.bids)
        if goes_back:
            seat_for = mirrored(range(players), view.seat)
            changes: dict[str, object] = {"starter": seat_for[view.starter]}
            for (name, entries), kind in zip(lists.items(), (Bid, Play, VisibleCard), strict=True):
                changes[name] = [kind(seat_for[seat], value) for seat, value in entries]
            for name in "tricks_won", "scores", "streaks":
                changes[name] = mirrored(getattr(view, name), view.seat)
            changes["earlier_rounds"] = [_reseated(each, seat_for) for each in view.earlier_rounds]
            yield Repair(changes, advice=MIRRORED, seats=seat_for)

    def _players(self) -> int:
        view = self.view
        by_seat = view.tricks_won or view.scores or view.streaks or (self.listed and view.bids)
        seats = [view.seat, view.starter, *(s for s, _ in (*view.bids, *view.visible_cards))]
        least = 1 + max(seat if isinstance(seat, int) else 0 for seat in seats)
        players = max(len(by_seat) if by_seat else view.rules.players, least, FEWEST_PLAYERS)
        if players > MOST_PLAYERS:
            raise InputError(
                "whist", f"names {players} seats, over the limit of {MOST_PLAYERS} players"
            )
        return players

    def _trump_card(self) -> int:
        """As a set."""
        card = self.view.trump_card
        return bit_set(self._read_cards([card] if card else [], "trumpCard"))

    def _dealt_cards(self) -> int:
        view = self.view
        cards = [*self.hand, *self._played(view.plays)]
        cards += self._read_cards((card for _, card in view.visible_cards), "visibleCards[].card")
        return bit_set(cards)

    def _bare(self) -> Draft[WhistView]:
        """The hand, the bids and the tricks won, with stand-ins for cards that one deck lacks."""
        view, suit, players = self.view, _trump(self.given), self._players()
        is_kept = players == view.rules.players
        is_short = is_kept and not self._dealt_cards() & ~view.rules._compiled.pack
        is_short &= (
            within(view.cards_per_player, len(self.hand), MOST_TRICKS) <= view.rules._largest_hand
        )
        rules = replace(
            view.rules,
            players=players,
            bidding="in-turn",
            hook=False,
            round_sizes=view.rules.round_sizes if is_kept else (),
            no_trump_sizes=(),
            trump_order=(suit or NO_TRUMP,),
            one_card_rounds="open" if self.hand else "blind",
            deck=view.rules.deck if is_short else "full",
        )
        self._free = rules._compiled.pack
        hand = self._kept_hand(rules._largest_hand, self._take) or self._middling_hand(rules)
        seat, size = within(view.seat, 0, players - 1), len(hand) or 1
        bare = WhistView(
            rules=rules,
            seat=seat,
            starter=seat,
            cards_per_player=size,
            hand=[whist_cards.names[card] for card in hand],
            trump_suit=suit,
        )
        if self.listed:
            return Draft(replace(bare, bids=self._needs(self._tricks_won(players), size)))
        made = [within(bid, 0, size) for other, bid in view.bids if other != seat][: players - 1]
        starter = (seat - len(made)) % players
        bids = [Bid((starter + place) % players, bid) for place, bid in enumerate(made)]
        return Draft(replace(bare, starter=starter, bids=bids))

    def _extras(self, bare: WhistView) -> Iterator[Iterable[Repair]]:
        view, own = self.view, self.view.rules
        if self.listed:
            yield self._rounds_so_far(bare)
            yield [Repair(rules={"bidding": own.bidding})]
        else:
            as_sent = {"starter": view.starter, "bids": view.bids}
            yield Repair(as_sent, {"bidding": own.bidding}), Repair(as_sent, {"bidding": "secret"})
            yield [Repair(rules={"hook": own.hook})]
        trumps = {"trump_order": own.trump_order, "no_trump_sizes": own.no_trump_sizes}
        yield Repair({"trump_card": view.trump_card}, trumps), Repair(rules=trumps)
        sight = {"one_card_rounds": own.one_card_rounds}
        yield [Repair({"visible_cards": view.visible_cards}, sight)]
        for field in "scores", "streaks", "round", "earlier_rounds":
            yield [Repair({field: getattr(view, field)})]

    def _rounds_so_far(self, bare: WhistView) -> Iterator[Repair]:
        """The tricks won and the one on the table, with as many earlier plays as can stand."""
        view, players, held = self.view, bare.rules.players, len(bare.hand)
        finished = len(view.plays) - len(view.plays) % players
        leader = (bare.seat - len(view.plays)) % players
        trick = [
            Play((leader + place) % players, whist_cards.names[self._take_played(card, bare)])
            for place, card in enumerate(self._played(view.plays[finished:]))
        ]
        won = self._tricks_won(players)
        kept = list(won)
        while held + sum(kept) > bare.rules._largest_hand:  # These come off the bids instead.
            kept[kept.index(max(kept))] -= 1
        size = held + sum(kept)
        bids = self._needs([all_won - some for all_won, some in zip(won, kept, strict=True)], size)
        so_far = {"cards_per_player": size, "bids": bids, "tricks_won": kept}
        starter = within(view.starter, 0, players - 1) if any(kept) else leader
        for tricks in range(min(finished // players, sum(kept)), -1, -1):
            plays = [*view.plays[finished - tricks * players : finished], *trick]
            yield Repair(so_far | {"starter": starter, "plays": plays})
        # At this table the winner of a trick may not lead the next.
        yield Repair({"starter": leader, "plays": trick})

    def _needs(self, won: Sequence[int], most: int) -> list[Bid]:
        """Each seat's bid, less these tricks."""
        bids = {seat: within(bid, 0, MOST_TRICKS) for seat, bid in self.view.bids}
        return [Bid(s, within(bids.get(s, 0) - tricks, 0, most)) for s, tricks in enumerate(won)]

    def _tricks_won(self, players: int) -> list[int]:
        """As the view gives them, or else by its plays. Of equal cards, the next leader's won."""
        view, trump = self.view, _trump(self.given)
        if len(view.tricks_won) == players:
            return [within(tricks, 0, MOST_TRICKS) for tricks in view.tricks_won]
        plays = view.plays[: MOST_TRICKS * players]
        cards, seats = self._played(plays), [*(seat for seat, _ in plays), view.seat]
        won = [0] * players
        for end in range(players, len(cards) + 1, players):
            led = _suit(cards[end - players])
            strengths = [
                (_suit(card) == trump, _suit(card) == led, card, seats[place] == seats[end], place)
                for place, card in enumerate(cards[end - players : end], end - players)
            ]
            *_, place = max(strengths)
            won[within(seats[place], 0, players - 1)] += 1
        return won

    def _played(self, plays: Sequence[Play]) -> list[int]:
        return self._read_cards((card for _, card in plays), "plays[].card")

    def _take_played(self, card: int, bare: WhistView) -> int:
        """The first of two equal cards wins, so one that is held too gets a higher stand-in."""
        if whist_cards.names[card] in bare.hand:
            higher = (c for c in members(self._free) if c > card and _suit(c) == _suit(card))
            card = next(higher, card)
        return self._take(card)

    def _take(self, card: int) -> int:
        """The card, or if it is taken already, the free one most like it."""
        nearest = min(members(self._free), key=lambda c: (_suit(c) != _suit(card), abs(c - card)))
        self._free ^= 1 << nearest
        return nearest

    def _middling_hand(self, rules: WhistRules) -> list[int]:
        """For a bid without a hand. One card is simply bid blind."""
        size = within(self.given.cards_per_player, 1, rules._largest_hand)
        by_rank = sorted(members(self._free), key=lambda card: card % WHIST_SUIT_STRIDE)
        return [by_rank[(2 * n + 1) * len(by_rank) // (2 * size)] for n in range(size) if size > 1]


def _reseated(earlier: EarlierRound, seat_for: Sequence[int]) -> EarlierRound:
    """What is no seat stays as it is, for the check to find."""
    new = dict(enumerate(seat_for))
    return replace(
        earlier,
        starter=new.get(earlier.starter, earlier.starter),
        bids=[Bid(new.get(seat, seat), bid) for seat, bid in earlier.bids],
        plays=[Play(new.get(seat, seat), card) for seat, card in earlier.plays],
    )


def _suit(card: int) -> str:
    return whist_suits.names[card // WHIST_SUIT_STRIDE]


def _trump(view: WhistView) -> str | None:
    if view.trump_card is not None:
        return _suit(whist_cards.read(view.trump_card, "whist.trumpCard"))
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
