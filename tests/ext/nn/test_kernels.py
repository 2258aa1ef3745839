"""A seed gives the same decision in another process, and on the build for any processor."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardbots.agents import Roster
from cardbots.rules import Limit
from tests.rules import generators

ROOT = Path(__file__).parents[3]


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


@pytest.mark.parametrize("kernel", ["plain", "fastest"])
def test_another_process_decides_alike(kernel):
    code = (
        "from tests.ext.nn.test_kernels import signature;"
        "from cardbots.ext.nn.processor import BUILD; print(BUILD, signature())"
    )
    environment = os.environ | {"CARDBOTS_KERNEL": kernel}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT)
    build, _, decisions = output.decode().strip().partition(" ")
    assert kernel != "plain" or build == "plain"
    assert decisions == signature()
