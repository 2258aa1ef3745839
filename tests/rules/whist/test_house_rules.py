"""Whist's house rules against worked answers."""

import json
import random

import pytest

from cardbots import wire
from cardbots.rules import RecordError, WhistGame, WhistRules
from tests.rules.generators import played_out, random_moves
from tests.rules.tables import legal, play, whist_game


def digits(**options):
    return "".join(map(str, WhistRules(**options).rounds))


def test_a_schedule_tops_out_at_the_largest_round_that_the_deck_can_deal():
    assert digits(schedule="10-1-10") == "876543212345678"
    assert digits(players=2) == "112345678876543211"
    assert digits(players=7, deck="full") == "1111111234567777777654321111111"
    assert digits(players=8, deck="full", schedule="10-1-10") == "65432123456"


def test_the_order_of_trumps_repeats_and_a_size_with_none_uses_up_its_place():
    order = ["hearts", "none", "clubs"]
    rules = WhistRules(round_sizes=[2, 2, 1, 8, 2, 2], trump_order=order, no_trump_sizes=[1])
    results = played_out(WhistGame(rules, seed=1), random.Random(1)).results
    assert [r.trump_suit for r in results] == ["hearts", None, None, "hearts", None, "clubs"]
    assert {r.trump_card for r in results} == {None}


@pytest.mark.parametrize(
    ("options", "won"), [({"trumpOrder": ["spades"]}, (0, 1)), ({"noTrumpSizes": [1]}, (1, 0))]
)
def test_a_trump_needs_no_turned_up_card(options, won):
    assert play(whist_game("AH", "JS", **options), "0, 0, AH, JS").results[0].tricks_won == won


@pytest.mark.parametrize(("size", "bids"), [(2, "02"), (3, "012")])
def test_the_hook_starts_at_its_size(size, bids):
    game = play(whist_game("AH KH", "AS KS", trump="JS", hookFromSize=size), "1")
    assert legal(game) == {f"bid {bid}" for bid in bids}


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({"exactScoring": "squared"}, (140, -30, 50, -20)),
        ({"missScoring": "triangular"}, (80, -60, 50, -30)),
        ({"missScoring": "squared"}, (80, -90, 50, -40)),
        ({"scoreTable": "3:0:7,0:0:-1"}, (80, 7, -1, -20)),
        ({"scoreTable": "3:3:1:3,3:3:2,0:0:3,0:0:4:3,2:0:5:2"}, (1, -30, 4, -20)),
        ({"scoreTable": "0:0:-1", "streakLength": 1}, (90, -40, 9, -30)),
    ],
)
def test_scores(options, scores):
    hands = ("AS KS QS", "7C 8C 9C", "7D 8D 9D", "7H 8H 9H")
    game = play(whist_game(*hands, trump="7S", **options), "3, 3, 0, 2")
    assert played_out(game, random.Random(1)).scores == scores


def test_a_miss_may_cost_the_bid_however_far_off():
    game = whist_game("AS KS QS", "AH KH QH", trump="JS", missScoring="minus-bid")
    assert played_out(play(game, "0, 2"), random.Random(1)).scores == (0, -20)


@pytest.mark.parametrize(("one_card_rounds", "run"), [("ignore", 1), ("count", 2), ("reset", 0)])
def test_what_a_one_card_round_does_to_a_run(one_card_rounds, run):
    options = {"streakLength": 5, "streakOneCardRounds": one_card_rounds, "hook": False}
    game = whist_game("AS KS", "AH KH", trump="JS", roundSizes=[2, 1, 2], **options)
    play(game, "2, 0, AS, AH, KS, KH")
    trump, (own, led) = game.view().trump_card[-1], (game.view(s).hand[0] for s in (0, 1))
    wins = "JQKA".index(own[0]) > "JQKA".index(led[0]) if own[-1] == led[-1] else own[-1] == trump
    play(game, f"0, {int(wins)}, {led}, {own}")
    assert game.view().streaks[0] == run


@pytest.mark.parametrize("players", [2, 4, 8])
@pytest.mark.parametrize("sight", ["forehead", "blind"])
def test_nobody_sees_their_own_card_until_the_bids_are_in(sight, players):
    rules = WhistRules(players=players, deck="full", round_sizes=[1], one_card_rounds=sight)
    game = WhistGame(rules, seed=1)
    cards = [card for [card] in game.record()["deals"][0]["hands"]]
    for _, move in zip(range(players), random_moves(game, random.Random(1)), strict=False):
        for seat, own in enumerate(cards):
            sent = json.dumps(wire.to_dict(wire.view_to_proto(game.view(seat))))
            seen = {card for card in cards if f'"{card}"' in sent}
            assert seen == (set(cards) - {own} if sight == "forehead" else set())
        game.play(move)
    assert [game.view(seat).hand for seat in range(players)] == [(card,) for card in cards]


def test_one_card_rounds_may_change_at_the_middle_of_the_match():
    game = WhistGame(WhistRules(round_sizes=[1] * 5, one_card_rounds="forehead-then-blind"), seed=1)
    seen = {}
    for move in random_moves(game, random.Random(1)):
        seen.setdefault(game.view().round, len(game.view().visible_cards))
        game.play(move)
    assert list(seen.values()) == [3, 3, 3, 0, 0]


def test_a_round_of_a_listed_size_ends_every_run_and_pays_no_streak():
    options = {"streakLength": 1, "streakResetSizes": [2], "hook": False}
    game = play(whist_game("AS KS", "AH KH", trump="JS", **options), "2, 1, AS, AH, KS, KH")
    assert game.scores == (70, -10)


def test_no_view_depends_on_a_secret_bid_until_all_are_in():
    games = [WhistGame(WhistRules(round_sizes=[3], bidding="secret"), seed=1) for _ in range(2)]
    for bid in range(1, 4):
        first, second = play(games[0], "0"), play(games[1], str(bid))
        assert all(first.view(seat) == second.view(seat) for seat in range(4))
    assert legal(first) == {"bid 0", "bid 1", "bid 2", "bid 3"}
    assert play(second, "0").view().bids == ((0, 1), (1, 2), (2, 3), (3, 0))


def test_a_record_must_take_the_trump_from_the_dealers_hand():
    assert whist_game("AH", "JS", trump="JS", trumpFrom="dealer").view(1).hand == ("JS",)
    with pytest.raises(RecordError, match="trumpCard: must be a card of the dealer, seat 1"):
        whist_game("AH", "JS", trump="AH", trumpFrom="dealer")


@pytest.mark.parametrize("sight", ["forehead", "blind"])
def test_larger_rounds_are_seen_as_usual(sight):
    view = whist_game("KH AH", "KS AS", trump="JS", oneCardRounds=sight).view()
    assert (view.hand, view.visible_cards) == (("KH", "AH"), ())
