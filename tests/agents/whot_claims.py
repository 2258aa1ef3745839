"""What each of Whot's reason codes claims, in terms of the plain model of the rules."""

import random
from collections import Counter

from tests.model import whot


def model_of(view, seed):
    """From a full view, with the unseen cards dealt at random."""
    rng, sizes = random.Random(seed), view.hand_sizes
    model = whot.Whot(view.rules.options(), len(sizes), 0, lambda pile: rng.sample(pile, len(pile)))
    model.pile = [*view.discards, *filter(None, [view.top_card])]
    unseen = list((Counter(whot.pack(model.rules)) - Counter([*view.hand, *model.pile])).elements())
    rng.shuffle(unseen)
    model.hands = [
        list(view.hand) if seat == view.seat else [unseen.pop() for _ in range(size)]
        for seat, size in enumerate(sizes)
    ]
    model.market, model.alive = unseen, [seat for seat, size in enumerate(sizes) if size]
    model.seat, model.call, model.debt = view.seat, view.called_suit, view.pending_pick or 0
    model.going_again, model.just_drew = bool(view.going_again), view.just_drew
    model.turn, model.between_deals = view.turn, False
    played = [at for at, turn in enumerate(view.history) if turn.move.card]
    model.last_player = view.history[played[-1]].seat if played else None
    since = view.history[played[-1] + 1 if played else 0 :]
    model.passed = {turn.seat for turn in since if turn.move.draw and not turn.drawn}
    model.run = []
    for turn in reversed(view.history if view.doubling else ()):
        if turn.seat != view.seat or whot.number(turn.move.card or "x-0") != whot.number(
            view.top_card
        ):
            break
        model.run.append(turn.move.card)
    return model


def after(model, move):
    later = model.copy()
    later.play(move)
    return later


def wins_by_force(model, move, seat, tried):
    """A long run reaches one position in many orders, so `tried` keeps those already met."""
    later = after(model, move)
    if later.between_deals:
        return later.deal_winners == [seat]
    if later.seat != seat:
        return later.legal() == ["draw"] and wins_by_force(later, "draw", seat, tried)
    cards = (*map(tuple, later.hands), frozenset(later.run), later.pile[-1], later.call)
    position = (*cards, later.debt, later.turn, *later.legal())
    if position in tried:
        return False
    tried.add(position)
    moves = sorted(later.legal(), key=lambda each: links(each, later.hands[seat]))
    return any(wins_by_force(later, each, seat, tried) for each in moves)


def links(move, hand):
    """Playing the card with the fewest first finds a long run far sooner."""
    if "-" not in move:
        return len(hand) + 1
    return sum(
        whot.suit(card) == whot.suit(move) or whot.number(card) == whot.number(move)
        for card in hand
    )


class Claim:
    def __init__(self, view, candidate, hint, seed):
        self.view, self.move, self.card, self.seat = (
            view,
            candidate.move,
            candidate.move.card,
            view.seat,
        )
        self.candidate, self.hint = candidate, hint
        self.model = model = model_of(view, seed)
        self.rules, self.later = model.rules, after(model, str(self.move))
        self.rest, self.neighbour = self.later.hands[self.seat], model.after(self.seat)
        self.suit = self.move.call or (self.card and whot.suit(self.card))
        self.held = sum(whot.suit(card) == self.suit for card in self.rest)
        self.playable = [card for card in view.hand if model.fits(card)]
        self.unseen = set(model.market).union(
            *model.hands[: self.seat], *model.hands[self.seat + 1 :]
        )
        self.goes_on = not self.later.between_deals

    @property
    def wins(self):
        return wins_by_force(self.model, str(self.move), self.seat, set())

    def gained(self, seat, since=None, until=None):
        return len((until or self.later).hands[seat]) - len((since or self.model).hands[seat])

    @property
    def must_draw(self):
        """The cards that the next seat takes if it does not answer."""
        later = self.later.copy()
        if later.run:
            later.end_turn()
        paid = later.copy()
        if later.debt:
            paid.pay_debt()
        return self.gained(self.neighbour, later, paid)

    @property
    def can_be_answered(self):
        return any(map(self.later.answers, self.unseen))

    @property
    def followers(self):
        return sum(map(self.later.fits, self.rest)) if self.later.seat == self.seat else None

    @property
    def is_skipped(self):
        return self.later.seat not in (self.seat, self.neighbour)

    @property
    def takes_the_last(self):
        return self.move.draw and self.model.market and not self.later.market and not self.goes_on

    def drew_on(self, seat):
        turns = self.view.history
        last = max(at for at, turn in enumerate(turns) if turn.seat == seat)
        top = [turn.move for turn in turns[:last] if turn.move.card][-1]
        return turns[last].move.draw and (top.call or whot.suit(top.card))

    def check_forecasts(self, parameters, rng):  # noqa: ARG002
        if "stuck_chance" in parameters:
            assert self.goes_on or self.rules["afterDraw"] == "until-playable"
            assert self.later.seat == self.neighbour
            assert parameters["stuck_chance"] < 1 or not any(map(self.later.fits, self.unseen))
        if self.candidate.value in (0, 1):
            assert self.candidate.value == 1
            assert self.wins


