"""A small cousin of `cardbots bench`, quick enough for an emulator. It needs no other library."""

import functools
import hashlib
import os
import subprocess
import sys
from pathlib import Path

from cardbots.agents import Roster
from cardbots.ext.nn.processor import BUILD
from cardbots.rules import Limit
from tests.rules import generators

ROOT = Path(__file__).parents[3]


@functools.cache
def here(positions):
    """Of every value and visit count of some searches, so that any change in behaviour shows."""
    roster = Roster()
    agents = [roster[name] for name in ("heuristic", "ismcts", "beginner", "hard")]
    agents += [roster["hard"].configured(threads=3), roster["ismcts"].configured(threads=2)]
    agents = [agent.without_time_cap() for agent in agents]
    weighed = [
        agent.decide(view, seed=seed, limit=Limit(iterations=150), explain=True).candidates
        for name in generators.GAMES
        for seed, (view, _) in enumerate(generators.positions(name, "kernels", positions))
        for agent in agents
    ]
    return hashlib.blake2s(repr(weighed).encode(), digest_size=8).hexdigest()


def elsewhere(python, positions, **environment):
    """The build that another Python picks, and its signature. `python` is a command."""
    command = [*python, "-m", __name__, str(positions)]
    printed = subprocess.check_output(command, env=os.environ | environment, cwd=ROOT, text=True)
    return tuple(printed.split())


if __name__ == "__main__":
    print(BUILD, here(int(sys.argv[1])))
