"""The levels play as people do: by habit, and with no move that a novice would laugh at."""

import functools
import itertools
import random
from collections import Counter

import pytest

from benchmarks.habits import PEOPLE
from cardbots.agents import Roster
from cardbots.arena.games import SPECS
from cardbots.arena.games.spec import add_tallies
from cardbots.arena.stats.tallies import Style
from cardbots.rules import (
    Bid,
    Play,
    WhistGame,
    WhistRules,
    WhistView,
    WhotGame,
    WhotRules,
    WhotView,
)

ROSTER = Roster()
WEAK = ["beginner", "easy", "medium"]
DIAL = [ROSTER["hard"].configured(strength=each) for each in (0, 15, 30, 45, 60)]
QUICK_HARD = ROSTER["hard"].configured(iterations=100)
OH_HELL = WhistRules.preset("oh-hell", players=5, round_sizes=(8, 6))
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def choices(game, agent):
    """Each view with a choice, as the agent plays every seat. The game is still at that view."""
    for seed in itertools.count():
        if game.is_over:
            return
        legal = game.legal_moves()
        move = agent.decide(game.view(), seed=seed).move if len(legal) > 1 else legal[0]
        if len(legal) > 1:
            yield legal, move
        game.play(move)


def habits(agent, matches):
    tallies = Counter()
    for seed in range(matches):
        for legal, move in choices(game := WhistGame(OH_HELL, seed=seed), agent):
            add_tallies(tallies, SPECS["whist"].note_move(game, legal, move))
    return Style(**SPECS["whist"].style(tallies)).model_dump(by_alias=True)


@functools.cache
def whist_views():
    games = (WhistGame(OH_HELL, seed=f"views {seed}") for seed in range(40))
    return [game.view() for game in games for _ in choices(game, ROSTER["heuristic"])]


@pytest.mark.parametrize("level", WEAK)
def test_a_weak_levels_habits_are_near_peoples(level):
    own = habits(ROSTER[level], 40)
    for rate, (_, people) in PEOPLE.items():
        assert own[rate] == pytest.approx(people, abs=15), rate


def test_a_strong_level_throws_high_too():
    assert habits(QUICK_HARD, 5)["throwHighRate"] > PEOPLE["throwHighRate"][1] - 15


@pytest.mark.parametrize("level", WEAK)
def test_the_seed_seldom_changes_a_weak_levels_move(level):
    views, agent = whist_views()[:150], ROSTER[level]
    changed = sum(agent.decide(v, seed=1).move != agent.decide(v, seed=2).move for v in views)
    assert 0 < changed < 0.2 * len(views)


@pytest.mark.parametrize("agent", [*DIAL, QUICK_HARD])
@pytest.mark.parametrize(("bid", "natural"), [(0, "9D"), (1, "7D")])
def test_of_cards_that_play_alike_the_highest_goes_once_the_bid_is_made(agent, bid, natural):
    view = WhistView(
        seat=3,
        starter=0,
        cards_per_player=3,
        trump_card="9S",
        hand=["7D", "9D", "8D"],
        bids=[Bid(0, 2), Bid(1, 1), Bid(2, 1), Bid(3, bid)],
        plays=[Play(0, "AD"), Play(1, "KD"), Play(2, "QD")],
    )
    hint = agent.decide(view, seed=1, explain=True)
    assert (str(hint.move), hint.candidates[0].visits) == (natural, hint.stats.iterations)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_no_level_misjudges_a_plain_hand(players):
    rules = WhistRules(players=players, hook=False)
    hands = {"KS": {1}, "10D": {0}, "AS KS 10D": {2, 3}, "9C 9D 9H": {0, 1}}
    for agent, (hand, sane), seat in itertools.product(DIAL, hands.items(), range(1, players)):
        for others in 0, 1:
            bids = [Bid(each, others * (each == 0)) for each in range(seat)]
            cards = hand.split()
            table = {"starter": 0, "trump_card": "9S", "cards_per_player": len(cards)}
            view = WhistView(rules=rules, seat=seat, hand=cards, bids=bids, **table)
            assert agent.decide(view, seed=seat).move.bid in sane, view


def test_no_weak_level_keeps_an_honour_that_it_could_throw_with_its_bid_made():
    def rank(card):
        return RANKS.index(str(card)[:-1])

    chances = 0
    for view in whist_views():
        trick = view.plays[len(view.plays) - len(view.plays) % OH_HELL.players :]
        if not trick or dict(view.bids)[view.seat] != view.tricks_won[view.seat]:
            continue
        legal = view.legal_moves()
        is_discard = not {move.card[-1] for move in legal} & {
            trick[0].card[-1],
            view.trump_card[-1],
        }
        if is_discard and max(map(rank, legal)) >= rank("KS"):
            chances += 1
            assert min(rank(agent.decide(view, seed=1).move) for agent in DIAL) >= rank("10S"), view
    assert chances >= 5


def test_no_level_keeps_back_an_attack_from_a_player_with_one_card():
    def number(move):
        return (move.card or "").partition("-")[2]

    rules, rng, chances = WhotRules.preset("nigerian"), random.Random(1), 0
    for seed in range(150):
        game = WhotGame(rules, players=rng.randint(2, 4), seed=seed)
        for legal, _ in choices(game, ROSTER["heuristic"]):
            view = game.view()
            is_last_card = view.hand_sizes[(view.seat + 1) % game.players] == 1
            if is_last_card and len(view.hand) > 2 and {"2", "5"} & set(map(number, legal)):
                chances += 1
                moves = {number(agent.decide(view, seed=seed).move) for agent in DIAL}
                assert moves <= {"1", "2", "5", "8", "14"}, view
    assert chances >= 20


def test_misjudgement_moves_bids_both_ways_and_mostly_by_one_trick():
    views = [WhistGame(WhistRules(round_sizes=(6,)), seed=seed).view() for seed in range(40)]

    def bids(misjudgement):
        agent = ROSTER["beginner"].configured(
            misjudgement=misjudgement, foresight=0, carelessness=0
        )
        return [agent.decide(view, seed=1).move.bid for view in views]

    shifts = list(map(int.__sub__, bids(1), bids(0)))
    assert {-1, 0, 1} <= set(shifts) <= {-2, -1, 0, 1, 2}
    sizes = Counter(map(abs, shifts))
    assert sizes[2] < sizes[1]


def test_with_foresight_a_level_keeps_its_whot():
    hand = ["whot", "circle-7", "star-1", "star-2", "cross-11"]
    view = WhotView(seat=0, hand=hand, hand_sizes=[5, 5], top_card="circle-3")
    assert str(ROSTER["beginner"].decide(view, seed=1).move) == "whot star"
    assert str(ROSTER["beginner"].configured(foresight=0.5).decide(view, seed=1).move) == "circle-7"
