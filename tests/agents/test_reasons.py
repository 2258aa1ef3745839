"""Each reason is true of its position, as the plain model of the rules sees it."""

import copy
import itertools
import random
from collections import Counter

import pytest

from cardbots.agents import Roster
from cardbots.agents.reason import SHARED_SENTENCES
from cardbots.agents.registry import SPECS
from cardbots.rules import Limit, Turn
from cardbots.rules.game import hand_of
from tests.model import whist, whot
from tests.rules import generators

ROSTER = Roster()
CHECKS_OF_A_CODE = 150
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def games(name, tables):
    """Yield a game before each of its first moves."""
    rng = random.Random(f"reasons {name}")
    for _ in range(tables):
        _, game = generators.table(name, rng)
        for move in itertools.islice(generators.random_moves(game, rng), 70):
            yield game
            game.play(move)


def candidates(name, tables):
    for number, game in enumerate(games(name, tables)):
        agent = ROSTER["heuristic" if number % 5 else "hard"]
        decision = agent.decide(game.view(), seed=1, explain=True, limit=Limit(iterations=12))
        for candidate in decision.candidates:
            yield game, candidate


def after(game, move):
    later = copy.copy(game)
    later.play(move)
    return later


def rank(card):
    return RANKS.index(card[:-1])


def suit(card):
    return whist.SUITS[card[-1]]


class WhistTable:
    def __init__(self, game, move):
        self.game, self.view, self.move, self.card = game, game.view(), move, move.card
        view, self.players = self.view, game.players
        self.trump = view.trump_suit or (view.trump_card and suit(view.trump_card))
        self.trick = view.plays[len(view.plays) - len(view.plays) % self.players :]
        self.bids = dict(view.bids)
        self.won = view.tricks_won or [0] * self.players
        self.needed = self.bids.get(view.seat, 0) - self.won[view.seat]
        self.to_come = [(view.seat + n) % self.players for n in range(1, self.players)]
        self.to_come = self.to_come[: self.players - len(self.trick) - 1]
        seen = {*view.hand, view.trump_card, *(play.card for play in view.plays)}
        self.unseen = set(whist.deck(whist.PRESETS["standard"] | game.rules.options())) - seen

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
        theirs = [card for seat in self.to_come for card in hand_of(self.game, seat)]
        return self.is_ahead and not any(self.beats(card, self.card) for card in theirs)

    @property
    def sure_trumps(self):
        return sum(suit(card) == self.trump and not self.higher(card) for card in self.view.hand)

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
        sheet = self.game.rules._compiled.sheet(self.view.cards_per_player)
        points, won = sheet[self.bids[self.view.seat]], self.won[self.view.seat]
        return points[won + 1] - points[won]


def leads_a_void(t, p):
    is_side_suit = t.trump and t.trump != p["suit"] == suit(t.card)
    return not t.trick and is_side_suit and t.has_shown_no(p["seat"], p["suit"])


def is_kept(t, p):
    return p["card"] in t.view.hand and p["card"] != t.card


WHIST_CLAIMS = {
    "bid-on-sure-trumps": lambda t, p: t.move.bid == p["count"] == t.sure_trumps,
    "bid-below-sure-trumps": lambda t, p: t.move.bid < p["count"] == t.sure_trumps,
    "bid-risks-too-few": lambda t, p: p["bid"] == t.move.bid > t.sure_trumps,
    "bid-risks-too-many": lambda t, p: p["bid"] == t.move.bid < t.view.cards_per_player,
    "bid-looks-safe": lambda t, p: p["bid"] == t.move.bid and p.get("make_chance", 1) == 1,
    "lead-risks-trump": lambda t, p: leads_a_void(t, p) and t.needed > 0,
    "lead-invites-trump": lambda t, p: leads_a_void(t, p) and t.needed == 0,
    "lead-best-needed": lambda t, p: not t.higher(t.card) and t.needed == p["count"] > 0,
    "lead-best-unwanted": lambda t, _: not t.higher(t.card) and t.needed == 0,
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
    "ducks-and-keeps": lambda t, p: not t.is_ahead and is_kept(t, p) and t.needed == p["count"],
    "lost-bid-wants-tricks": lambda t, _: t.worth_of_a_trick > 0,
    "lost-bid-shuns-tricks": lambda t, _: t.worth_of_a_trick < 0,
    "lost-bid-spoils": lambda t, _: t.worth_of_a_trick == 0,
}


