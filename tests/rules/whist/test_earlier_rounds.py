"""A view's earlier rounds are replayed in full, and reach the core as they were played."""

import json
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

from cardbots import wire
from cardbots.rules import (
    Bid,
    EarlierRound,
    InputError,
    MoveRequest,
    Play,
    WhistGame,
    WhistRules,
    WhistView,
)
from cardbots.rules.position import position_of
from cardbots.rules.reading import lenient_position
from cardbots.v1.bot_service_pb2 import GetMoveRequest
from tests.rules import generators
from tests.rules.test_view_errors import assert_refused, bids, plays

ROUND = EarlierRound(
    starter=0,
    cards_per_player=2,
    trump_card="9S",
    bids=bids(1, 0, 0, 0),
    plays=plays("0AD 18D 29D 37D 0AC 18C 29C 37C"),
)
VIEW = WhistView(seat=1, starter=1, cards_per_player=1, trump_card="9S", hand=["AS"])
# Every trump of a two-player deck is played.
ALL_TRUMPS = {"cards_per_player": 2, "bids": bids(1, 0), "plays": plays("0AS 1KS 0QS 1JS")}
FAULTS = [
    ({"starter": None}, "starter: is required"),
    ({"cards_per_player": 9}, "cardsPerPlayer: from 1 to 8, not 9"),
    ({"trump_card": None}, "trumpCard: is required (or trumpSuit)"),
    ({"trump_card": "9X"}, 'trumpCard: "9X" is not a Whist card'),
    ({"trump_suit": "hearts"}, 'trumpSuit: is not the suit of "9S"'),
    ({"trump_card": "7C"}, 'plays[7].card: "7C" appears twice'),
    ({"bids": bids(1, 0, 0)}, "bids: one entry for each of 4 seats, not 3"),
    ({"bids": bids(1, 0, 0, 1)}, "bids[3].bid: the hook bars 1"),
    ({"bids": bids(3, 0, 0, 0)}, "bids[0].bid: from 0 to 2, not 3"),
    ({"plays": ROUND.plays[4:]}, "plays: must list all 8 cards of a finished round, not 4"),
    ({"plays": plays("0AD 28D 19D 37D 0AC 18C 29C 37C")}, "plays[1].seat: it was seat 1's turn"),
    ({"plays": plays("0AD 18C 29D 37D 0AC 18D 29C 37C")}, "plays[5].card: showing no diamonds"),
    ({"plays": plays("0AD 18C 29D 37D 0AC 18S 29C 37C")}, "plays[5].card: showing no spades"),
    ({"plays": plays("0AD 18D 29D 37D 0AC 18C 29C 32C")}, "plays[7].card: not in this deck"),
]


def kept(position):
    return position.state.earlier_rounds()


def played_to(rules, rounds, seed=1):
    game, rng = WhistGame(rules, seed=seed), random.Random(seed)
    while len(game.results) < rounds:
        game.play(rng.choice(game.legal_moves()))
    return game


def test_under_any_rules_the_core_deals_each_round_again_as_it_was_dealt():
    rng, compared = random.Random(1), 0
    for seed in range(40):
        rules = generators.table("whist", rng)[1].rules
        game = played_to(rules, len(rules.rounds) - 1, seed)
        rounds = kept(position_of(game.view()))
        assert len(rounds) == len(game.results)
        for (state, moves), dealt, result in zip(rounds, game._deals, game.results, strict=False):
            for fact in "trumps", "dealers_card", "unseen", "has_foreheads", "hides_own_card":
                assert getattr(state, fact) == getattr(dealt, fact), (fact, rules)
            for seat in range(rules.players):
                assert state.hand(seat) == dealt.hand(seat)
            for move in moves:
                assert state.legal() >> move & 1
                state.play(move)
            assert (state.bids, state.won) == (result.bids, result.tricks_won)
            compared += 1
    assert compared > 100


@pytest.mark.parametrize(("changes", "message"), FAULTS, ids=[m for _, m in FAULTS])
def test_a_fault_is_an_error_at_its_place_or_under_lenient_a_warning(changes, message):
    rounds = [ROUND, replace(ROUND, **changes), ROUND]
    assert_refused(VIEW, {"earlier_rounds": rounds}, f"earlierRounds[1].{message}")
    position = lenient_position(replace(VIEW, earlier_rounds=rounds), ["bid 0", "bid 1"])
    [warning] = position.warnings
    assert warning.field == f"whist.earlierRounds[1].{message.partition(':')[0]}"
    assert "Left out" in warning.message
    assert len(kept(position)) == 2


