"""`cardbots rules fit`, on the logs of apps whose rules are known."""

import itertools
import json
import random

import pytest
from typer.testing import CliRunner

from cardbots import wire
from cardbots.cli import app
from cardbots.rules import InputError, WhotRules
from cardbots.rules import fit as fitting
from cardbots.rules.table import TableSetup
from tests.cases.positions import DRAW, cards, nigerian, whist, whot
from tests.rules.generators import barest
from tests.support import foreign


def logged(game, options, players, lines=400, sent=lambda view: view, people=()):
    """An app's requests, which say nothing of its rules. It asks nothing for its people."""

    def requests():
        for seed in itertools.count():
            match, rng = TableSetup.of(game, options, players).deal(str(seed)), random.Random(seed)
            while not match.is_over:
                request = wire.to_dict(wire.view_to_proto(sent(match.view())))
                request[game].pop("rules", None)
                legal = match.legal_moves()
                if match.to_move not in people:
                    allowed = [wire.to_dict(wire.move_to_proto(move)) for move in legal]
                    yield request | {"allowedMoves": allowed}
                usual = [move for move in legal if not move.draw and (move.bid or 0) < 2]
                match.play(rng.choice(usual or legal))

    return list(itertools.islice(requests(), lines))


def fit(log):
    text = log if isinstance(log, bytes) else "\n".join(map(json.dumps, log))
    return CliRunner().invoke(app, ["rules", "fit", "-"], input=text, catch_exceptions=False)


@pytest.mark.parametrize(
    ("game", "options", "players"),
    [
        ("whot", {"preset": "standard"}, 2),
        ("whot", {"preset": "nigerian", "generalMarketTurn": "next"}, 3),
        ("whot", {"preset": "nigerian", "generalMarket": False}, 3),
        ("whot", {"preset": "nigerian", "doubleDecking": True, "voluntaryDraw": False}, 2),
        ("whot", {"preset": "standard", "handSize": 4, "pickTwo": True, "defence": "none"}, 2),
        ("whist", {"preset": "standard", "deck": "full", "noTrumpSizes": [1, 8]}, 4),
        ("whist", {"preset": "oh-hell", "players": 7}, 7),
        ("whist", {"preset": "standard", "bidding": "secret", "trumpFrom": "dealer"}, 4),
        ("whot", {"preset": "nigerian", "opening": "turn-up-any"}, 2),
        ("whot", {"preset": "nigerian", "doubleDecking": True, "doubleDeckingBy": "suit"}, 2),
        ("whot", {"preset": "standard", "doubleDecking": True, "doubleDeckingBy": "either"}, 3),
        ("whist", {"preset": "standard", "oneCardRounds": "forehead", "hookFromSize": 2}, 4),
        ("whist", {"preset": "standard", "trumpOrder": ["spades", "none", "hearts"]}, 4),
    ],
)
def test_it_finds_the_rules_that_were_played(game, options, players):
    result = fit(logged(game, options, players))
    assert (result.exit_code, json.loads(result.stdout)) == (0, options)


@pytest.mark.parametrize("numbers", [foreign.OTHER_NUMBERS, {"suspensionNumber": 11}])
def test_it_finds_other_action_numbers(numbers):
    options = {"preset": "nigerian"} | numbers
    result = fit(stating({"preset": "nigerian"}, logged("whot", options, 3, lines=150)))
    assert json.loads(result.stdout) == options


def stating(rules, log):
    game = "whot" if "whot" in log[0] else "whist"
    return [request | {game: request[game] | {"rules": rules}} for request in log]


def unshown(result):
    return result.stderr.partition("check them yourself: ")[2].rstrip(".\n").split(", ")


@pytest.mark.parametrize("sent", [lambda view: view, barest], ids=["history", "snapshots"])
@pytest.mark.parametrize(("players", "people"), [(2, [0]), (3, [])])
@pytest.mark.parametrize("option", ["suspension", "generalMarket", "holdOn"])
def test_the_play_between_requests_is_evidence(option, players, people, sent):
    options = {"preset": "nigerian", "handSize": 3, option: False}
    log = logged("whot", options, players, 100, sent, people)
    result = fit(stating({"preset": "nigerian", "handSize": 3}, log))
    assert json.loads(result.stdout) == options
    assert option not in unshown(result)
    assert "left out of account" not in result.stderr


EARLIER = [{"seat": 1, "card": "star-7"}]
WENT_ON = {
    "a bot": [
        nigerian(["star-1"], "star-7", history=EARLIER),
        nigerian(["cross-3"], "star-1", history=[*EARLIER, {"seat": 0, "card": "star-1"}]),
    ],
    "a person": [
        nigerian(["star-3", "cross-3"], "star-7", rival=1, history=EARLIER),
        nigerian(
            ["cross-3"],
            "star-2",
            rival=1,
            pendingPick=2,
            history=[*EARLIER, {"seat": 0, "card": "star-3"}, {"seat": 1, "card": "star-2"}],
        ),
    ],
}