class WhotTable:
    def __init__(self, game, move):
        self.game, self.view, self.move, self.card = game, game.view(), move, move.card
        self.rules, self.seat = whot.STANDARD | game.rules.options(), game.to_move
        self.rest = list(self.view.hand)
        if move.card:
            self.rest.remove(move.card)
        seated = [seat for seat, size in enumerate(self.view.hand_sizes) if size]
        self.neighbour = min(seated, key=lambda seat: (seat - self.seat - 1) % game.players)
        self.suit = move.call or (move.card and whot.suit(move.card))
        self.held = sum(whot.suit(card) == self.suit for card in self.rest)
        self.action = move.card and whot.action(self.rules, move.card)
        self.playable = {each.card for each in game.legal_moves()}

    def then(self, claim):
        """A limit on turns, or the market's end, may finish the deal first."""
        later = after(self.game, self.move)
        return len(later.results) > len(self.game.results) or claim(later)

    def goes_out(self, game, move):
        later = after(game, move)
        if len(later.results) > len(game.results):
            deal = later.results[-1]
            return deal.ending == "max-turns" or not deal.hands[self.seat]
        moves = later.legal_moves()
        if later.to_move == self.seat:
            return any(self.goes_out(later, each) for each in moves if not each.draw)
        return len(moves) == 1 and self.goes_out(later, moves[0])

    def drew_on(self, seat):
        turns = [turn for turn in self.view.history if isinstance(turn, Turn)]
        last = max(at for at, turn in enumerate(turns) if turn.seat == seat)
        top = [turn.move for turn in turns[:last] if turn.move.card][-1]
        return turns[last].move.draw and (top.call or whot.suit(top.card))

    def followers(self, later):
        playable = {move.card for move in later.legal_moves()}
        return later.to_move == self.seat and sum(card in playable for card in self.rest)


def owes(count):
    return lambda later: later.view().pending_pick == count


WHOT_CLAIMS = {
    "goes-out": lambda t, _: not t.rest and t.goes_out(t.game, t.move),
    "forced-win": lambda t, _: t.rest and t.goes_out(t.game, t.move),
    "passes-debt": lambda t, p: t.view.pending_pick and t.then(owes(p["count"])),
    "clears-debt": lambda t, p: t.view.pending_pick == p["count"] and t.then(owes(0)),
    "takes-debt": lambda t, p: t.move.draw and 0 < p["count"] <= t.view.pending_pick,
    "draw-keeps-whot": lambda t, _: t.move.draw and "whot" in t.playable,
    "draw-keeps-hand": lambda t, p: t.move.draw and p["card"] in t.playable,
    "keeps-drawn-card": lambda t, p: t.move.pass_ and p["card"] == t.view.just_drew,
    "ends-turn": lambda t, _: t.move.pass_ and t.view.doubling,
    "opens-double": lambda t, p: t.then(lambda later: t.followers(later) == p["count"]),
    "strands-actions": lambda t, _: (
        not t.rules["finishOnAction"] and all(whot.action(t.rules, card) for card in t.rest)
    ),
    "stops-leader": lambda t, p: (
        t.action not in (None, "holdOn")
        and p["seat"] == t.neighbour
        and t.view.hand_sizes[p["seat"]] == p["count"] <= 2
    ),
    "general-market": lambda t, _: t.action == "generalMarket",
    "pick": lambda t, p: t.action in whot.PICKS and t.then(owes(p["count"])),
    "keeps-turn": lambda t, p: t.then(lambda later: t.followers(later) == p["count"]),
    "keeps-turn-stuck": lambda t, _: t.then(lambda later: str(t.followers(later)) == "0"),
    "skips": lambda t, p: (
        p["seat"] == t.neighbour and t.then(lambda later: later.to_move != t.neighbour)
    ),
    "suit-they-drew-on": lambda t, p: t.suit == p["suit"] == t.drew_on(t.neighbour),
    "call-held": lambda t, p: t.move.call == p["suit"] and t.held == p["count"] > 0,
    "call-unheld": lambda t, p: t.move.call == p["suit"] and not t.held,
    "sheds-points": lambda t, p: (
        whot.count([t.card]) == p["count"] and t.rules["match"] != "single"
    ),
    "last-of-suit": lambda t, p: t.suit == p["suit"] and not t.held,
    "suit-held": lambda t, p: t.suit == p["suit"] and t.held == p["count"] > 0,
}


@pytest.mark.parametrize(
    ("name", "table", "claims", "tables"),
    [("whist", WhistTable, WHIST_CLAIMS, 30), ("whot", WhotTable, WHOT_CLAIMS, 60)],
    ids=["whist", "whot"],
)
def test_every_reason_comes_up_and_is_true(name, table, claims, tables):
    claims = claims | {"only-move": lambda t, _: len(t.game.legal_moves()) == 1}
    met = Counter()
    for game, candidate in candidates(name, tables):
        met[code := candidate.reason_code] += 1
        if met[code] <= CHECKS_OF_A_CODE:
            facts = table(game, candidate.move)
            assert claims[code](facts, candidate.reason_parameters), (candidate, game.view())
    assert met.keys() == {*SPECS[name].search.sentences, *SHARED_SENTENCES}
