import contextlib
import pickle
import random

import pytest

from cardbots.rules import RulesError, ScoreRow, WhistGame, WhistRules, WhotGame, WhotRules
from cardbots.rules.options import json_name, option_table
from cardbots.rules.table import TableSetup
from tests.rules import generators

ROW = {"bid": 0, "tricks": 0, "points": 25}


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        (WhistRules, {"preset": "nigerian"}, "preset: must be one of standard, romanian, oh-hell"),
        (WhistRules, {"players": 1}, "players: must be a whole number from 2 to 8, not 1"),
        (WhistRules, {"players": 7}, "deck: must be full for 7 players"),
        (WhistRules, {"players": 8}, "deck: must be full for 8 players"),
        (WhistRules, {"players": 4.5}, "players: .* not 4.5"),
        (WhistRules, {"players": True}, "players: .* not True"),
        (WhistRules, {"players": 10**5000}, "players: .* not a huge number"),
        (WhistRules, {"hook": "maybe"}, 'hook: must be true or false, not "maybe"'),
        (WhistRules, {"hook": "-1"}, "hook: must be true or false"),
        (WhistRules, {"hook": 2}, "hook: must be true or false"),
        (WhistRules, {"hook": None}, "hook: must be true or false"),
        (WhistRules, {"hok": True}, '"hok" is not an option; the options are preset, players'),
        (WhistRules, {"mustTrump": True, "must_trump": False}, "mustTrump: is given twice"),
        (WhistRules, {"roundSizes": [8, 9]}, "roundSizes: a round of 9 cards cannot be dealt"),
        (WhistRules, {"roundSizes": [3, 0]}, r"roundSizes\[1\]: must be .* from 1 to 26"),
        (WhistRules, {"roundSizes": [1] * 201}, "roundSizes: must be a list of at most 200"),
        (WhistRules, {"missStep": -10}, "missStep: must be a whole number from 0"),
        (WhistRules, {"noTrumpSizes": [0]}, r"noTrumpSizes\[0\]: must be .* from 1 to 26"),
        (WhistRules, {"trumpOrder": ["none", "stars"]}, r"trumpOrder\[1\]: must be one of clubs"),
        (WhistRules, {"hookFromSize": 0}, "hookFromSize: must be a whole number from 1"),
        (WhistRules, {"oneCardRounds": "hidden"}, "oneCardRounds: must be one of open, forehead"),
        (WhistRules, {"scoreTable": [ROW] * 2501}, "scoreTable: must be a list of at most 2500"),
        (WhistRules, {"scoreTable": "1:1:5,0:0:5,1:1:6"}, r"scoreTable\[2\]: .* result as row 0"),
        (WhistRules, {"scoreTable": "1:1:5:2,1:1:5:2"}, r"scoreTable\[1\]: .* result as row 0"),
        (WhistRules, {"scoreTable": "3:0:5:2"}, r"scoreTable\[0\]: .* more than its cards"),
        (WhistRules, {"scoreTable": "0:0:-100001"}, r"scoreTable\[0\].points: .* from -100000"),
        (WhistRules, {"scoreTable": "0:0"}, r"scoreTable\[0\].points: is required"),
        (WhistRules, {"scoreTable": [7]}, r"scoreTable\[0\]: must give a bid, tricks and points"),
        (WhistRules, {"scoreTable": [ROW | {"won": 1}]}, r'scoreTable\[0\]: "won" is not one of'),
        (WhistRules, {"scoreTable": "[{"}, "scoreTable: is not valid JSON"),
        (WhistRules, ["hook"], "the options must be an object"),
        (WhotRules, {"whots": 6}, "whots: must be a whole number from 0 to 5"),
        (WhotRules, {"handSize": 13}, "handSize: must be a whole number from 3 to 12"),
        (WhotRules, {"mixedDefence": True, "pickTwo": True}, "mixedDefence: needs both"),
        (WhotRules, {"mixedDefence": True, "pickThree": True}, "mixedDefence: needs both"),
        (WhotRules, {"holdOnNumber": 6}, "holdOnNumber: no card has the number 6"),
        (WhotRules, {"preset": "nigerian", "holdOnNumber": 2}, "holdOnNumber: 2 is .* pickTwo too"),
        (WhotRules, {"preset": "nigerian", "pickTwoNumber": 1}, "pickTwoNumber: 1 is .* holdOn"),
        (WhotRules, {"pickTwoDefence": "block"}, "pickTwoDefence: must be one of stack"),
        (WhotRules, {"afterDraw": "play"}, "afterDraw: must be one of end, may-play"),
        (WhotRules, {"defence": None}, "defence: must be one of stack, none, cancel"),
        (
            WhotRules,
            {"opening": "cut"},
            'opening: must be one of lead, turn-up, turn-up-any; not "cut"',
        ),
        (WhotRules, {"starEightSkipsTwo": True}, "starEightSkipsTwo: needs suspension"),
        (WhotRules, {"maxTurns": 0}, "maxTurns: must be a whole number from 1"),
    ],
)
def test_impossible_options_are_refused_by_name(kind, options, message):
    with pytest.raises(RulesError, match=f"^{message}"):
        kind.from_options(options)


