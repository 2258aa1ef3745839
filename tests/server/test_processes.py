"""Several processes act as one server."""

import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.calls import ENDLESS, OPENING, call
from tests.support.server import PATIENCE, running_server, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares a port's calls")

GET_MOVE = "BotService/GetMove"
QUICK = OPENING | {"agent": "random"}
CONFIG = '[server]\nprocesses = 2\nlog = "calls"\n'


def servers_of(server, transport):
    """The processes that have answered a call."""
    assert call(server, transport, GET_MOVE, QUICK).code == "OK"
    port = "grpc" if transport == "grpc" else "http"
    return set(map(int, re.findall(rf"\[(\d+)\] INFO GetMove {port}", server.log())))


def children_of(server, transport="connect-json"):
    return wait_until(lambda: len(found := servers_of(server, transport)) == 2 and found)


def is_gone(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


def test_both_ports_metrics_reloads_and_a_stop_reach_every_process():
    with running_server(CONFIG, workers=3) as server, ThreadPoolExecutor() as threads:
        children = children_of(server)
        assert children_of(server, "grpc") == children
        calls = server.log().count("INFO GetMove")
        for _ in range(8):
            assert server.metric("cardbots_calls_total") == calls
            assert server.metric("cardbots_workers") == 3

        command = [sys.executable, "-m", "cardbots", "serve", "--processes=2", "--http-port=0"]
        command.append(f"--port={server.address.rpartition(':')[2]}")
        second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert "the port is in use" in second.stderr

        server.config_file.write_text(CONFIG + "[agents.new]")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: server.log().count("reloaded") == 2)
        assert server.metric("cardbots_reloads_total") == 1
        assert all(
            server.post(GET_MOVE, OPENING | {"agent": "new"}).status == 200 for _ in children
        )

        slow = ENDLESS | {"limit": ENDLESS["limit"] | {"timeMs": 3000}}
        answer = threads.submit(call, server, "grpc", GET_MOVE, slow)
        wait_until(lambda: server.metric("cardbots_workers_busy") == 1)
        for pid in (server.process.pid, *children):  # As systemd does.
            os.kill(pid, signal.SIGTERM)
        assert answer.result().reply["stats"]["elapsedMs"] > 2900
        assert server.process.wait(PATIENCE) == 0
        assert all(map(is_gone, children))
        assert not re.search("Traceback|WARNING", server.log())


@pytest.mark.parametrize("first", [True, False], ids=["the first", "another"])
def test_no_process_or_folder_outlives_one_that_dies(first, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with running_server(CONFIG, workers=2) as server:
        children = children_of(server)
        assert list(tmp_path.glob("cardbots-*"))
        os.kill(server.process.pid if first else min(children), signal.SIGKILL)
        assert server.process.wait(PATIENCE) != 0
        wait_until(lambda: all(map(is_gone, children)))
        assert first or "processes died" in server.log()
        assert not list(tmp_path.glob("cardbots-*"))
