"""A mended position keeps what the view shows, and its warnings say what to change."""

import itertools
import json
import random
import re

import pytest

from cardbots import wire
from cardbots.rules import InputError, Limit
from cardbots.rules.reading import lenient_position
from cardbots.v1.bot_service_pb2 import GetMoveRequest
from tests.cases.positions import DRAW, bids, cards, nigerian, plays, whist, whot
from tests.rules.test_lenient import lenient, told
from tests.support import foreign


def mended(document, allowed=None):
    document = document | {"lenient": True} | ({"allowedMoves": allowed} if allowed else {})
    request, _ = wire.read_request(wire.JSON.decode(json.dumps(document), GetMoveRequest)[0])
    return lenient_position(request.view, request.allowed_moves)


def requests(start, options, count=150):
    """Those of a foreign table at which the players choose at random."""

    def endless():
        for deal in itertools.count():
            rng, move = random.Random(deal), None
            table = start(rng, **options)
            while True:
                try:
                    request = table.send(move)
                except StopIteration:
                    break
                yield request
                move = rng.choice(request["allowedMoves"])

    return itertools.islice(endless(), 0, count * 5, 5)


def turns(*entries):
    return [{"seat": seat} | ({"card": card} if card else DRAW) for seat, card in entries]


OH_HELL = {"preset": "oh-hell", "players": 3, "hook": False}


@pytest.mark.parametrize("agent", ["medium", "hard"])
@pytest.mark.parametrize(
    "changes",
    [{"trumpCard": "KS"}, {"cardsPerPlayer": 30}],
)
def test_a_seat_that_has_made_its_bid_ducks(agent, changes):
    tricks = turns((0, "5C"), (1, "9C"), (2, "KS"), (2, "3D"), (0, "QD"), (1, "4D"))
    view = {"cardsPerPlayer": 4, "bids": bids(1, 1, 1), "plays": tricks + plays("9H", "5H")}
    request = whist(2, ["AH", "2H"], rules=OH_HELL, **view | changes)
    assert lenient(request, cards("AH", "2H"), agent=agent, limit=Limit())["move"] == {"card": "2H"}


@pytest.mark.parametrize("table", foreign.WHIST_TABLES)
def test_every_seat_still_needs_as_many_tricks(table):
    for request in requests(foreign.foreign_whist, foreign.WHIST_TABLES[table]):
        view = request["whist"]
        if "card" in request["allowedMoves"][0] and len(view["bids"]) * len(view["hand"]) <= 52:
            state = mended({**request, "whist": view | {"tricksWon": []}}).state
            needs = [bid["bid"] - view["tricksWon"][bid["seat"]] for bid in view["bids"]]
            kept = [bid - won for bid, won in zip(state.bids, state.won, strict=True)]
            is_whole = len(needs) * view["cardsPerPlayer"] <= 52
            assert sorted(kept) == sorted(needs) or not is_whole, request
            assert state.trick.bit_count() == len(view["plays"]) % len(needs)


def test_a_rebuilt_round_keeps_the_match_and_the_tricks_after_the_fault():
    first = turns((0, "5C"), (1, "5C"), (2, "2C"))
    later = turns((0, "QD"), (1, "4D"), (2, "3D"), (0, "9H"), (1, "5H"))
    match = {"round": 7, "scores": [10, 20, 30], "streaks": [1, 0, -1]}
    view = {"cardsPerPlayer": 4, "bids": bids(1, 1, 1), "plays": first + later} | match
    position = mended(whist(2, ["AH", "2H"], rules=OH_HELL, **view), cards("AH", "2H"))
    kept = position.view
    assert [play._asdict() for play in kept.plays] == later
    assert (position.state.won, kept.trump_card, kept.round) == ((2, 0, 0), "9S", 7)
    assert (list(kept.scores), list(kept.streaks)) == (match["scores"], match["streaks"])
    [warning] = position.warnings
    assert warning.field == "whist.plays[1].card"
    assert "without part of whist.plays;" in warning.message


def test_the_second_of_two_equal_cards_does_not_win():
    request = whist(2, ["KH", "2H"], rules=OH_HELL, bids=bids(1, 1, 1), plays=plays("KH", "5H"))
    position = mended(request, cards("KH", "2H"))
    assert not position.state.would_lead_trick(position.hand[0])


def test_anticlockwise_whist_is_the_same_round_in_a_mirror():
    for request in requests(foreign.foreign_whist, foreign.WHIST_TABLES["anticlockwise"]):
        if request["whist"]["plays"]:
            position, true = mended(request), mended(foreign.mirrored(request))
            seat, other = position.view.seat, true.view.seat
            assert position.state.unseen == true.state.unseen
            bids, true_bids = position.state.bids, true.state.bids
            assert bids[seat:] + bids[:seat] == true_bids[other:] + true_bids[:other]


def test_after_a_reverse_the_next_seat_is_the_one_before():
    history = turns((2, "star-4"), (1, "star-7"))
    request = nigerian(["star-2", "cross-3"], "star-7", handSizes=[2, 7, 1], history=history)
    position = mended(request, [*cards("star-2"), DRAW])
    assert position.view.hand_sizes[position.state.seat_after(0, 0)] == 1
    assert "number your seats in the order of play" in position.warnings[0].message


