"""A seed gives the same decision in another process, and on the build for any processor."""

import os
import subprocess
import sys

import pytest

from cardbots.ext.nn.processor import RUNNABLE
from tests.ext.nn import signature

POSITIONS = 16


def python(*arguments, kernel):
    environment = os.environ | {"CARDBOTS_KERNEL": kernel}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("kernel", RUNNABLE)
def test_another_process_decides_alike(kernel):
    there = signature.elsewhere([sys.executable], POSITIONS, CARDBOTS_KERNEL=kernel)
    assert there == (kernel, signature.here(POSITIONS))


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
