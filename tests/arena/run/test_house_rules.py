"""The arena seats, plays and tells tables with house rules."""

import json

import pytest
from typer.testing import CliRunner

from cardbots.cli import app


def cardbots(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("game", "rules", "title", "told"),
    [
        (
            "whist",
            "preset=oh-hell players=7 roundSizes=1,2 oneCardRounds=blind trumpOrder=S,NT",
            "Whist, oh-hell rules (roundSizes=1,2, oneCardRounds=blind, trumpOrder=spades,none), 7",
            "Round 1: 1 card, spades trump",
        ),
        ("whist", "roundSizes=2 scoreTable=0:0:-7", "scoreTable=0:0:-7), 4 players", "Round 1"),
        ("whot", "match=single afterDraw=may-play", "afterDraw=may-play), 2 players", "Deal 1"),
    ],
)
def test_a_match_and_its_replay(tmp_path, game, rules, title, told):
    options = [part for rule in rules.split() for part in ("--rule", rule)]
    results = tmp_path / "results.jsonl"
    run = ["--games", 2, "--workers", 1, "--results", results, "--json"]
    report = json.loads(cardbots("match", game, "heuristic", "random", *options, *run))
    assert title in report["table"]
    replayed = cardbots("replay", results, 1)
    assert told in replayed
    assert "(out)" not in replayed