@pytest.mark.parametrize("table", foreign.WHOT_TABLES)
def test_a_whot_position_keeps_its_history_and_its_debt(table):
    for request in requests(foreign.foreign_whot, foreign.WHOT_TABLES[table]):
        position, view = mended(request), request["whot"]
        assert len(position.view.history) == len(view["history"]), position.warnings
        assert position.state.debt == view["pendingPick"], position.warnings


def test_a_rebuilt_deal_keeps_the_turn_so_far_the_scores_and_the_pile():
    rules = {"afterDraw": "may-play", "emptyMarket": "count"}
    view = {"scores": [90, 5], "discards": ["star-3", "cross-7"], "marketSize": 2}
    request = whot(["star-3", "star-3", "star-4"], "star-7", rules=rules, justDrew="star-4", **view)
    position = mended(request, [*cards("star-4"), {"pass": True}])
    kept = position.view
    assert (kept.just_drew, list(kept.scores), kept.discards) == ("star-4", [90, 5], ["cross-7"])
    assert (kept.market_size, kept.rules.empty_market) == (2, "count")
    assert [warning.field for warning in position.warnings] == ["whot.hand[1]"]


@pytest.mark.parametrize(
    ("request_", "allowed"),
    [
        (whist(6, ["AS", "8D"], bids=bids(0, 0, 0, 0, 0, 0)), [{"bid": 0}]),
        (whist(0, ["AS", "2D"], trumpCard=None), [{"bid": 0}]),
        (nigerian(["star-3"], "circle-8", history=turns((1, "circle-8"))), [DRAW]),
        (nigerian(["star-3"], "cross-14", history=turns((1, "cross-14"))), [DRAW]),
        (nigerian(["star-3"], "cross-1", history=turns((1, "cross-1"))), [DRAW]),
        (nigerian(["star-3"], "cross-5", pendingPick=5), [DRAW]),
        (nigerian(["whot", "star-3"], "cross-2", pendingPick=2), [*cards("whot"), DRAW]),
    ],
)
def test_the_options_that_warnings_name_can_be_pasted_in(request_, allowed):
    [(game, view)] = request_.items()
    rules = view.get("rules", {})
    for options in re.findall(
        rf"Assumed (.*?);.*? in {game}.rules", told(lenient(request_, allowed))
    ):
        rules = rules | json.loads(f"{{{options}}}")
    assert rules != view.get("rules", {})
    assert not told(lenient({game: view | {"rules": rules}}, allowed))


PASS = {"pass": True}
BID = [{"bid": 0}, {"bid": 1}]
FOREHEADS = plays("AS", "KS", "QS", "JS")[1:]
ONE_CARD = {"cardsPerPlayer": 1}


@pytest.mark.parametrize(
    ("request_", "allowed", "options"),
    [
        (whist(2, ["AS"]), BID, '"bidding": "secret"'),
        (whist(1, ["AS"], rules={"bidding": "secret"}, bids=bids(0)), BID, '"bidding": "in-turn"'),
        (whist(3, ["9S"], bids=bids(0, 0, 0)), BID[:1], '"trumpFrom": "dealer"'),
        (
            whist(0, [f"{rank}H" for rank in ("7", "8", "9", "10", *"JQKA")]),
            BID,
            '"trumpFrom": "dealer"',
        ),
        (
            whist(3, ["AS"], rules={"trumpFrom": "dealer"}, bids=bids(0, 0, 0)),
            BID[:1],
            '"trumpFrom": "stock"',
        ),
        (
            whist(0, [], rules={"oneCardRounds": "forehead"}, round=24, **ONE_CARD),
            BID,
            '"oneCardRounds": "forehead-then-blind"',
        ),
        (
            whist(
                0,
                [],
                rules={"oneCardRounds": "blind"},
                round=24,
                visibleCards=FOREHEADS,
                **ONE_CARD,
            ),
            BID,
            '"oneCardRounds": "blind-then-forehead"',
        ),
        (
            nigerian(["circle-7", "star-3"], "whot"),
            [*cards("circle-7", "star-3"), DRAW],
            '"opening": "turn-up-any"',
        ),
        (
            whot(["circle-7", "star-4"], "circle-4", doubling=True),
            [*cards("circle-7"), PASS],
            '"doubleDecking": true, "doubleDeckingBy": "suit"',
        ),
        (
            whot(["circle-7", "star-4"], "circle-4", rules={"doubleDecking": True}, doubling=True),
            [*cards("circle-7", "star-4"), PASS],
            '"doubleDeckingBy": "either"',
        ),
    ],
)
def test_a_house_rule_that_one_request_shows_is_assumed(request_, allowed, options):
    [warning] = mended(request_, allowed).warnings
    assert f"Assumed {options};" in warning.message


def test_no_option_is_named_that_does_not_help():
    reply = lenient(whot(["star-3", "star-3"], "star-7", rules={"preset": "british"}), [DRAW])
    assert "Assumed" not in told(reply)


def test_a_move_is_named_as_it_was_listed():
    reply = lenient(whot(["3 Stars", "star-4"], "cross-7"), [DRAW, *cards("3 Stars")])
    assert told(reply).startswith('allowedMoves[1]: the rules forbid {"card": "3 Stars"}')
    with pytest.raises(InputError, match=r"^allowedMoves\[1\]\.call: "):
        lenient(whot(["whot", "star-4"], "cross-7"), [DRAW, {"card": "whot", "call": "moon"}])
