"""How a Whist view is mended, and what it hints about the rules."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from cardbots.ext.whist import reader
from cardbots.rules.cards import bit_set
from cardbots.rules.errors import UnreadableError, ViewError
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
    with_options,
)
from cardbots.rules.whist.cards import WHIST_READER, WHIST_SUIT_STRIDE, whist_cards, whist_suits
from cardbots.rules.whist.option_kinds import NO_TRUMP
from cardbots.rules.whist.options import FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whist.spans import spans, streak_guesses
from cardbots.rules.whist.view import Bid, EarlierRound, Play, VisibleCard, WhistView
from cardbots.rules.wording import in_words


class WhistMender(Mender[WhistView]):
    game = "whist"
    cards = whist_cards
    reader = WHIST_READER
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
        with in_words(draft.view, self.game):
            reader.check_phase_of(position.state, bool(self.listed))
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
        sound = tuple(each for each in rounds if reader.is_sound_round(each, rules))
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
        with in_words(self.view, self.game):
            return reader.seats_shown(self.view, self.view.rules._compiled, bool(self.listed))

    def _trump_card(self) -> int:
        """As a set."""
        card = self.view.trump_card
        return bit_set(self._read_cards([card] if card else [], "trumpCard"))

    def _dealt_cards(self) -> int:
        view = self.view
        cards = self.hand + self._read_cards((card for _, card in view.plays), "plays[].card")
        cards += self._read_cards((card for _, card in view.visible_cards), "visibleCards[].card")
        return bit_set(cards)

    def _last_resort(self) -> Draft[WhistView]:
        fields, options = reader.rebuilt(self.view, self.view.rules._compiled, self.allowed)
        fields["bids"] = list(map(Bid._make, fields["bids"]))
        fields["plays"] = list(map(Play._make, fields["plays"]))
        return Draft(WhistView(rules=with_options(self.view.rules, options), **fields))

    def _salvage(self, rebuilt: WhistView) -> Iterator[Repair]:
        if self.view.earlier_rounds:
            yield self._sound_rounds(rebuilt)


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
