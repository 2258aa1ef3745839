"""`cardbots rules fit`, on the logs of apps whose rules are known."""

import itertools
import json
import random

import pytest
from typer.testing import CliRunner

from cardbots import wire
from cardbots.cli import app
from cardbots.rules import InputError
from cardbots.rules.table import TableSetup
from tests.cases.positions import DRAW, cards, whist, whot


def logged(game, options, players, lines=400):
    """An app's requests, which say nothing of its rules."""

    def requests():
        for seed in itertools.count():
            match, rng = TableSetup.of(game, options, players).deal(str(seed)), random.Random(seed)
            while not match.is_over:
                request = wire.to_dict(wire.view_to_proto(match.view()))
                request[game].pop("rules", None)
                legal = match.legal_moves()
                yield request | {
                    "allowedMoves": [wire.to_dict(wire.move_to_proto(m)) for m in legal]
                }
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
        ("whist", {"preset": "standard", "oneCardRounds": "forehead", "hookFromSize": 2}, 4),
        ("whist", {"preset": "standard", "trumpOrder": ["spades", "none", "hearts"]}, 4),
    ],
)
def test_it_finds_the_rules_that_were_played(game, options, players):
    result = fit(logged(game, options, players))
    assert (result.exit_code, json.loads(result.stdout)) == (0, options)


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
        (
            [whot(["star-3"], "star-7"), whist(0, ["AS"])],
            "line 2: is whist, but the log began with whot",
        ),
    ],
    ids=["empty", "json", "utf-16", "card", "long", "mixed"],
)
def test_a_bad_log_is_refused_by_line(log, message):
    with pytest.raises(InputError, match=message):
        fit(log)
