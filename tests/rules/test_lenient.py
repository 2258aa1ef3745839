"""A lenient caller always gets one of its own moves, and is told what was guessed."""

import collections
import contextlib
import itertools
import json
import random
from dataclasses import replace

import pytest

from cardbots import wire
from cardbots.agents import Roster
from cardbots.rules import InputError, Limit, Move, Turn, WhistView, WhotRules, WhotView
from cardbots.rules import position as positions
from cardbots.rules.checkpoints import at_each_checkpoint
from cardbots.rules.reading import lenient_position, strict_position
from cardbots.rules.registry import GAMES
from cardbots.rules.variations import steps, variations
from cardbots.v1.bot_service_pb2 import GetMoveRequest
from tests.cases.positions import DRAW, bids, cards, nigerian, plays, whist, whot
from tests.rules import generators
from tests.support import foreign

ROSTER = Roster()
QUICK = Limit(iterations=10)
BIDS = [{"bid": 0}, {"bid": 1}, {"bid": 2}]
PASS = {"pass": True}


def answer(document, agent="hard", limit=QUICK, seed=1):
    request, _ = wire.read_request(wire.JSON.decode(json.dumps(document), GetMoveRequest)[0])
    decision = ROSTER[agent].decide(
        request.view,
        limit=limit,
        seed=seed,
        explain=True,
        allowed_moves=request.allowed_moves,
        lenient=request.lenient,
    )
    return wire.to_dict(wire.decision_to_proto(decision))


def lenient(request, allowed, **options):
    return answer(request | {"allowedMoves": allowed, "lenient": True}, **options)


def told(reply):
    return " | ".join(f"{each['field']}: {each['message']}" for each in reply.get("warnings", ()))


def test_whole_deals_under_rules_that_we_were_not_told():
    agents = itertools.cycle(["hard", "ismcts", "beginner", "heuristic", "random"])
    warned = collections.Counter()
    calls = foreign.calls(lambda request: answer(request, next(agents)), seed=1)
    tables = len(foreign.WHIST_TABLES) + len(foreign.WHOT_TABLES) + 2
    for count, (table, request, reply) in enumerate(itertools.islice(calls, 5000)):
        allowed = request["allowedMoves"]
        assert foreign.as_listed(reply["move"], allowed) in allowed, request
        if "card" in reply["move"]:
            hand = request.get("whist", request.get("whot"))["hand"]
            assert hand[reply["handIndex"]] == reply["move"]["card"]
        warned[table] += "warnings" in reply
        if count >= 1500 and len(warned) == tables:
            break
    assert len(warned) == tables
    assert warned["two packs"]


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_damaged_view_is_refused_only_for_its_cards_or_a_limit(name):
    rng, mended = random.Random(1), 0
    for view, legal in generators.positions(name, "lenient", 200):
        refusal = ""
        try:
            damaged = generators.damaged(view, rng)
            decision = ROSTER["hard"].decide(
                damaged, limit=QUICK, allowed_moves=legal, lenient=True
            )
        except InputError as error:
            refusal = f"{type(error).__name__} {error}"
        if refusal:
            assert any(word in refusal for word in ("Unreadable", "not in the hand", "the limit"))
        else:
            assert decision.move in generators.with_calls(legal)
            mended += bool(decision.warnings)
    assert mended > 50


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_true_view_gets_the_same_move_and_no_warning(name):
    for view, legal in generators.positions(name, "true", 40):
        options = {"limit": QUICK, "seed": 1, "allowed_moves": legal}
        strict, lax = (
            ROSTER["hard"].decide(view, **options, lenient=each) for each in (False, True)
        )
        assert (lax.move, lax.hand_index, lax.warnings) == (strict.move, strict.hand_index, ())


@pytest.mark.parametrize(
    ("request_", "allowed", "warning"),
    [
        (whist(0, ["AS", "8D"], trumpCard=None), BIDS, 'Assumed "noTrumpSizes": [2]'),
        (whist(0, ["AS", "2D"]), BIDS, 'Assumed "deck": "full"'),
        (whist(3, ["AS", "8D"], bids=bids(1, 0, 0)), BIDS, 'Assumed "hook": false'),
        (
            whist(6, ["AS", "8D"], bids=bids(0, 0, 0, 0, 0, 0)),
            BIDS[:2],
            '"players": 7, "deck": "full"',
        ),
        (whist(0, [], cardsPerPlayer=1), BIDS[:2], 'Assumed "oneCardRounds": "blind"'),
        (whist(0, [], cardsPerPlayer=2), BIDS, "Rebuilt"),
        (whist(0, ["AS", "8D"], round=1), BIDS, "Disregarded whist.round; correct it"),
        (whist(0, ["AS", "AS"]), BIDS, "Rebuilt"),
        (whot(["star-2", "star-3"], "cross-2", pendingPick=2), [DRAW], 'Assumed "pickTwo": true'),
        (
            whot(["star-2", "star-3"], "whot"),
            cards("star-2", "star-3"),
            'Took whot.calledSuit as "star"',
        ),
        (nigerian(["star-2", "star-3"], "cross-14", pendingPick=1), [DRAW], "generalMarketDefence"),
        (nigerian(["star-2", "star-3"], "star-5"), cards("star-3"), "Took whot.pendingPick as 0"),
        (
            whot(["star-2", "star-3"], "star-7", justDrew="star-3"),
            [PASS],
            '"afterDraw": "may-play"',
        ),
        (
            whot(["star-2", "star-3"], "star-7", history=[{"seat": 0, "draw": True}]),
            [DRAW],
            "Kept whot.history",
        ),
        (whot(["star-2"], "star-7"), [DRAW, {"bid": 1}], "cannot be judged"),
        (whot(["star-2"], "star-7"), [{"bid": 1}], "cannot be judged"),
    ],
)
def test_each_guess_is_told(request_, allowed, warning):
    reply = lenient(request_, allowed)
    assert reply["move"] in allowed
    assert warning in told(reply)


