"""Shared by the arena's tests."""

import json
import subprocess
import sys
from contextlib import contextmanager

WEAK = "ismcts,iterations=3"
STRONG = "ismcts,iterations=60"
SHORT_WHIST = "--rule roundSizes=2,5"
SHORT_WHOT = "--rules nigerian --rule handSize=3 --rule maxTurns=16"


def untimed(data):
    """A report or a stored game, without the timings that differ from run to run."""
    if isinstance(data, dict):
        return {k: untimed(v) for k, v in data.items() if k not in ("msPerMove", "seconds")}
    return [untimed(item) for item in data] if isinstance(data, list) else data


def stored_games(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]


def count_lines(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


@contextmanager
def started(*arguments):
    """Python, in the background."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *arguments], text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()
