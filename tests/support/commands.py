"""Fixtures that run the command line."""

import json
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from cardbots.cli import main

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cardbots(monkeypatch, capfd, tmp_path):
    """Runs a command line in this process, in an empty folder. `BOTS` stands for bots.py."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        bots = str(ROOT / "tests/arena/bots.py")
        arguments = [word.replace("BOTS", bots) for word in shlex.split(line)]
        monkeypatch.setattr(sys, "argv", ["cardbots", *arguments])
        with pytest.raises(SystemExit) as end:
            main()
        return Ran(end.value.code or 0, *capfd.readouterr())

    return run


@pytest.fixture
def refusal(cardbots):
    """The message with which a command line is refused."""

    def run(line):
        ran = cardbots(line)
        assert (ran.status, ran.out) == (2, "")
        return ran.err

    return run