@pytest.mark.parametrize("is_lenient", [True, False])
@pytest.mark.parametrize("hand", [["whot"], ["whot", "whot"], ["whot", "star-3"]])
@pytest.mark.parametrize("agent", ["random", "medium", "hard"])
def test_a_whot_listed_with_no_call_comes_back_with_one(agent, hand, is_lenient):
    request = nigerian(hand, "circle-7") | {"allowedMoves": cards("whot"), "lenient": is_lenient}
    reply = answer(request, agent)
    assert all("call" in each["move"] for each in (reply, *reply["candidates"]))


@pytest.mark.parametrize("fields", [{}, {"pendingPick": 2}, {"handSizes": [1, 60]}])
def test_a_last_whot_has_a_call_however_the_view_is_mended(fields):
    reply = lenient(nigerian(["whot"], "circle-7", **fields), [*cards("whot"), DRAW])
    assert reply["move"] == {"card": "whot", "call": "circle"}


def test_a_wild_number_calls_the_suit_held_most():
    allowed = [{"card": "cross-11", "call": suit} for suit in ("circle", "star", "square")]
    reply = lenient(whot(["cross-11", "star-2", "star-3"], "circle-7"), allowed)
    assert reply["move"] == {"card": "cross-11", "call": "star"}


def test_a_debt_that_no_rule_explains_is_still_drawn():
    reply = lenient(whot(["star-2", "star-3"], "cross-7", pendingPick=4), [DRAW])
    assert reply["drawCount"] == 4


@pytest.mark.parametrize("agent", ["heuristic", "ismcts", "beginner", "hard"])
def test_a_forbidden_card_that_wins_is_played(agent):
    request = whot(["star-3"], "circle-7", rules={"match": "single"})
    reply = lenient(request, [DRAW, *cards("star-3")], agent=agent, limit=Limit())
    assert reply["move"] == {"card": "star-3"}
    assert told(reply).startswith("allowedMoves[1]: the rules forbid")


@pytest.mark.parametrize(("bid", "best"), [(1, "KH"), (0, "7D")])
def test_a_forbidden_card_is_judged_on_its_merits(bid, best):
    """Our rules make the seat follow with the king. It wants that trick only if it bid for it."""
    played = plays("8H", "9H", "10H")
    request = whist(3, ["KH", "7D"], bids=bids(0, 0, 0, bid), plays=played)
    assert lenient(request, cards("KH", "7D"), limit=Limit())["move"]["card"] == best


@pytest.mark.parametrize(
    ("request_", "allowed", "message"),
    [
        (whot(["star-3"], "circle-7"), [], "allowedMoves: is required with lenient"),
        (whot(["star-33"], "circle-7"), [DRAW], r"whot.hand\[0\]: .* is not a card"),
        (whot(["star-3"], "circle-77"), [DRAW], "whot.topCard: .* is not a card"),
        (
            whot(["star-3"], "circle-7"),
            cards("star-4"),
            r"allowedMoves\[0\].card: .* not in the hand",
        ),
        (whot(["star-3"], "circle-7", handSizes=[1] * 9), [DRAW], "the limit of 8 players"),
        (whist(8, ["AS"]), BIDS, "the limit of 8 players"),
    ],
)
def test_what_is_still_an_error(request_, allowed, message):
    with pytest.raises(InputError, match=message):
        lenient(request_, allowed)


def test_a_value_of_the_wrong_type_is_named():
    view = WhistView(seat=0, starter=0, cards_per_player=1, hand=7)
    with pytest.raises(InputError, match=r"whist\.hand: must be a list"):
        ROSTER["hard"].decide(view, allowed_moves=["bid 0"], lenient=True)


@pytest.mark.parametrize(("name", "count"), [("whist", 800), ("whot", 400)])
def test_the_short_cuts_of_mending_pass_over_no_option(name, count):
    mender, changed_moves = GAMES[name].mender, 0
    for view, legal in generators.positions(name, "short cuts", count):
        abridged, deciding = mender.abridged(view), mender.options_deciding_moves(view)
        for rules, changed in variations(view.rules, steps(view.rules, mender, [view])):
            try:
                moves = replace(view, rules=rules).legal_moves()
            except InputError:
                continue
            assert abridged is view or replace(abridged, rules=rules).legal_moves() == moves
            assert moves == legal or deciding & changed.keys(), (changed, view)
            changed_moves += moves != legal
    assert changed_moves > 20


