"""Sampled deals never contradict the view, and are uniform among those that fit it."""

import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest
from scipy.stats import chisquare

from cardbots.agents import Roster
from cardbots.rules import WhistGame, WhistRules, WhotRules, WhotView
from tests.ext.searchers import sampled
from tests.model import whist, whot
from tests.rules import generators

SAMPLERS = ["ismcts", "hard"]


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


def late_position(rules, seed):
    """A position two tricks from the end, in which two opponents have shown out of something."""
    for attempt in range(1000):
        game, rng = WhistGame(rules, seed=f"{seed}.{attempt}"), random.Random(attempt)
        while len(game.view().hand) > 2 or len(game.view().plays) % rules.players != 1:
            game.play(rng.choice(game.legal_moves()))
        view = game.view()
        shown_out = [suits for seat, suits in enumerate(voids(view)) if suits and seat != view.seat]
        if len(shown_out) >= 2 and len(all_deals(view)) >= 6:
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
    seen = Counter(tuple(map(frozenset, hands)) for hands, _, _ in sampled(view, count))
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


def test_inference_matches_the_exact_posterior():
    """With no trust in the policy, opponents are taken to play at random, which can be counted."""
    view = late_position(WhistRules(round_sizes=(8,)), seed=3)
    odds = {deal: odds_of_random_play(view, deal) for deal in all_deals(view)}
    assert max(odds.values()) > 1.5 * min(odds.values())
    count = 1000 * len(odds)
    deals = sampled(view, count, Roster()["hard"].configured(inference=1e-9))
    seen = Counter(tuple(map(frozenset, hands)) for hands, _, _ in deals)
    # Neighbouring deals are alike, which rules out a chi-squared test.
    expected = {deal: count * share / sum(odds.values()) for deal, share in odds.items()}
    assert seen == pytest.approx(expected, rel=0.2)


@pytest.mark.parametrize("agent", SAMPLERS)
def test_whist_deals_fit_the_view(agent):
    rng = random.Random(1)
    for full, _ in generators.positions("whist", seed="deals", count=150):
        view = generators.snapshot(full, rng)
        hidden, sizes, lacks = (
            unseen(view),
            hand_sizes(view),
            voids(replace(view, trump_suit=full.trump_suit or view.trump_suit)),
        )
        for hands, _, _ in sampled(view, 8, Roster()[agent]):
            assert set(view.hand) <= set(hands[view.seat])
            assert [len(hand) for hand in hands] == sizes
            assert view.hand or all(hands[seat] == (card,) for seat, card in view.visible_cards)
            dealt = [card for hand in hands for card in hand if card not in view.hand]
            assert len(set(dealt)) == len(dealt)
            assert set(dealt) <= hidden
            for hand, suits in zip(hands, lacks, strict=True):
                assert not suits & set(map(whist.suit, hand))
            if full.trump_card and not view.trump_card:
                assert trump_of(view) in map(whist.suit, hidden - set(dealt))


@pytest.mark.parametrize("agent", SAMPLERS)
@pytest.mark.parametrize("sight", ["forehead", "blind"])
def test_a_card_that_its_holder_cannot_see_may_be_any_that_is_out_of_sight(sight, agent):
    view = WhistGame(WhistRules(players=8, deck="full", one_card_rounds=sight), seed=1).view()
    deals = [hands for hands, _, _ in sampled(view, 2000, Roster()[agent])]
    own = Counter(hands[view.seat][0] for hands in deals)
    assert own.keys() == unseen(view) - {card for _, card in view.visible_cards}
    assert chisquare(list(own.values())).pvalue > 1e-4
    assert all(hands[seat] == (card,) for hands in deals for seat, card in view.visible_cards)


@pytest.mark.parametrize("agent", SAMPLERS)
@pytest.mark.parametrize("players", [7, 8])
def test_deals_fit_a_large_table_through_a_whole_round(players, agent):
    game = WhistGame(WhistRules(players=players, deck="full", round_sizes=[52 // players]), seed=1)
    for move in generators.random_moves(game, random.Random(1)):
        view = game.view()
        for hands, _, _ in sampled(view, 4, Roster()[agent]):
            dealt = list(itertools.chain(*hands))
            assert [len(hand) for hand in hands] == hand_sizes(view)
            assert len(set(dealt)) == len(dealt)
            assert set(dealt) - unseen(view) == set(view.hand)
            for hand, suits in zip(hands, voids(view), strict=True):
                assert not suits & set(map(whist.suit, hand))
        game.play(move)


@pytest.mark.parametrize("agent", SAMPLERS)
def test_whot_deals_fit_the_view(agent):
    rng = random.Random(1)
    for full, _ in generators.positions("whot", seed="deals", count=150):
        view = generators.snapshot(full, rng)
        pack = Counter(whot.pack(whot.STANDARD | view.rules.options()))
        for hands, market, pile in sampled(view, 8, Roster()[agent]):
            assert sorted(hands[view.seat]) == sorted(view.hand)
            assert [len(hand) for hand in hands] == list(view.hand_sizes)
            assert Counter(view.discards) <= Counter(pile)
            assert view.market_size in (None, len(market))
            top = [view.top_card] if view.top_card else []
            assert Counter(itertools.chain(*hands, market, pile, top)) == pack


def test_every_unseen_whot_card_is_as_likely_as_another():
    view = WhotView(
        rules=WhotRules(whots=0),
        seat=0,
        hand=["star-1", "star-2"],
        hand_sizes=[2, 1, 3],
        top_card="star-3",
        discards=["circle-1", "circle-2"],
    )
    seen = Counter(hands[1][0] for hands, _, _ in sampled(view, 4000))
    assert len(seen) == 49 - 5
    assert chisquare(list(seen.values())).pvalue > 1e-4
