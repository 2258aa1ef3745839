"""`view.sample` and `game.copy`."""

import copy
import itertools
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest
from scipy.stats import chisquare

from cardbots.rules import (
    CardbotsError,
    InputError,
    VisibleCard,
    WhistGame,
    WhistRules,
    WhistView,
    WhotGame,
    WhotRules,
    WhotView,
    load_game,
    replay,
)
from cardbots.rules.game import hand_of
from tests.model import whist, whot
from tests.rules import generators, tables
from tests.rules.generators import GAMES, barest, positions, snapshot


def hands(game):
    return tuple(hand_of(game, seat) for seat in range(game.players))


def played_on(game, seed, most=60):
    """What the seats saw on the way."""
    views = []
    for move in itertools.islice(generators.random_moves(game, random.Random(seed)), most):
        views.append(game.view())
        game.play(move)
    return views, game.results, game.scores, game.is_over and game.outcome


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_shows_its_seat_the_same_view(name):
    for seed, (view, legal) in enumerate(positions(name, "same", 160, per_game=8)):
        game = view.sample(seed=seed)
        assert (game.view(), game.legal_moves()) == (view, legal)
        assert (game.results, game.scores, game.is_over) == ((), view.scores, False)


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_of_any_view_plays_on_through_possible_views(name):
    rng = random.Random(name)
    for seed, (view, legal) in enumerate(positions(name, "any", 120, per_game=8)):
        for partial in barest(view), snapshot(view, rng):
            game = partial.sample(seed=seed)
            assert game.legal_moves() == legal
            for move in itertools.islice(generators.random_moves(game, rng), 12):
                assert game.view().legal_moves() == game.legal_moves()
                game.play(move)


def test_a_sampled_round_of_whist_is_one_that_the_rules_could_have_played():
    for seed, (view, _) in enumerate(positions("whist", "history", 120, per_game=8)):
        game = view.sample(seed=seed)
        dealt = [
            [*hand, *(card for player, card in view.plays if player == seat)]
            for seat, hand in enumerate(hands(game))
        ]
        order = view.rules.trump_order and [view.trump_suit or "none"]
        options = view.rules.options() | {"roundSizes": [view.cards_per_player]}
        moves = [f"bid {bid}" for _, bid in view.bids] + [card for _, card in view.plays]
        deal = {"hands": dealt, "trumpCard": view.trump_card, "moves": moves}
        record = {"game": "whist", "rules": options | {"trumpOrder": order}, "deals": [deal]}
        assert hands(load_game(tables.HEADER | record | {"starter": view.starter})) == hands(game)


def test_a_sampled_deal_of_whot_holds_the_whole_pack():
    rng = random.Random(1)
    for seed, (view, _) in enumerate(positions("whot", "pack", 80, per_game=8)):
        partial = snapshot(view, rng)
        game = partial.sample(seed=seed)
        seen = game.view()
        placed = Counter([*itertools.chain(*hands(game)), *seen.discards, seen.top_card])
        del placed[None]
        pack = Counter(whot.pack(whot.STANDARD | view.rules.options()))
        assert placed <= pack
        assert placed.total() + seen.market_size == pack.total()
        assert seen.hand_sizes == view.hand_sizes
        assert partial.market_size in (None, seen.market_size)
        assert Counter(partial.discards) <= Counter(seen.discards)