LONG_DEAL = WhotView(
    rules=WhotRules.preset("nigerian", max_turns=10_000),
    seat=0,
    hand=["circle-7", "star-2", "whot"],
    hand_sizes=[3, 2],
    top_card="cross-2",
    pending_pick=2,
    history=[Turn(0, Move(draw=True))] * 9989 + [Turn(1, Move(card="cross-2"))],
)


@pytest.fixture
def lengths(monkeypatch):
    """That of the history in each view that is checked."""
    seen, check = [], positions.Position._check

    def counting(position):
        seen.append(len(position.view.history))
        check(position)

    monkeypatch.setattr(positions.Position, "_check", counting)
    return seen


@pytest.mark.parametrize("read", [lenient_position, strict_position])
@pytest.mark.parametrize("forbidden", ["circle-7", "whot"])
def test_a_long_history_is_read_only_a_few_times(lengths, read, forbidden):
    with contextlib.suppress(InputError):
        read(LONG_DEAL, [forbidden, "star-2", "draw"] if read is lenient_position else [forbidden])
    assert 1 <= lengths.count(len(LONG_DEAL.history)) <= 3
    assert len(lengths) < 30


def test_repairs_are_tried_on_the_end_of_a_long_history(lengths):
    view = replace(LONG_DEAL, pending_pick=7, scores=[1], history=tuple(LONG_DEAL.history))
    position = lenient_position(view, ["draw"])
    assert position.state.debt == 7
    assert lengths.count(len(view.history)) <= 4 < len(lengths)


@pytest.mark.parametrize("read", [lenient_position, strict_position])
def test_mending_ends_once_nobody_wants_it(read):
    patience = iter(range(3))

    def check():
        if next(patience, None) is None:
            raise TimeoutError

    with at_each_checkpoint(check), pytest.raises(TimeoutError):
        read(LONG_DEAL, ["circle-7"])


class TestWithoutLenient:
    def test_each_forbidden_entry_gets_a_warning(self):
        allowed = [*cards("star-3", "circle-1", "cross-2"), DRAW]
        reply = answer(
            whot(["star-3", "circle-1", "cross-2"], "circle-7") | {"allowedMoves": allowed}
        )
        assert [each["field"] for each in reply["warnings"]] == [
            "allowedMoves[0]",
            "allowedMoves[2]",
        ]

    @pytest.mark.parametrize(
        ("request_", "option"),
        [
            (whist(0, ["AS", "8D"], trumpCard=None), r'"noTrumpSizes": \[2]'),
            (whist(0, ["AS", "2D"]), '"deck": "full"'),
            (whist(0, [], cardsPerPlayer=1), '"oneCardRounds": "blind"'),
            (whist(0, ["AS", "8D"], bids=bids(1, 0, 0, 1)), '"hook": false'),
            (whot(["star-2"], "cross-2", pendingPick=2), '"pickTwo": true'),
            (nigerian(["star-2"], "cross-14", pendingPick=1), '"generalMarketDefence": '),
            (nigerian(["star-2"], "cross-5", pendingPick=5), '"mixedDefence": true'),
            (
                nigerian(["star-2"], "cross-14", history=[{"seat": 1, "card": "cross-14"}]),
                '"generalMarketTurn": "next"',
            ),
            (whot(["star-7"], "cross-7", doubling=True), '"doubleDecking": true'),
            (
                nigerian(["whot"], "cross-2", pendingPick=2) | {"allowedMoves": cards("whot")},
                '"whotBlocksPick": true',
            ),
        ],
    )
    def test_an_error_names_the_option_that_would_allow_the_position(self, request_, option):
        with pytest.raises(InputError, match=f"would allow this with .*{option}.* lenient"):
            answer(request_)

    def test_an_error_that_no_option_mends_still_mentions_lenient(self):
        view = WhotView(seat=0, hand=["star-3"], hand_sizes=[1, 4, 4], top_card="star-7")
        backwards = replace(view, history=[Turn(1, Move(card="star-7"))])
        with pytest.raises(InputError, match=r"turn, not 0's\. If your table .* lenient"):
            ROSTER["hard"].decide(backwards)

    def test_a_number_out_of_range_gets_no_such_advice(self):
        with pytest.raises(InputError, match=r"whot\.seat: .* not 7$"):
            answer(whot(["star-3"], "cross-3", seat=7))

    def test_advice_sees_all_of_a_long_history(self):
        view = replace(LONG_DEAL, rules=WhotRules.preset("nigerian"))
        with pytest.raises(InputError, match=r'allow this with "maxTurns": 10000 in whot\.rules'):
            ROSTER["hard"].decide(view)

    def test_a_forgotten_field_gets_no_such_advice(self):
        with pytest.raises(InputError, match=r"still owed\?$"):
            answer(nigerian(["star-3"], "cross-2"))
