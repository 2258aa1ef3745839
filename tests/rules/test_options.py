import pickle
import random

import pytest

from cardbots.rules import RulesError, WhistGame, WhistRules, WhotGame, WhotRules
from tests.rules import generators


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        (WhistRules, {"preset": "nigerian"}, "preset: must be one of standard, romanian, oh-hell"),
        (WhistRules, {"players": 2}, "players: must be a whole number from 3 to 6, not 2"),
        (WhistRules, {"players": 4.5}, "players: .* not 4.5"),
        (WhistRules, {"players": True}, "players: .* not True"),
        (WhistRules, {"players": 10**5000}, "players: .* not a huge number"),
        (WhistRules, {"hook": "maybe"}, 'hook: must be true or false, not "maybe"'),
        (WhistRules, {"hook": "-1"}, "hook: must be true or false"),
        (WhistRules, {"hook": 2}, "hook: must be true or false"),
        (WhistRules, {"hook": None}, "hook: must be true or false"),
        (WhistRules, {"hok": True}, '"hok" is not an option; the options are preset, players'),
        (WhistRules, {"mustTrump": True, "must_trump": False}, "mustTrump: is given twice"),
        (WhistRules, {"schedule": "10-1-10"}, "schedule: a round of 10 cards cannot be dealt to 4"),
        (WhistRules, {"preset": "oh-hell", "deck": "short"}, "schedule: .* short deck of 32"),
        (WhistRules, {"roundSizes": [8, 9]}, "roundSizes: a round of 9 cards cannot be dealt"),
        (WhistRules, {"roundSizes": [3, 0]}, r"roundSizes\[1\]: must be .* from 1 to 17"),
        (WhistRules, {"roundSizes": [1] * 201}, "roundSizes: must be a list of at most 200"),
        (WhistRules, {"missStep": -10}, "missStep: must be a whole number from 0"),
        (WhistRules, ["hook"], "the options must be an object"),
        (WhotRules, {"whots": 6}, "whots: must be a whole number from 0 to 5"),
        (WhotRules, {"handSize": 9}, "handSize: must be a whole number from 3 to 8"),
        (WhotRules, {"defence": None}, "defence: must be one of stack, none, cancel"),
        (WhotRules, {"opening": "cut"}, 'opening: must be one of lead, turn-up; not "cut"'),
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


@pytest.mark.parametrize("name", generators.GAMES)
def test_rules_survive_json_pickle_and_repr(name):
    rng = random.Random(1)
    for _ in range(50):
        rules = generators.table(name, rng)[1].rules
        copies = [rules.from_options(rules.options()), pickle.loads(pickle.dumps(rules))]
        assert {rules, *copies, eval(repr(rules))} == {rules}