def test_every_whist_deal_that_fits_is_as_likely_as_another():
    game = tables.whist_game("AH 9C", "10D JD", "KH QC", trump="9S")
    view = tables.play(game, "bid 0,bid 0,bid 0,AH,10D,KH").view()
    unseen = {rank + suit for rank in whist.RANKS[-6:] for suit in "CDHS"}
    unseen -= {"AH", "9C", "10D", "KH", "9S"}
    # Seat 1 neither followed nor trumped.
    fitting = [(a, b) for a, b in itertools.permutations(unseen, 2) if a[-1] in "CD"]
    dealt = (hands(view.sample(seed=seed)) for seed in range(20 * len(fitting)))
    counts = Counter((second, third) for _, (second,), (third,) in dealt)
    assert counts.keys() == set(fitting)
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize(("remembers", "share"), [(True, 1), (False, 2 / 3)])
def test_the_dealer_holds_its_card_unless_a_forgotten_trick_took_it(remembers, share):
    game = tables.whist_game("AH KH 9C", "10H JD QD", "9H 9S KC", trump="9S", trumpFrom="dealer")
    view = tables.play(game, "bid 0,bid 0,bid 0,AH,10H,9H").view()
    dealt = [hands((view if remembers else replace(view, plays=())).sample(n)) for n in range(600)]
    assert not any("9S" in second for _, second, _ in dealt)
    assert {len(third) for *_, third in dealt} == {2}
    held = sum("9S" in third for *_, third in dealt) / len(dealt)
    assert held == pytest.approx(share, abs=0 if remembers else 0.07)


def test_a_sample_takes_its_own_secret_bid_first_and_then_the_starter_leads():
    game = WhistGame(WhistRules(bidding="secret", round_sizes=[3]), seed=1).view(2).sample(1)
    tables.play(game, "bid 3,bid 2,bid 1")
    game = tables.play(pickle.loads(pickle.dumps(game)), "bid 0")
    assert (game.to_move, game.view().bids) == (0, ((0, 1), (1, 0), (2, 3), (3, 2)))


def test_every_unseen_whot_card_is_as_likely_in_a_hand_or_on_the_market():
    rules = WhotRules(whots=0)
    view = WhotView(
        rules=rules, seat=0, hand=["star-4"], hand_sizes=[1, 1], top_card="cross-3", market_size=9
    )
    held, drawn = Counter(), Counter()
    for seed in range(1500):
        game = view.sample(seed=seed)
        game.play("draw")
        held.update(hand_of(game, 1))
        drawn.update(set(hand_of(game, 0)) - {"star-4"})
    for counts in held, drawn:
        assert counts.keys() == set(whot.pack(whot.STANDARD | {"whots": 0})) - {"star-4", "cross-3"}
        assert chisquare(list(counts.values())).pvalue > 0.001


def test_foreheads_stay_where_they_were_seen_and_the_own_card_is_guessed():
    game = WhistGame(WhistRules(round_sizes=(1,), one_card_rounds="forehead"), seed=1)
    own = {hands(game.view().sample(seed=seed))[0] for seed in range(200)}
    assert len(own) == 32 - 4
    while not game.is_over:
        if game.view().hand:
            assert hands(game.view().sample(seed=1)) == hands(game)
        game.play(game.legal_moves()[0])


@pytest.mark.parametrize("visible", [VisibleCard(9, "AS"), VisibleCard(1, "AX"), (1,), 3])
def test_foreheads_that_only_a_sample_reads_are_checked(visible):
    game = WhistGame(WhistRules(round_sizes=(1,), one_card_rounds="forehead"), seed=1)
    view = tables.play(game, "bid 0,bid 0,bid 0,bid 0").view()
    with pytest.raises(InputError, match=r"whist\.visibleCards\[0\]"):
        replace(view, visible_cards=[visible]).sample()


def test_a_trump_known_by_its_suit_is_a_card_in_no_hand():
    view = WhistView(seat=0, starter=0, cards_per_player=1, trump_suit="spades", hand=["AS"])
    turned_up = set()
    for seed in range(100):
        game = view.sample(seed=seed)
        assert (game.view().trump_card,) not in hands(game)
        turned_up.add(game.view().trump_card)
    assert turned_up == {f"{rank}S" for rank in whist.RANKS[-8:-1]}


