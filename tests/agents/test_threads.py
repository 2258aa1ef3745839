import itertools
import sys
import time

import pytest

from cardbots.agents.threads import run_threads


class Polled:
    """A stop flag that is never set. `run_threads` reads it once before it begins to wait."""

    reads = 0

    def is_set(self):
        self.reads += 1
        return False


def ended_by_ctrl_c_at(step):
    ended, flag, steps = [], Polled(), itertools.count()

    def work(thread, stop):
        while not stop.is_set():
            time.sleep(0.001)
        ended.append(thread)

    def tracer(*_):
        if flag.reads > 1 and next(steps) == step:
            raise KeyboardInterrupt
        return tracer

    usual = sys.gettrace()
    sys.settrace(tracer)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_threads(work, 2, flag, is_long=True)
    finally:
        sys.settrace(usual)
    return sorted(ended)


def test_ctrl_c_at_any_step_of_the_wait_ends_the_threads():
    for step in range(100):
        assert ended_by_ctrl_c_at(step) == [0, 1]
