"""A released config and its weights open whole. The other formats are tested with their readers."""

import tomllib

import pytest

from cardbots.agents import Roster
from cardbots.rules import WhistView, WhotView
from cardbots.rules.position import position_of
from cardbots.server._config import Setup
from tests.ext.searchers import searcher
from tests.released import FIRST

CONFIG = FIRST / "config.toml"
WRITTEN = tomllib.loads(CONFIG.read_text())


@pytest.mark.parametrize("game", ["whist", "whot"])
def test_an_agent_has_every_setting_that_was_written(game):
    table = WRITTEN["agents"]["club"]
    others = ("extends", "description", "whist", "whot")
    written = {key: value for key, value in table.items() if key not in others} | table[game]
    written["weights"] = str(FIRST / written["weights"])
    assert written.items() <= Roster.load(CONFIG).default.settings(game).items()


def test_the_server_has_every_setting_that_was_written():
    config = Setup.load(CONFIG, {}).config
    written = WRITTEN["server"] | {"allowed_origins": tuple(WRITTEN["server"]["allowed_origins"])}
    assert {key: getattr(config, key) for key in written} == written


WHIST = WhistView(seat=0, starter=0, cards_per_player=2, trump_card="9S", hand=["AS", "8D"])
WHOT = WhotView(seat=0, hand=["circle-7", "star-3"], hand_sizes=[2, 4], top_card="circle-3")


@pytest.mark.parametrize(
    ("game", "view", "values"),
    [("whist", WHIST, [-0.29618, 0.35927, -0.07867]), ("whot", WHOT, [0.0217, 0.03027, -0.03664])],
)
def test_the_weights_give_the_values_that_they_gave(game, view, values):
    agent = Roster()["hard"].configured(**{game: {"weights": str(FIRST / f"{game}.npz")}})
    given = searcher(view, agent).advantages(position_of(view).legal)
    assert list(given.values()) == pytest.approx(values, abs=1e-5)
