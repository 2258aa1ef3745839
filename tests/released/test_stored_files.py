"""What a release stored opens whole. The page's storage is tested with the page."""

import json
import shutil
import tomllib
from contextlib import closing

import pytest

from cardbots.agents import Roster
from cardbots.arena.results.schema import Header
from cardbots.arena.tune.file import Series, TuningFile
from cardbots.rules import WhistView, WhotView, load_game
from cardbots.rules.position import position_of
from cardbots.server.config import LoadedConfig
from tests.ext.searchers import searcher
from tests.released import FIRST, RELEASES, SECOND

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def written_in(release):
    return tomllib.loads((release / "config.toml").read_text())


@each_release
@pytest.mark.parametrize("game", ["whist", "whot"])
def test_an_agent_has_every_setting_that_was_written(release, game):
    table = written_in(release)["agents"]["club"]
    others = ("extends", "description", "whist", "whot")
    written = {key: value for key, value in table.items() if key not in others} | table[game]
    written["weights"] = str(release / written["weights"])
    assert written.items() <= Roster.load(release / "config.toml").default.settings(game).items()


@each_release
def test_the_server_has_every_setting_that_was_written(release):
    config = LoadedConfig.load(release / "config.toml", {}).config
    stored = written_in(release)["server"].items()
    written = {key: tuple(value) if isinstance(value, list) else value for key, value in stored}
    assert {key: getattr(config, key) for key in written} == written


WHIST = WhistView(seat=0, starter=0, cards_per_player=2, trump_card="9S", hand=["AS", "8D"])
WHOT = WhotView(seat=0, hand=["circle-7", "star-3"], hand_sizes=[2, 4], top_card="circle-3")


@pytest.mark.parametrize(
    ("release", "game", "view", "values"),
    [
        (FIRST, "whist", WHIST, [-0.29618, 0.35927, -0.07867]),
        (FIRST, "whot", WHOT, [0.0217, 0.03027, -0.03664]),
        (SECOND, "whist", WHIST, [-0.29326, 0.36734, -0.0318]),
        (SECOND, "whot", WHOT, [-0.0325, -0.0223, -0.06235]),
    ],
)
def test_the_weights_give_the_values_that_they_gave(release, game, view, values):
    agent = Roster()["hard"].configured(**{game: {"weights": str(release / f"{game}.npz")}})
    given = searcher(view, agent).advantages(position_of(view).legal)
    assert list(given.values()) == pytest.approx(values, abs=1e-5)


@pytest.mark.parametrize(("game", "scores"), [("whist", (0, 11, -5)), ("whot", (101, 10))])
def test_a_record_with_house_rules_ends_as_it_ended(game, scores):
    record = json.loads((SECOND / f"{game}-record.json").read_text())
    assert load_game(record).scores == scores
    assert load_game(record).record() == record


def test_results_keep_their_parameters_forfeits_and_style(cardbots):
    agent, _ = cardbots(f"report {SECOND}/match.jsonl --json").json()["agents"]
    assert (agent["settings"], agent["moves"], agent["forfeits"]["error"]) == ({"place": -1}, 22, 3)
    assert (agent["penaltyPointsPerDeal"], agent["style"]["largestHand"]) == (97, 11)
    told = cardbots(f"replay {SECOND}/match.jsonl 1 --rotation 2").out
    assert "FORFEIT (error): RuntimeError" in told


def test_a_search_keeps_its_games_and_its_config(tmp_path):
    header, *games = map(json.loads, (SECOND / "tuning.jsonl").read_text().splitlines())
    with closing(TuningFile(shutil.copy(SECOND / "tuning.jsonl", tmp_path / "t"))) as file:
        file.begin([Header.model_validate(header)])
        assert [len(list(file.stored(Series(**game), 9))) for game in games] == [1] * 6
    assert Roster.load(SECOND / "tuned.toml")["tuned"].settings("whist")["exploration"] == 0.7
