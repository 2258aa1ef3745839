"""What each of Whist's reason codes claims, in terms of the plain model of the rules."""

import copy

from cardbots.rules.game import hand_of
from tests.model import whist

rank = whist.height


def suit(card):
    return whist.SUITS[card[-1]]


def model_of(view, seed):
    """With the hidden cards dealt at random."""
    model, dealt = whist.Whist(view.rules.options()), view.sample(seed)
    seats, trump = range(model.players), view.trump_suit or view.trump_card
    model.size, model.between_deals = view.cards_per_player, False
    model.hands = [list(hand_of(dealt, seat)) for seat in seats]
    model.trump = trump and (trump[0].upper() if view.trump_suit else whist.suit(trump))
    model.starter = view.starter
    model.seat, model.bids = view.seat, [dict(view.bids).get(seat) for seat in seats]
    model.won = list(view.tricks_won or [0] * model.players)
    model.trick = [card for _, card in view.plays[sum(model.won) * model.players :]]
    return model


class Claim:
    def __init__(self, view, candidate, hint, seed):
        self.view, self.move, self.card = view, candidate.move, candidate.move.card
        self.model, self.candidate, self.hint = model_of(view, seed), candidate, hint
        self.others = [each for each in hint.candidates if each is not candidate]
        self.odds = hint.trick_odds if candidate.move == hint.move else ()
        self.players = view.rules.players
        self.trump = view.trump_suit or (view.trump_card and suit(view.trump_card))
        self.trick = view.plays[len(view.plays) - len(view.plays) % self.players :]
        self.bids = dict(view.bids)
        self.won = view.tricks_won or [0] * self.players
        self.needed = self.bids.get(view.seat, 0) - self.won[view.seat]
        self.to_come = [(view.seat + n) % self.players for n in range(1, self.players)]
        self.to_come = self.to_come[: self.players - len(self.trick) - 1]
        self.hand, stock = view.hand, [view.trump_card]
        if view.rules.trump_from == "dealer" and view.trump_card:
            is_dealer = view.seat == (view.starter - 1) % self.players
            self.hand, stock = view.hand or stock * is_dealer, []
        seen = {*self.hand, *stock, *(play.card for play in view.plays)}
        self.unseen = set(whist.deck(self.model.rules)) - seen

    def beats(self, card, other):
        return rank(card) > rank(other) if suit(card) == suit(other) else suit(card) == self.trump

    def leader(self, plays):
        best = plays[0]
        for play in plays:
            best = play if self.beats(play[1], best[1]) else best
        return best[0]

    def higher(self, card):
        return sum(suit(c) == suit(card) and rank(c) > rank(card) for c in self.unseen)

    @property
    def is_ahead(self):
        return self.leader([*self.trick, (self.view.seat, self.card)]) == self.view.seat

    @property
    def wins_for_sure(self):
        theirs = [card for seat in self.to_come for card in self.model.hands[seat]]
        return self.is_ahead and not any(self.beats(card, self.card) for card in theirs)

    @property
    def sure_trumps(self):
        return sum(suit(card) == self.trump and not self.higher(card) for card in self.hand)

    def has_shown_no(self, seat, name):
        plays, size = self.view.plays, self.players
        return any(
            play.seat == seat and suit(play.card) != name == suit(plays[at - at % size].card)
            for at, play in enumerate(plays)
        )

    @property
    def worth_of_a_trick(self):
        if 0 <= self.needed <= len(self.view.hand):
            return None
        bid, won = self.bids[self.view.seat], self.won[self.view.seat]
        now, then = (
            whist.round_score(self.model.rules, self.model.size, bid, n) for n in (won, won + 1)
        )
        return then - now

    def own_higher(self):
        return any(suit(c) == suit(self.card) and rank(c) > rank(self.card) for c in self.view.hand)

    @property
    def tops_the_others(self):
        theirs = [card for seat in self.to_come for card in self.model.hands[seat]]
        return not any(suit(c) == suit(self.card) and rank(c) > rank(self.card) for c in theirs)

    @property
    def could_win(self):
        plays = ([*self.trick, (self.view.seat, card)] for card in self.model.legal())
        return self.view.seat in map(self.leader, plays)

    @property
    def is_likeliest(self):
        chances = (each.reason_parameters.get("make_chance", 0) for each in self.others)
        return max(chances) <= self.candidate.reason_parameters.get("make_chance", 1)

    @property
    def richest(self):
        return max(self.others, key=lambda each: each.value)

    def tricks_at_random(self, rng):
        model = copy.deepcopy(self.model)
        model.play(str(self.move))
        while not model.between_deals:
            model.play(rng.choice(model.legal()))
        return model.won[self.view.seat]

    def check_forecasts(self, parameters, rng):
        """What is called certain comes about however anyone plays, unless our later moves count."""
        bid = self.bids.get(self.view.seat, self.move.bid)
        has_later_choices = len(self.view.hand) > 1 + bool(self.card)
        if self.candidate.value_margin == 0 and has_later_choices:
            return
        tricks = self.tricks_at_random(rng)
        assert parameters.get("make_chance") != (0 if tricks == bid else 1)
        assert not self.odds or self.odds[tricks]