@pytest.mark.parametrize(
    ("options", "changes", "message"),
    [
        ({"trump_from": "dealer"}, {}, "plays: seat 3 dealt, but plays as if it did not hold"),
        ({"trump_from": "dealer"}, {"trump_card": "AD"}, "plays[0].card: belongs to the dealer"),
        ({"no_trump_sizes": [2]}, {}, "trumpCard: has no trump"),
        (
            {"players": 2},
            ALL_TRUMPS | {"trump_card": None, "trump_suit": "spades"},
            "trumpSuit: every trump is in sight",
        ),
    ],
)
def test_the_trump_is_held_to_the_rules(options, changes, message):
    view = replace(VIEW, rules=WhistRules(**options), trump_card="KH")
    rounds = [replace(ROUND, **changes)]
    assert_refused(view, {"earlier_rounds": rounds}, f"earlierRounds[0].{message}")


def test_a_suit_may_stand_for_the_trump_card_in_any_spelling_and_numpy_for_numbers():
    given = replace(
        ROUND,
        trump_card=None,
        trump_suit=" ♠ ",
        starter=np.int8(0),
        bids=[Bid(np.int64(seat), bid) for seat, bid in reversed(ROUND.bids)],
        plays=[Play(seat, card.lower()) for seat, card in ROUND.plays],
    )
    (one, moves), (other, same) = kept(position_of(replace(VIEW, earlier_rounds=[given, ROUND])))
    assert (one.trumps, moves) == (other.trumps, same)


@pytest.mark.parametrize("read", [position_of, lambda view: lenient_position(view, ["bid 0"])])
def test_the_limit(read):
    assert len(kept(read(replace(VIEW, earlier_rounds=[ROUND] * 200)))) == 200
    with pytest.raises(InputError, match=r"^whist.earlierRounds: 201 entries .* limit of 200"):
        read(replace(VIEW, earlier_rounds=[ROUND] * 201))


def test_rounds_that_passed_are_checked_again_once_they_or_the_rules_change():
    listed = list(ROUND.plays)
    view = replace(VIEW, earlier_rounds=(replace(ROUND, plays=listed),))
    assert len(kept(position_of(view))) == 1
    listed.pop()
    assert_refused(view, {}, "earlierRounds[0].plays: must list all 8")

    frozen = replace(ROUND, bids=tuple(ROUND.bids), plays=tuple(ROUND.plays))
    view = replace(VIEW, earlier_rounds=(frozen,))
    assert len(kept(position_of(view))) == len(kept(position_of(view))) == 1
    assert_refused(view, {"rules": WhistRules(no_trump_sizes=[2])}, "earlierRounds[0].trumpCard: ")


def test_an_entry_of_the_wrong_type_is_named():
    assert_refused(VIEW, {"earlier_rounds": [{}]}, "earlierRounds[0]: must be an EarlierRound")
    rounds = [replace(ROUND, plays=[7])]
    assert_refused(VIEW, {"earlier_rounds": rounds}, "earlierRounds[0].plays[0]: must be a Play")


def test_a_one_card_round_is_used_only_if_its_sight_is_certain():
    rules = WhistRules(one_card_rounds="forehead-then-blind", round_sizes=[1, 1, 1, 1, 1, 2])
    view = played_to(rules, 5).view()

    def foreheads(rounds):
        position = position_of(replace(view, earlier_rounds=rounds))
        return [state.has_foreheads for state, _ in kept(position)]

    assert foreheads(view.earlier_rounds) == [True, True, True, False, False]
    assert foreheads(view.earlier_rounds[1:]) == [True, True, False]


def test_a_mended_view_keeps_them():
    view = played_to(WhistRules(), 6).view()
    for changes in {"scores": [1]}, {"hand": [*view.hand, view.hand[0]]}:
        position = lenient_position(replace(view, **changes), ["bid 0"])
        assert (len(position.warnings), len(kept(position))) == (1, 6)


def test_an_anticlockwise_table_keeps_them():
    game = played_to(WhistRules(), 6)
    game.play("bid 0")
    view = game.view()

    def turned(part):
        lists = {
            name: [kind(-seat % 4, value) for seat, value in getattr(part, name)]
            for name, kind in (("bids", Bid), ("plays", Play))
        }
        return replace(part, starter=-part.starter % 4, **lists)

    rounds = list(map(turned, view.earlier_rounds))
    position = lenient_position(
        replace(turned(view), seat=-view.seat % 4, earlier_rounds=rounds), ["bid 0"]
    )
    assert (len(position.warnings), len(kept(position))) == (1, 6)


def test_they_survive_the_wire_a_pickle_and_a_sample():
    game = played_to(WhistRules(trump_order=["hearts", "none"]), 6)
    view = game.view()
    text = wire.JSON.encode(wire.request_to_proto(MoveRequest(view)))
    assert len(json.loads(text)["whist"]["earlierRounds"]) == 6
    request, _ = wire.read_request(wire.JSON.decode(text, GetMoveRequest)[0])
    assert request.view.earlier_rounds == view.earlier_rounds
    assert pickle.loads(pickle.dumps(view)) == view == view.sample(seed=1).view()
