import json
import shlex
import socket
from contextlib import ExitStack
from pathlib import Path

from distributed import Client, LocalCluster

from cardbots.arena.run import cluster
from tests.arena.helpers import SHORT_WHOT, WEAK, count_lines, started, stored_games, untimed
from tests.support.server import PATIENCE, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
GAMES = 400
LINE = f"match whot {WEAK} random {SHORT_WHOT} --seed 1 --json"
FILE = Path("r.jsonl")


def test_a_cluster_gives_the_local_result(cardbots):
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, **loopback) as small:
        there = cardbots(f"{LINE} --games 4 --scheduler {small.scheduler_address}").json()
    assert untimed(there) == untimed(cardbots(f"{LINE} --games 4 --workers 1").json())


def test_a_cluster_gives_the_local_result_though_a_worker_is_killed(cardbots, monkeypatch):
    monkeypatch.setenv("DASK_LOGGING__DISTRIBUTED", "error")
    with ExitStack() as stack:

        def dask(*arguments):
            command = ("-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json")
            return stack.enter_context(started(*command))

        def match(words):
            command = shlex.split(f"-m cardbots {LINE} --scheduler {address} {words}")
            return stack.enter_context(started(*command))

        scheduler = dask("scheduler", "--port", "0")
        workers = [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file="scheduler.json", timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
            address = client.scheduler.address

        running = match(f"--games {GAMES} --results r.jsonl")
        wait_until(lambda: count_lines(FILE) > 3)
        workers[0].kill()
        assert count_lines(FILE) < GAMES
        out, err = running.communicate(timeout=PATIENCE)
        assert running.returncode == 0, err
        assert "Traceback" not in err
        assert sorted(game["game"] for game in stored_games(FILE)) == list(range(1, GAMES + 1))

        # Without its scheduler, a run stops and says so.
        running = match("--games 1000000 --results r.jsonl")
        wait_until(lambda: count_lines(FILE) > GAMES + 3)
        scheduler.kill()
        _, err = running.communicate(timeout=PATIENCE)
        assert running.returncode == 2
        assert "the connection was lost" in err

    local = cardbots(f"{LINE} --games {GAMES} --workers 1").json()
    assert untimed(json.loads(out)) == untimed(local)


def test_a_scheduler_that_is_not_there_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert "cannot be reached" in refusal(f"{LINE} --scheduler {address}")