def keeps_only(t, card):
    return t.move.draw and t.playable == [card]


ENDINGS = {
    "goes-out": lambda t, _: not t.rest,
    "forced-win": lambda t, _: t.card and t.rest and t.wins,
    "draw-wins": lambda t, _: t.takes_the_last and t.wins,
    "sure-win": lambda t, _: t.wins,
    "draw-ends-deal": lambda t, _: t.takes_the_last,
    "ends-deal": lambda t, _: t.rest and not t.goes_on,
    "for-the-count": lambda t, _: (
        t.rules["match"] == "elimination" and t.candidate.value < t.hint.candidates[1].value
    ),
}

# None of these may be said of a move that is sure to end the deal.
EFFECTS = {
    "cannot-finish": lambda t, _: t.card and len(t.view.hand) == 1 and t.rest,
    "passes-debt": lambda t, p: t.model.debt and t.card and t.must_draw == p["count"] > 0,
    "clears-debt": lambda t, p: (
        not t.later.debt and t.gained(t.seat, until=after(t.model, "draw")) == p["count"] > 0
    ),
    "takes-debt": lambda t, p: t.model.debt and t.playable and t.gained(t.seat) == p["count"] > 0,
    "draw-keeps-whot": lambda t, _: keeps_only(t, "whot"),
    "draw-keeps-hand": lambda t, p: keeps_only(t, p["card"]),
    "draw-keeps-all": lambda t, p: t.move.draw and len(t.playable) == p["count"] > 1,
    "keeps-drawn-card": lambda t, p: t.move.pass_ and p["card"] == t.view.just_drew,
    "ends-turn": lambda t, _: t.move.pass_ and t.view.doubling and t.later.seat != t.seat,
    "opens-double": lambda t, p: (
        t.later.run
        and t.followers == p["count"] > 0
        and t.followers == sum(whot.number(card) == whot.number(t.card) for card in t.rest)
    ),
    "opens-run": lambda t, p: t.later.run and t.followers == p["count"] > 0,
    "strands-actions": lambda t, _: (
        not t.rules["finishOnAction"]
        and (t.later.market or t.later.can_reshuffle)
        and all(whot.action(t.rules, card) for card in t.rest)
    ),
    "stops-leader": lambda t, p: (
        p["seat"] == t.neighbour
        and t.view.hand_sizes[p["seat"]] == p["count"] <= 2
        and (t.gained(t.neighbour) or t.must_draw or t.is_skipped)
    ),
    "general-market": lambda t, _: all(t.gained(s) > 0 for s in t.model.alive if s != t.seat),
    "pick": lambda t, p: t.can_be_answered and t.must_draw == p["count"] > 0,
    "pick-unanswerable": lambda t, p: not t.can_be_answered and t.must_draw == p["count"] > 0,
    "pick-empty": lambda t, _: t.later.debt and not t.must_draw,
    "keeps-turn": lambda t, p: t.followers == p["count"] > 0,
    "keeps-turn-stuck": lambda t, _: t.followers == 0,
    "skips": lambda t, p: p["seat"] == t.neighbour and t.is_skipped and "stuck_chance" not in p,
    "suit-they-drew-on": lambda t, p: (
        t.later.seat == t.neighbour and t.suit == p["suit"] == t.drew_on(t.neighbour)
    ),
    "call-held": lambda t, p: t.move.call == p["suit"] and t.held == p["count"] > 0,
    "call-unheld": lambda t, p: t.move.call == p["suit"] and not t.held,
    "sheds-points": lambda t, p: (
        whot.count([t.card]) == p["count"] and t.rules["match"] != "single"
    ),
    "last-of-suit": lambda t, p: t.suit == p["suit"] and not t.held,
    "suit-held": lambda t, p: t.suit == p["suit"] and t.held == p["count"] > 0,
}


def _while_the_deal_goes_on(claim):
    def holds(t, p):
        is_left_to_luck = t.move.draw and t.rules["afterDraw"] == "until-playable"
        return (t.goes_on or (is_left_to_luck and len(t.model.market) > 1)) and claim(t, p)

    return holds


CLAIMS = ENDINGS | {code: _while_the_deal_goes_on(claim) for code, claim in EFFECTS.items()}
