"""Deals fit the view, and count as much as they are likely: when dealt, sampled or enumerated."""

import copy
import itertools
import math
import random
from collections import Counter
from dataclasses import replace

import pytest
from scipy.stats import chisquare

from cardbots.agents import Roster
from cardbots.rules import Move, Turn, WhistGame, WhistRules, WhistView, WhotRules, WhotView
from cardbots.rules.game import hand_of
from tests.agents.whist_claims import model_of
from tests.ext.searchers import exact, sampled
from tests.model import whist
from tests.rules import generators

HARD = Roster()["hard"]
# With no trust in the policy, opponents are taken to play at random, which can be counted.
DISTRUSTFUL = HARD.configured(inference=1e-9)


def deck(view):
    return set(whist.deck(whist.PRESETS["standard"] | view.rules.options()))


def trump_of(view):
    return whist.suit(view.trump_card) if view.trump_card else (view.trump_suit or " ")[0].upper()


def voids(view):
    """By seat, the suits that it has shown out of, worked out from the plays alone."""
    players = view.rules.players
    shown = [set() for _ in range(players)]
    for index, (seat, card) in enumerate(view.plays):
        led = whist.suit(view.plays[index - index % players].card)
        if whist.suit(card) != led:
            shown[seat].add(led)
            if view.rules.must_trump and whist.suit(card) != trump_of(view):
                shown[seat].add(trump_of(view))
    return shown


def hand_sizes(view):
    on_table = view.plays[len(view.plays) - len(view.plays) % view.rules.players :]
    played = {seat for seat, _ in on_table}
    return [(len(view.hand) or 1) - (seat in played) for seat in range(view.rules.players)]


def unseen(view):
    return deck(view) - {view.trump_card, *view.hand, *(card for _, card in view.plays)}


def all_deals(view):
    """Every deal that fits, with its number of ways to choose an unknown turned-up card."""
    lacks, sizes = voids(view), hand_sizes(view)

    def extend(hands, pool):
        seat = len(hands)
        if seat == view.rules.players:
            ways = sum(whist.suit(card) == trump_of(view) for card in pool)
            if ways or not view.trump_suit:
                yield hands, ways if view.trump_suit else 1
        elif seat == view.seat:
            yield from extend((*hands, frozenset(view.hand)), pool)
        else:
            allowed = sorted(card for card in pool if whist.suit(card) not in lacks[seat])
            for hand in itertools.combinations(allowed, sizes[seat]):
                yield from extend((*hands, frozenset(hand)), pool - set(hand))

    return dict(extend((), unseen(view)))


def late_position(rules, seed, played=1):
    """A position two tricks from the end, in which two opponents have shown out of something."""
    for attempt in range(1000):
        game, rng = WhistGame(rules, seed=f"{seed}.{attempt}"), random.Random(attempt)
        while len(game.view().hand) > 2 or len(game.view().plays) % rules.players != played:
            game.play(rng.choice(game.legal_moves()))
        view = game.view()
        shown_out = [suits for seat, suits in enumerate(voids(view)) if suits and seat != view.seat]
        if len(shown_out) >= 2 and len(game.legal_moves()) > 1 and len(all_deals(view)) >= 6:
            return view
    raise AssertionError("no such position")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("by_suit_only", [False, True])
@pytest.mark.parametrize(
    "rules",
    [
        WhistRules(round_sizes=(7,)),
        WhistRules(round_sizes=(8,)),
        WhistRules(players=3, round_sizes=(6,), must_trump=False),
    ],
    ids=repr,
)
def test_whist_deals_match_exact_enumeration(rules, by_suit_only, seed):
    view = late_position(rules, seed)
    if by_suit_only and view.trump_card:
        view = replace(view, trump_card=None, trump_suit=whist.SUITS[trump_of(view)])
    ways = all_deals(view)
    count = 15 * sum(ways.values())
    games, seats = map(view.sample, range(count)), range(rules.players)
    seen = Counter(tuple(frozenset(hand_of(game, seat)) for seat in seats) for game in games)
    assert seen.keys() <= ways.keys()
    assert chisquare([seen[deal] for deal in ways], [15 * n for n in ways.values()]).pvalue > 1e-4


def odds_of_random_play(view, hands):
    """That seats which ended with these hands would pick at random just the cards they did."""
    hands, odds = [set(hand) for hand in hands], 1
    for index, (seat, card) in reversed(list(enumerate(view.plays))):
        hands[seat].add(card)
        place = index % view.rules.players
        led = whist.suit(view.plays[index - place].card)
        following = [card for card in hands[seat] if place and whist.suit(card) == led]
        odds /= len(following or hands[seat])
    return odds


def margin_after(model, hands, move):
    """Where no seat has a choice left."""
    model, seat = copy.deepcopy(model), model.seat
    model.hands = [list(hand) for hand in hands]
    model.play(move)
    while not model.between_deals:
        (only,) = model.legal()
        model.play(only)
    return model.scores[seat] - (sum(model.scores) - model.scores[seat]) / (model.players - 1)


