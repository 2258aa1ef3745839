"""Proves that the core under test has its bounds checks on. Run by `make test-checked`."""

import subprocess
import sys

OUT_OF_BOUNDS = """
from cardbots.ext.whist.bindings import State
from cardbots.rules import WhistRules
State(WhistRules()._compiled, 1, 0, -1, -1).hand({seat})
"""


def status(seat):
    return subprocess.run([sys.executable, "-c", OUT_OF_BOUNDS.format(seat=seat)]).returncode


def test_an_index_out_of_bounds_stops_the_process():
    assert status(seat=7) == 0
    assert status(seat=9) < 0
