"""Results never mix two versions of a Python agent."""

import shutil
import sys
from pathlib import Path

import pytest

from cardbots.arena.entrants.code_digests import code_digests
from cardbots.arena.run import play
from tests.arena.helpers import SHORT_WHIST

RUN = f"whist {SHORT_WHIST} --games 1 --workers 1 --json --results r"
BOT = """
import json
import helper

def choose(view):
    from tools import late
    return view.legal_moves()[helper.PLACE + late.MORE]

def tunable(view, place=0):
    return choose(view)
"""
FILES = {
    "bot.py": BOT,
    "helper.py": "PLACE = 0\n",
    "tools/late.py": "from .later import MORE\n",
    "tools/later.py": "MORE = 0\n",
    "unused.py": "",
}


@pytest.fixture(autouse=True)
def agent_files(tmp_path):
    (tmp_path / "tools").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def edit(name):
    Path(name).write_text(FILES[name] + "# Edited.\n")


def test_a_run_is_not_resumed_once_any_of_the_agents_modules_is_edited(cardbots, refusal):
    line = f"match {RUN} bot.py:choose random"
    first, stored = cardbots(line).json(), Path("r").read_bytes()
    edit("helper.py")
    assert "the code of agents[0] has changed, in the module helper" in refusal(line)
    assert Path("r").read_bytes() == stored
    Path("helper.py").write_text(FILES["helper.py"])
    edit("unused.py")
    assert cardbots(line).json() == first


def test_its_code_is_all_that_it_imports_but_for_libraries(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    module = type(pytest)("bot")
    module.__file__ = str(tmp_path / "bot.py")
    monkeypatch.setitem(sys.modules, "bot", module)
    digests = code_digests("bot", ["json", "pytest", "cardbots.arena"])
    assert list(digests) == ["bot", "helper", "tools.late", "tools.later"]


@pytest.mark.parametrize(
    ("line", "again"),
    [
        (f"tournament {RUN} bot:choose random", "heuristic"),
        (f"tune {RUN} bot:tunable random --setting place=0:1 --trials 1 --confirm-games 1", ""),
    ],
    ids=["adding an agent", "tuning"],
)
def test_the_other_ways_to_resume_notice_too(cardbots, refusal, line, again):
    cardbots(line).json()
    edit("bot.py")
    assert "has changed, in the module bot" in refusal(f"{line} {again}")


def test_a_report_does_not_pool_two_versions(cardbots, refusal):
    cardbots(f"match {RUN} bot:choose random --seed 1")
    shutil.move("r", "before")
    edit("bot.py")
    cardbots(f"match {RUN} bot:choose random --seed 2")
    assert "has changed, in the module bot" in refusal("report before r")


def test_an_edit_during_a_run_stops_it_before_the_new_code_plays(refusal, monkeypatch):
    players_for = play.players_for
    monkeypatch.setattr(play, "players_for", lambda *given: edit("bot.py") or players_for(*given))
    assert "bot is not as it was when the run began" in refusal(f"match {RUN} bot:choose random")
    assert len(Path("r").read_text().splitlines()) == 1
