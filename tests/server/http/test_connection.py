"""What a connection may send and how long it may take, seen from a bare socket."""

import asyncio
import json
import re
import signal
import socket
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from cardbots.server.config import LoadedConfig
from cardbots.server.core import Core
from cardbots.server.http import connection
from cardbots.server.http.connection import MOST_HEAD_BYTES
from cardbots.server.http.port import HttpPort
from tests.support.calls import ENDLESS, OPENING
from tests.support.server import PATIENCE, running_server, wait_until

QUICK = OPENING | {"agent": "random"}
H2C = "connection: Upgrade, HTTP2-Settings\r\nupgrade: h2c\r\nhttp2-settings: AAMAAABk\r\n"
CLOSE = "connection: close\r\n"


def post(headers="", request=QUICK, *, chunked=False, padding=0):
    body = json.dumps(request) + " " * padding
    if chunked:
        headers += "transfer-encoding: chunked\r\n"
        body = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n"
    else:
        headers += f"content-length: {len(body)}\r\n"
    line = "POST /cardbots.v1.BotService/GetMove HTTP/1.1\r\n"
    return f"{line}host: test\r\ncontent-type: application/json\r\n{headers}\r\n{body}"


def statuses(port, text, piece=1 << 30):
    """Of the replies, up to when the server hangs up."""
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as caller:
        caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for start in range(0, len(text), piece):
            caller.sendall(text[start : start + piece].encode())
        with caller.makefile("rb") as replies:
            return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", replies.read())]


@pytest.fixture
def port(server):
    return int(server.url.rpartition(":")[2])


@pytest.mark.parametrize("piece", [7, 1 << 30])
@pytest.mark.parametrize("offer", [H2C, "connection: upgrade\r\nupgrade: websocket\r\n"])
def test_an_offer_to_upgrade_is_answered_over_http_1(port, offer, piece):
    health = f"GET /healthz HTTP/1.1\r\n{offer}\r\n"
    calls = post(offer) + post(offer, chunked=True) + health + post(offer + CLOSE)
    assert statuses(port, calls, piece) == [200] * 4


@pytest.mark.parametrize("text", ["CONNECT a:1 HTTP/1.1\r\n\r\n", "hello\r\n\r\n"])
def test_what_is_no_request_for_us_is_refused(port, text):
    assert statuses(port, text) == [400]


@pytest.mark.parametrize("piece", [1000, 1 << 30])
@pytest.mark.parametrize(
    ("start", "filler"),
    [("GET /", "a"), ("GET / HTTP/1.1\r\na: ", "a"), ("GET / HTTP/1.1\r\n", "a: b\r\n")],
    ids=["url", "one header", "many headers"],
)
def test_a_head_is_refused_as_soon_as_it_is_too_large(port, start, filler, piece):
    unfinished = (start + filler * MOST_HEAD_BYTES)[: MOST_HEAD_BYTES + 1]
    assert statuses(port, unfinished, piece) == [431]


def test_the_limit_is_on_each_head_alone(port):
    cookie = f"cookie: {'a' * (MOST_HEAD_BYTES - 200)}\r\n"
    calls = post(cookie, padding=5 * MOST_HEAD_BYTES) + post(cookie) + post(cookie + CLOSE)
    assert statuses(port, calls) == [200] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when bytes arrived")
def test_a_deadline_runs_while_its_call_lies_unread(server, port):
    headers = {"content-type": "application/json", "connect-timeout-ms": "3000"}
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as caller:
        server.process.send_signal(signal.SIGSTOP)
        try:
            caller.request("POST", "/cardbots.v1.BotService/GetMove", json.dumps(ENDLESS), headers)
            time.sleep(2.5)
        finally:
            server.process.send_signal(signal.SIGCONT)
        assert json.load(caller.getresponse())["stats"]["elapsedMs"] < 2000


SLOW = ENDLESS | {"limit": ENDLESS["limit"] | {"timeMs": 1500}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("\r\n", []),
        (post()[:20], [408]),
        (post()[:-1], [408]),
        (post(chunked=True)[:-2], [408]),
        (post() + post()[:20], [200, 408]),
        (post().replace("application/json", "text/plain")[:-1], [415]),
        (post(request=SLOW) + post()[:-1], [200, 408]),
    ],
    ids=["silent", "blank", "head", "body", "trailer", "second", "refused", "behind a search"],
)
def test_a_request_that_never_ends_is_timed_out(monkeypatch, text, expected):
    monkeypatch.setattr(connection, "ARRIVAL_SECONDS", 0.5)

    async def serve(core, listener):
        await (http := HttpPort(core)).start(listener)
        try:
            return await asyncio.to_thread(statuses, listener.getsockname()[1], text)
        finally:
            await http.stop(1)

    with closing(Core(LoadedConfig.load(None, {"workers": 1}))) as core:
        assert asyncio.run(serve(core, socket.create_server(("127.0.0.1", 0)))) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when bytes arrived")
def test_the_metrics_count_the_time_that_a_call_lay_unread(server, port):
    def figures():
        late = server.metric("cardbots_calls_total", code="DEADLINE_EXCEEDED", method="ListAgents")
        return late, server.metric("cardbots_call_seconds_sum", method="ListAgents")

    late, seconds = figures()
    headers = {"content-type": "application/json", "connect-timeout-ms": "500"}
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as caller:
        server.process.send_signal(signal.SIGSTOP)
        try:
            caller.request("POST", "/cardbots.v1.BotService/ListAgents", b"{}", headers)
            time.sleep(0.7)
        finally:
            server.process.send_signal(signal.SIGCONT)
        caller.getresponse()
    wait_until(lambda: figures()[0] == late + 1)
    assert figures()[1] > seconds + 0.6


def test_the_idle_timeout_is_a_setting():
    with running_server("[server]\nidle_timeout_ms = 1000") as server:
        link = HTTPConnection(server.url.removeprefix("http://"), timeout=PATIENCE)
        with closing(link):
            link.request("GET", "/healthz")
            link.getresponse().read()
            assert link.sock.recv(1) == b""
