"""A seed gives the same decision in another process, and on the build for any processor."""

import functools
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardbots.agents import Roster
from cardbots.ext.nn.processor import RUNNABLE
from cardbots.rules import Limit
from tests.rules import generators

ROOT = Path(__file__).parents[3]


@functools.cache
def signature():
    """Every value and visit count of some searches: any change in behaviour shows."""
    roster = Roster()
    agents = [*roster, roster["hard"].configured(threads=3), roster["ismcts"].configured(threads=2)]
    return repr(
        [
            agent.decide(view, seed=seed, limit=Limit(iterations=150), explain=True).candidates
            for name in generators.GAMES
            for seed, (view, _) in enumerate(generators.positions(name, "kernels", count=16))
            for agent in agents
        ]
    )


def python(*arguments, kernel):
    environment = os.environ | {"CARDBOTS_KERNEL": kernel}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("kernel", RUNNABLE)
def test_another_process_decides_alike(kernel):
    code = (
        "from tests.ext.nn.test_kernels import signature;"
        "from cardbots.ext.nn.processor import BUILD; print(BUILD, signature())"
    )
    assert python("-c", code, kernel=kernel).stdout == f"{kernel} {signature()}\n"


@pytest.mark.parametrize(("asked", "given"), [("", 0), ("fastest", 0), (" Plain ", -1)])
def test_the_fastest_build_is_used_unless_another_is_named(asked, given):
    code = "from cardbots.ext.nn.processor import BUILD; print(BUILD)"
    assert python("-c", code, kernel=asked).stdout.strip() == RUNNABLE[given]


@pytest.mark.parametrize(
    "command", ["bench", "agents", "serve --port 0 --http-port 0", "match whot easy random"]
)
def test_an_unknown_build_is_refused_with_the_choices(command):
    ran = python("-m", "cardbots", *command.split(), kernel="mmx")
    assert ran.returncode == 2
    assert ran.stderr.startswith("cardbots: CARDBOTS_KERNEL is 'mmx'")
    assert ran.stderr.endswith(f"choose from fastest, {', '.join(RUNNABLE)}\n")