def test_a_whist_match_goes_on_only_if_the_view_says_where_it_stands():
    game, rng = WhistGame(WhistRules(round_sizes=(1, 2, 3)), seed=1), random.Random(1)
    while not game.results:
        game.play(game.legal_moves()[0])
    whole = generators.played_out(game.view().sample(seed=1), rng)
    assert [(r.cards_per_player, r.starter) for r in whole.results] == [(2, 1), (3, 2)]
    gained = zip(game.scores, *(result.points for result in whole.results), strict=True)
    assert whole.outcome.scores == tuple(map(sum, gained))
    alone = generators.played_out(barest(game.view()).sample(seed=1), rng)
    assert alone.outcome.scores == alone.results[0].points


def test_a_whot_match_goes_on_without_the_seats_that_are_out():
    game, rng = WhotGame(WhotRules(match="knockout"), players=4, seed=1), random.Random(0)
    for move in generators.random_moves(game, rng):
        game.play(move)
        if game.results and game.view().turn == 3:
            break
    sample = generators.played_out(game.view().sample(seed=1), rng)
    assert sample.results[0].dealer == generators.played_out(game, rng).results[1].dealer
    assert sample.outcome.places[game.results[0].eliminated[0]] == 4
    assert sorted(sample.outcome.places) == [1, 2, 3, 4]


@pytest.mark.parametrize("kind", [WhistGame, WhotGame])
def test_the_seed_decides_a_sample_and_tells_nothing_of_the_real_game(kind):
    game = kind(seed=5)
    view = game.view()
    assert played_on(view.sample(seed=5), 1) == played_on(replace(view).sample(seed="5"), 1)
    assert len({hands(view.sample()) for _ in range(20)}) > 15
    sample = view.sample(seed=5)
    for each in game, sample:
        while not each.results:
            each.play(each.legal_moves()[0])
    assert hands(game) != hands(sample)


def test_a_view_whose_list_has_changed_is_read_again():
    view = WhistView(seat=0, starter=0, cards_per_player=1, trump_card="9S", hand=["AS"])
    first = view.sample(seed=1)
    view.hand[0] = "KD"
    assert view.sample(seed=1).view().hand == ("KD",)
    assert pickle.loads(pickle.dumps(first)).view().hand == ("AS",)


@pytest.mark.parametrize("name", GAMES)
def test_a_damaged_view_is_refused_or_gives_a_game_that_plays(name):
    rng, refused = random.Random(name), 0
    for view, _ in positions(name, "damaged", 300, per_game=20):
        try:
            game = generators.damaged(view, rng, wrong_types=rng.random() < 0.3).sample(seed=1)
        except InputError:
            refused += 1
        else:
            assert played_on(game, 1, most=10)[0]
    assert 50 < refused < 290


def test_a_sample_says_why_it_has_no_record_and_what_a_seed_is():
    view = WhotGame(seed=1).view()
    with pytest.raises(CardbotsError, match="a sample has no record"):
        view.sample().record()
    with pytest.raises(InputError, match="seed: must be a number"):
        view.sample(seed=1.5)


@pytest.mark.parametrize("name", GAMES)
def test_copies_go_their_own_ways_with_the_same_cards_to_come(name):
    rng = random.Random(name)
    for _ in range(12):
        _, game = generators.table(name, rng)
        played_on(game, 1, most=rng.randrange(40))
        sample = game.is_over or game.view().sample(seed=1)
        for original in [game] if game.is_over else [game, sample]:
            played_on(original, 2, most=rng.randrange(20))
            twins = [original.copy(), copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
            played_on(original.copy(), 3, most=200)
            expected = played_on(original, 4)
            assert [played_on(twin, 4) for twin in twins] == [expected] * len(twins)
            assert original is sample or twins[0].record() == game.record()


def test_a_copy_made_during_a_replay_may_leave_the_record():
    rules = WhotRules(max_turns=200)
    record = generators.played_out(WhotGame(rules, seed=1), random.Random(0)).record()
    twin = next(replay(record))[0].copy()
    while not twin.results:
        twin.play(twin.legal_moves()[-1])
    assert twin.record()["deals"][0]["reshuffles"] != record["deals"][0]["reshuffles"]
    assert load_game(twin.record()).view() == twin.view()