def leads_a_void(t, p):
    is_side_suit = t.trump and t.trump != p["suit"] == suit(t.card)
    return not t.trick and is_side_suit and t.has_shown_no(p["seat"], p["suit"])


def is_best_left(t, p):
    return suit(t.card) == p["suit"] and not t.higher(t.card) and not t.own_higher()


def keeps_for_later(t, p):
    return not t.is_ahead and is_kept(t, p) and t.needed == p["count"]


def is_kept(t, p):
    return p["card"] in t.view.hand and p["card"] != t.card


CLAIMS = {
    "bid-on-sure-trumps": lambda t, p: t.move.bid == p["count"] == t.sure_trumps,
    "bid-below-sure-trumps": lambda t, p: t.move.bid < p["count"] == t.sure_trumps,
    "bid-risks-too-few": lambda t, p: p["bid"] == t.move.bid > t.sure_trumps,
    "bid-risks-too-many": lambda t, p: p["bid"] == t.move.bid < t.view.cards_per_player,
    "bid-looks-safe": lambda t, p: p["bid"] == t.move.bid and p.get("make_chance", 1) >= 0.99,
    "bid-likeliest": lambda t, p: p["bid"] == t.move.bid and t.is_likeliest,
    "lead-risks-trump": lambda t, p: leads_a_void(t, p) and t.needed > 0,
    "lead-invites-trump": lambda t, p: leads_a_void(t, p) and t.needed == 0,
    "lead-best-needed": lambda t, p: is_best_left(t, p) and t.needed == p["count"] > 0,
    "lead-best-unwanted": lambda t, p: is_best_left(t, p) and t.needed == 0,
    "lead-top-needed": lambda t, p: t.tops_the_others and t.needed == p["count"] > 0,
    "lead-top-unwanted": lambda t, _: t.tops_the_others and t.needed == 0,
    "lead-to-lose": lambda t, p: t.higher(t.card) == p["count"] > 0 == t.needed,
    "lead-keeps-winner": lambda t, p: t.higher(t.card) and is_kept(t, p) > t.higher(p["card"]),
    "lead-can-be-beaten": lambda t, p: t.higher(t.card) == p["count"] > 0 and t.needed > 0,
    "takes-needed-trick": lambda t, p: t.wins_for_sure and t.needed == p["count"] > 0,
    "takes-unwanted-trick": lambda t, _: t.wins_for_sure and t.needed == 0,
    "tries-for-trick": lambda t, p: t.is_ahead and t.needed > 0 < len(t.to_come) == p["count"],
    "risks-unwanted-trick": lambda t, _: t.is_ahead and t.needed == 0 and t.to_come,
    "gives-up-needed-trick": lambda t, _: not t.is_ahead and t.needed == len(t.view.hand),
    "leaves-unwanted-trick": lambda t, p: (
        not (t.is_ahead or t.to_come)
        and t.leader(t.trick) == p["seat"]
        and t.won[p["seat"]] == t.bids[p["seat"]]
    ),
    "sheds-safely": lambda t, p: not t.is_ahead and t.needed == 0 and p["card"] == t.card,
    "ducks-and-keeps": lambda t, p: t.could_win and keeps_for_later(t, p),
    "cannot-win": lambda t, p: not t.could_win and keeps_for_later(t, p),
    "lost-bid-wants-tricks": lambda t, _: t.worth_of_a_trick > 0,
    "lost-bid-shuns-tricks": lambda t, _: t.worth_of_a_trick < 0,
    "lost-bid-spoils": lambda t, _: t.worth_of_a_trick == 0,
    "best-chance": lambda t, _: t.card and t.is_likeliest,
    "spoils-bid": lambda t, p: (
        p["seat"] != t.view.seat and t.won[p["seat"]] <= t.bids.get(p["seat"], 0)
    ),
    "for-the-match": lambda t, _: (
        t.candidate.value < t.richest.value and t.candidate.match_chance >= t.richest.match_chance
    ),
    "for-the-streak": lambda t, _: (
        t.model.rules["streakLength"] and t.candidate.value < t.richest.value
    ),
}
