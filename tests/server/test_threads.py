"""The threads that calls run on. Nothing here may depend on how fast the machine is."""

import threading

import pytest

from cardbots.server import _threads
from cardbots.server._threads import CallThreads
from tests.support.server import PATIENCE


@pytest.fixture
def threads():
    with CallThreads(50) as running:
        yield running


@pytest.fixture
def no_watch(monkeypatch):
    monkeypatch.setattr(_threads, "_PATIENCE", 10 * PATIENCE)


def test_calls_that_hang_do_not_hold_up_those_behind_them(threads):
    everyone = threading.Barrier(20, timeout=PATIENCE)
    calls = [threads.submit(everyone.wait) for _ in range(everyone.parties)]
    assert sorted(call.result(PATIENCE) for call in calls) == list(range(20))


@pytest.mark.usefixtures("no_watch")
def test_a_call_that_steps_aside_lets_the_next_one_in(threads):
    everyone = threading.Barrier(20, timeout=PATIENCE)

    def wait_for_the_rest():
        threads.step_aside()
        return everyone.wait()

    calls = [threads.submit(wait_for_the_rest) for _ in range(everyone.parties)]
    assert sorted(call.result(PATIENCE) for call in calls) == list(range(20))


@pytest.mark.usefixtures("no_watch")
def test_two_threads_take_a_whole_line_and_skip_cancelled_calls(threads):
    go, takers = threading.Event(), []

    def note_thread():
        go.wait(PATIENCE)
        takers.append(threading.get_ident())

    calls = [threads.submit(note_thread) for _ in range(100)]
    assert calls.pop(50).cancel()
    go.set()
    for call in calls:
        call.result(PATIENCE)
    assert len(takers) == 99
    assert len(set(takers)) <= 2


def test_an_error_reaches_its_caller_and_costs_no_thread(threads):
    for _ in range(5):
        with pytest.raises(ZeroDivisionError):
            threads.submit(divmod, 1, 0).result(PATIENCE)
    assert threads.submit(divmod, 7, 2).result(PATIENCE) == (3, 1)
