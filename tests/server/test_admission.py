"""Each kind of work is admitted by its own pool. Tests hold the workers, so none is timed."""

import json
import math
import threading
import time
from contextlib import closing, contextmanager

import pytest

from cardbots import wire
from cardbots.rules.checkpoints import checkpoint
from cardbots.server.admission.caller import Caller, CallerGoneError
from cardbots.server.admission.deadlines import result_or_refusal, run_or_refuse
from cardbots.server.admission.pool import ThreadPool
from cardbots.server.admission.pools import SMALL_BYTES, Pools
from cardbots.server.config import LoadedConfig
from cardbots.server.core import Core
from cardbots.wire.errors import DeadlineError, OverloadedError
from tests.cases.positions import DRAW, cards, nigerian
from tests.support.calls import OPENING
from tests.support.server import PATIENCE, wait_until

FORBIDDEN = nigerian(["circle-7", "star-2"], "cross-2", pendingPick=2) | {
    "agent": "heuristic",
    "allowedMoves": [*cards("circle-7"), DRAW],
}
REVIEW = {"decisions": [OPENING | {"move": {"card": "star-4"}}], "limit": {"timeMs": 1}}
CALLS = {
    "a search": ("GetMove", OPENING | {"limit": {"iterations": 5}}, 0, {"searches"}),
    "a lenient move": ("GetMove", FORBIDDEN | {"lenient": True}, 0, {"quick_moves"}),
    "a strict move": ("GetMove", FORBIDDEN, 0, {"quick_moves"}),
    "a large move": ("GetMove", FORBIDDEN, SMALL_BYTES, {"decoding", "quick_moves"}),
    "a large review": ("ReviewGame", REVIEW, SMALL_BYTES, {"reviews"}),
    "a large call of the rules": ("ListLegalMoves", OPENING, SMALL_BYTES, {"rules"}),
}


def caller(deadline=math.inf, when_gone=lambda _: None):
    return Caller("http", deadline, "", when_gone)


@contextmanager
def held(pool, jobs):
    release = threading.Event()
    try:
        for _ in range(jobs):
            pool.submit(lambda _: release.wait(PATIENCE), caller())
        yield
    finally:
        release.set()
        wait_until(lambda: not pool.load)


def refusal(core, name, data):
    [method] = [each for each in core.methods if each.name == name]
    answer = core.call(method, data, wire.JSON, caller())
    return None if isinstance(answer, bytes) else answer.reason


@pytest.fixture(scope="module")
def core():
    with closing(Core(LoadedConfig.load(None, {"workers": 1}))) as running:
        yield running


@pytest.fixture
def pool():
    with closing(ThreadPool("test", 1, 8)) as running:
        yield running


@pytest.mark.parametrize("full", Pools._fields)
def test_a_full_pool_refuses_its_own_work_and_no_other(core, full):
    pool = getattr(core._pools, full)
    with held(pool, pool.capacity):
        for kind, (name, request, padding, pools) in CALLS.items():
            data = json.dumps(request).encode() + b" " * padding
            assert refusal(core, name, data) == ("OVERLOADED" if full in pools else None), kind


def test_a_review_is_admitted_before_it_is_decoded(core):
    garbage = b"?" * (SMALL_BYTES + 1)
    assert refusal(core, "ReviewGame", garbage) == "INVALID_REQUEST"
    with held(core._pools.reviews, core._pools.reviews.capacity):
        assert refusal(core, "ReviewGame", garbage) == "OVERLOADED"


def test_work_that_has_waited_half_its_time_is_refused_and_never_done(pool):
    done = []
    with held(pool, 1), pytest.raises(OverloadedError):
        run_or_refuse(pool, done.append, caller(), time.monotonic() + 0.02)
    assert not done


def test_work_that_would_wait_too_long_never_joins_the_queue(pool):
    joined = []
    with held(pool, 2):
        pool.usual_seconds = PATIENCE
        with pytest.raises(OverloadedError):
            run_or_refuse(pool, id, caller(when_gone=joined.append), time.monotonic() + PATIENCE)
    assert not joined


def test_a_pool_that_has_finished_no_job_does_not_take_its_queue_for_free(pool):
    joined = []
    with held(pool, 8), pytest.raises(OverloadedError):
        run_or_refuse(pool, id, caller(when_gone=joined.append), time.monotonic() + 0.02)
    assert not joined


def endless(_job):
    give_up = time.monotonic() + 2 * PATIENCE
    while time.monotonic() < give_up:
        checkpoint()
        time.sleep(0.001)


def test_reading_ends_when_its_caller_goes(pool):
    on_leaving = []
    job = pool.submit(endless, caller(when_gone=on_leaving.append))
    wait_until(lambda: pool.busy)
    on_leaving[0]()
    with pytest.raises(CallerGoneError):
        job.result()
    wait_until(lambda: not pool.busy)


def test_reading_ends_at_the_deadline_of_a_caller_who_stays(pool):
    with pytest.raises(DeadlineError):
        pool.submit(endless, caller(deadline=time.monotonic())).result()


def test_work_that_would_end_too_late_in_a_busy_pool_is_refused_and_stopped(pool):
    job = pool.submit(endless, caller())
    behind = pool.submit(lambda _: "done", caller())
    with pytest.raises(OverloadedError):
        result_or_refusal(pool, job, caller(deadline=time.monotonic()))
    assert behind.done.wait(PATIENCE)


def test_a_job_run_by_its_caller_holds_a_workers_place_until_it_ends():
    with closing(ThreadPool("test", workers=1, queue=1)) as pool:

        def work(_):
            assert pool.run_if_idle(lambda _: None, caller()) is None
            queued = pool.submit(lambda _: threading.current_thread().name, caller())
            assert not queued.done.wait(0.05)
            return threading.current_thread(), queued

        thread, queued = pool.run_if_idle(work, caller()).result()
        assert thread is threading.current_thread()
        assert queued.result() == "test-0"