@pytest.mark.parametrize(
    ("options", "players", "message"),
    [
        ({}, 1, "players: must be a whole number from 2 to 8"),
        ({}, 9, "players: must be a whole number from 2 to 8"),
        ({"handSize": 7}, 8, "handSize: 7 cards each for 8 players leave no market"),
        ({"handSize": 12}, 5, "handSize: 12 cards each for 5 players leave no market"),
        ({"handSize": 7, "whots": 0}, 7, "handSize: .* no market from a pack of 49"),
        ({"whots": 0, "opening": "turn-up"}, 8, "handSize: .* no market"),
    ],
)
def test_a_whot_table_must_leave_a_market(options, players, message):
    with pytest.raises(RulesError, match=f"^{message}"):
        WhotGame(WhotRules.from_options(options), players=players)


@pytest.mark.parametrize(("game", "rules"), [(WhistGame, WhotRules()), (WhotGame, "nigerian")])
def test_a_game_needs_its_own_kind_of_rules(game, rules):
    with pytest.raises(RulesError, match=rf"^rules: must be a {game.name.title()}Rules"):
        game(rules)


def test_options_are_read_as_people_type_them():
    typed = {"Preset": " Oh_Hell", "must-trump": "Yes", "PLAYERS": " 5", "round sizes": "[3, 2 1]"}
    clean = WhistRules.preset("oh-hell", must_trump=True, players=5, round_sizes=(3, 2, 1))
    assert WhistRules.from_options(typed) == clean
    assert WhotRules.from_options({"opening": "TurnUp", "hold_on": "ON"}).options() == {
        "opening": "turn-up",
        "holdOn": True,
    }


def test_trumps_and_score_rows_are_read_as_people_type_them():
    typed = WhistRules.from_options({"trumpOrder": "♠ H,NT", "scoreTable": "0:0:25,8:8:-400:8"})
    assert typed.options() == {
        "trumpOrder": ["spades", "hearts", "none"],
        "scoreTable": [ROW, {"bid": 8, "tricks": 8, "points": -400, "cards": 8}],
    }


REFUSED_WITHOUT_THEIR_NEEDS = ("mixedDefence", "starEightSkipsTwo")
NEEDY = [
    pytest.param(name, row, id=row.json_name)
    for name, kind in (("whist", WhistRules), ("whot", WhotRules))
    for row in option_table(kind)
    if row.needs and row.json_name not in REFUSED_WITHOUT_THEIR_NEEDS
]


def course(name, rules, players, seed):
    """All that happens in a match of random moves."""
    game, seen = TableSetup(name, rules, players).deal(str(seed)), []
    for move in generators.random_moves(game, random.Random(seed)):
        seen.append((game.to_move, game.legal_moves()))
        game.play(move)
    return seen, game.results, game.outcome


def has_effect(row, rules):
    return any(
        bool(getattr(rules, other)) == wanted
        if isinstance(wanted, bool)
        else getattr(rules, other) in wanted
        for other, wanted in row.needs.items()
    )


@pytest.mark.parametrize(("name", "row"), NEEDY)
def test_an_option_changes_nothing_while_its_needs_are_unmet(name, row):
    rng, compared = random.Random(row.name), 0
    for seed in range(3000):
        _, game = generators.table(name, rng)
        options = game.rules.options() | unmet(row)
        with contextlib.suppress(RulesError):
            one = game.rules.from_options(options | {row.json_name: row.default})
            other = game.rules.from_options(
                options | {row.json_name: generators.value_of(row, rng)}
            )
            if one != other and not has_effect(row, other):
                assert course(name, one, game.players, seed) == course(
                    name, other, game.players, seed
                )
                compared += 1
        if compared == 12:
            return
    pytest.fail("too few tables leave its needs unmet")


def unmet(row):
    """Switches and numbers that it needs, turned off. Chance sees to the other kinds."""
    return {json_name(other): 0 for other, wanted in row.needs.items() if wanted is True}


@pytest.mark.parametrize("name", generators.GAMES)
def test_rules_survive_json_pickle_and_repr(name):
    rng = random.Random(1)
    for _ in range(50):
        rules = generators.table(name, rng)[1].rules
        copies = [rules.from_options(rules.options()), pickle.loads(pickle.dumps(rules))]
        assert {rules, *copies, eval(repr(rules), globals(), {"ScoreRow": ScoreRow})} == {rules}