@pytest.mark.parametrize("left_out", [{}, {"history": []}], ids=["history", "snapshots"])
@pytest.mark.parametrize("who", WENT_ON)
def test_a_player_who_goes_on_after_their_last_card(who, left_out):
    log = [{"whot": request["whot"] | left_out} for request in WENT_ON[who]]
    log[0]["allowedMoves"] = [*cards(log[0]["whot"]["hand"][0]), DRAW]
    result = fit(log)
    assert json.loads(result.stdout) == {"preset": "nigerian", "finishOnAction": False}


@pytest.mark.parametrize(
    "changed",
    [
        {"oneCardRounds": "forehead-then-blind"},
        {"oneCardRounds": "blind-then-forehead"},
        {"streakResetSizes": [3]},
        {"streakOneCardRounds": "reset"},
        {"streakLength": 2},
    ],
)
def test_rules_that_only_several_rounds_show(changed):
    stated = {"preset": "romanian", "players": 2, "roundSizes": [1, 2, 2, 3, 2, 1, 2, 2, 1]}
    log = logged("whist", stated | changed, 2, lines=100)
    assert json.loads(fit(stating(stated, log)).stdout) == stated | changed


def test_it_names_the_options_that_the_log_does_not_show():
    result = fit(logged("whot", {"preset": "nigerian"}, 2, lines=100, sent=barest))
    assert {"emptyMarket", "handSize", "starEightSkipsTwo"} <= set(unshown(result))
    assert not {"pickTwo", "voluntaryDraw", "doubleDecking", "matchLimit"} & set(unshown(result))
    assert "the scoring" in unshown(fit([whist(0, ["AS"])]))


def test_unmentioned_penalties_are_told_of():
    table, move, log = foreign.foreign_whot(random.Random(1), penalties=0.3), None, []
    for _ in range(20):
        log.append(table.send(move))
        move = log[-1]["allowedMoves"][-1]
    result = fit(log)
    assert (result.exit_code, json.loads(result.stdout)["preset"]) == (0, "nigerian")
    assert "List any penalty cards in history" in result.stderr


MANY_RULES = {"preset": "nigerian", "whots": 3, "handSize": 4, "defence": "pass"}
MANY_RULES |= {"whotBlocksPick": True, "generalMarketTurn": "next", "playAgain": "any"}
MANY_RULES |= {"doubleDecking": True, "afterDraw": "may-play", "voluntaryDraw": False}


def test_it_finds_many_house_rules_far_from_those_stated():
    result = fit(stating({"preset": "standard"}, logged("whot", MANY_RULES, 3, lines=300)))
    found = WhotRules.from_options(json.loads(result.stdout)).options()
    true = WhotRules.from_options(MANY_RULES).options()
    assert {name for name, _ in found.items() ^ true.items()} <= set(unshown(result))
    assert len(found) >= 12


def test_it_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(fitting, "_SETS_BY_FEWEST_OPTIONS", 2)
    monkeypatch.setattr(fitting, "_SETS_BY_FEWEST_FAILURES", 2)
    result = fit(logged("whot", MANY_RULES, 3, lines=100))
    assert result.exit_code == 1
    assert result.stdout.startswith("The search gave up at line")


def test_the_rules_that_a_log_states_are_kept():
    log = [whist(0, ["AS", "2D"], rules={"preset": "romanian", "exactBase": 7})]
    assert json.loads(fit(log).stdout) == {"preset": "romanian", "exactBase": 7, "deck": "full"}


def test_it_says_which_values_the_log_leaves_open():
    result = fit([whot(["star-3", "star-4"], "star-7", justDrew="star-3")])
    assert json.loads(result.stdout)["afterDraw"] == "may-play"
    assert 'So do these: {"preset": "standard", "afterDraw": "until-playable"}' in result.stderr


def test_the_first_line_that_nothing_explains():
    log = logged("whot", {"preset": "nigerian"}, 2, lines=60)
    log[39:39] = [whot(["star-3"], "circle-7") | {"allowedMoves": [*cards("star-3"), DRAW]}]
    result = fit(log)
    assert result.exit_code == 1
    assert "line 40: allowedMoves: the rules forbid star-3" in result.stdout
    assert '"nigerian"' in result.stdout


def test_a_log_as_an_editor_saves_it():
    lines = [json.dumps(each) for each in logged("whot", {"handSize": 4}, 2, lines=5)]
    saved = ("\ufeff" + "\r\n\r\n".join(lines) + "\r\n").encode()
    assert json.loads(fit(saved).stdout) == {"preset": "standard", "handSize": 4}


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (b"", "holds no requests"),
        (b"\n{oops", "line 2: the request is not valid JSON"),
        ("{}".encode("utf-16"), "is not UTF-8"),
        ([whot(["star-33"], "star-7")], "line 1: whot.hand.0.: .* is not a card"),
        (b"x" * (1 << 20), "longer than the limit"),
        (b"{oops\n" * 20_001, "more than the limit of 20,000 lines"),
        (
            [whot(["star-3"], "star-7"), whist(0, ["AS"])],
            "line 2: is whist, but the log began with whot",
        ),
    ],
    ids=["empty", "json", "utf-16", "card", "long", "many", "mixed"],
)
def test_a_bad_log_is_refused_by_line(log, message):
    with pytest.raises(InputError, match=message):
        fit(log)