def last_to_bid(seed, **options):
    game, rng = WhistGame(WhistRules(round_sizes=(1,), **options), seed=seed), random.Random(seed)
    for _ in range(game.players - 1):
        game.play(rng.choice(game.legal_moves()))
    return game.view()


@pytest.mark.parametrize("by_suit_only", [False, True])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("size", [1, 7, 8])
def test_enumeration_gives_the_plain_models_mean_over_every_deal(size, seed, by_suit_only):
    if size == 1:
        view = last_to_bid(seed, players=3, hook=False)
    else:
        view = late_position(WhistRules(round_sizes=(size,)), seed, played=3)
    model = model_of(view, 0)
    if by_suit_only and view.trump_card:
        view = replace(view, trump_card=None, trump_suit=whist.SUITS[trump_of(view)])
    odds = {deal: n * odds_of_random_play(view, deal) for deal, n in all_deals(view).items()}
    for move, finding in exact(view, DISTRUSTFUL).items():
        total = sum(share * margin_after(model, deal, move) for deal, share in odds.items())
        assert finding.means.value == pytest.approx(total / sum(odds.values()), abs=1e-3)


def test_sampling_agrees_with_enumeration_within_its_errors():
    """Under any rules: with voids, foreheads, blind bids, unknown trump cards and large tables."""
    scores, rng = [], random.Random(1)
    for full, legal in generators.positions("whist", seed="agreement", count=340):
        view = generators.snapshot(full, rng) if rng.random() < 0.3 else full
        has_later_choices = len(view.hand) > 2 or (len(view.hand) == 2 and legal[0].card is None)
        if len(legal) > 1 and not has_later_choices and (truth := exact(view, HARD, 20_000)):
            for move, found in sampled(view, HARD, 3000).items():
                gap = found.means.event - truth[move].means.event
                scores.append(gap / math.hypot(found.errors.event, 0.002))
    assert len(scores) > 80
    assert sum(abs(score) > 2.1 for score in scores) < len(scores) / 10
    assert max(map(abs, scores)) < 5


@pytest.mark.parametrize("sight", ["open", "forehead", "blind"])
@pytest.mark.parametrize("players", [2, 8])
def test_a_one_card_round_is_enumerated_at_any_table_and_its_bids_exclude_each_other(
    players, sight
):
    rules = WhistRules(players=players, deck="full", one_card_rounds=sight)
    found = exact(WhistGame(rules, seed=3).view(), HARD, most_work=1)
    assert found["bid 0"].means.event + found["bid 1"].means.event == pytest.approx(1)


@pytest.mark.parametrize("search", [exact, lambda view, agent: sampled(view, agent, 400)])
def test_the_dealers_ace_beats_a_king_in_every_deal(search):
    rules = WhistRules(trump_from="dealer")
    view = WhistView(
        rules=rules, seat=0, starter=0, cards_per_player=1, trump_card="AS", hand=["KS"]
    )
    assert search(view, HARD)["bid 1"].means.event == 0


@pytest.mark.parametrize("seat", range(3))
def test_the_others_secret_bids_do_not_answer_ours(seat):
    """With one card there is no play, so only a change of bid could change their success."""
    rules = WhistRules(players=3, bidding="secret")
    view = WhistView(
        rules=rules, seat=seat, starter=0, cards_per_player=1, trump_card="9S", hand=["KH"]
    )
    low, high = (finding.successes for finding in exact(view, HARD).values())
    for other in {0, 1, 2} - {seat}:
        assert low[other] == pytest.approx(high[other])


def test_an_unseen_whot_card_is_as_likely_to_be_in_a_hand_as_another():
    view = WhotView(
        rules=WhotRules(whots=0),
        seat=0,
        hand=["star-1", "cross-2"],
        hand_sizes=[2, 3, 1],
        top_card="star-3",
        discards=["circle-1", "circle-2"],
    )
    followers = 5 + 3  # The unseen stars and 1s, of 44 unseen cards.
    stuck = sampled(view, HARD, 8000)["star-1"].means.event
    assert stuck == pytest.approx(math.comb(44 - followers, 3) / math.comb(44, 3), abs=0.015)


def test_a_draw_in_whot_counts_as_it_would_from_a_seat_that_moves_at_random():
    """Seat 1 held one card, drew on the star 3, and now holds two."""
    view = WhotView(
        rules=WhotRules(whots=0),
        seat=0,
        hand=["star-1", "cross-2"],
        hand_sizes=[2, 2],
        top_card="star-3",
        history=[Turn(0, Move(card="star-3")), Turn(1, Move(draw=True))],
    )
    unseen, fits = 46, 5 + 4  # The stars and 3s.
    # A card that fits is kept half of the time.
    none_fit = (unseen - fits) / (unseen - fits / 2) * (unseen - fits - 1) / (unseen - 1)
    stuck = sampled(view, DISTRUSTFUL, 12_000)["draw"].means.event
    assert stuck == pytest.approx(none_fit, abs=0.015)
