"""What only the HTTP port has: origins, the page, metrics, and the edges of its protocols."""

import gzip
import json

import pytest

from tests.support.calls import OPENING, call, encoded, frame, read_frames
from tests.support.server import running_server

PATH = "/cardbots.v1.BotService/GetMove"
QUICK = OPENING | {"agent": "random"}


def preflight(server, origin):
    headers = {
        "origin": origin,
        "access-control-request-private-network": "true",
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization,content-type,x-grpc-web",
    }
    reply = server.http("OPTIONS", PATH, headers=headers)
    assert (reply.status == 200) == ("access-control-allow-origin" in reply.headers)
    return reply.headers


def test_only_configured_origins_are_allowed(server):
    ours = "https://cards.example"
    assert "access-control-allow-origin" not in preflight(server, ours)
    with running_server(
        '[server]\nallowed_origins = ["HTTPS://Cards.example:443/"]'
    ) as open_server:
        allowed = preflight(open_server, ours)
        assert allowed["access-control-allow-origin"] == ours
        assert allowed["access-control-allow-private-network"] == "true"
        assert "authorization" in allowed["access-control-allow-headers"]
        assert "access-control-allow-origin" not in preflight(open_server, ours + ".test")
        for request in QUICK, {}:  # A page must be able to read refusals too.
            reply = open_server.post("BotService/GetMove", request, {"origin": ours})
            assert reply.headers["access-control-allow-origin"] == ours


def test_the_root_serves_the_page_and_nothing_beside_it(server):
    page = server.http("GET", "/")
    assert (page.status, page.headers.get_content_type()) == (200, "text/html")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    for path in "/nothing", "/../_core.py", "/%2e%2e/_core.py", "/%00", "/" + "a" * 5000:
        assert server.http("GET", path).status == 404


@pytest.mark.parametrize(
    ("method", "path", "content_type", "status", "words"),
    [
        ("POST", PATH, "application/x-www-form-urlencoded", 415, "application/json"),
        ("POST", PATH, "application/grpc", 415, "application/grpc-web"),
        ("POST", PATH, "application/grpc-web-text", 415, "application/grpc-web+proto"),
        ("GET", PATH, "application/json", 405, "POST"),
        ("POST", PATH.replace("GetMove", "getMove"), "application/json", 404, PATH),
    ],
)
def test_a_call_made_wrongly_is_told_how(server, method, path, content_type, status, words):
    reply = server.http(method, path, b"{}", {"content-type": content_type})
    assert reply.status == status
    assert words in reply.json()["message"]


def test_odd_but_harmless_headers_change_nothing(server):
    headers = {"content-type": "Application/JSON; charset=UTF-8", "user-agent": "caf\xe9"}
    assert server.post("BotService/GetMove", QUICK, headers).status == 200


def test_the_size_limit_counts_bytes_after_decompression(server):
    def send(padding):
        body = gzip.compress(json.dumps(QUICK).encode() + b" " * padding)
        return server.post("BotService/GetMove", body, {"content-encoding": "gzip"})

    assert send(100).status == 200
    assert send(2 << 20).json()["code"] == "resource_exhausted"


MESSAGE = encoded("BotService/GetMove", QUICK)


@pytest.mark.parametrize(
    "body",
    [b"\0\0", frame(MESSAGE)[:-1], frame(MESSAGE, 1), frame(MESSAGE, 0x80), frame(MESSAGE) + b"\0"],
    ids=["no length", "cut off", "falsely compressed", "a trailer", "a stray byte"],
)
def test_a_broken_grpc_web_frame_is_the_callers_fault(server, body):
    reply = server.http("POST", PATH, body, {"content-type": "application/grpc-web"})
    assert read_frames(reply.body).code == "INVALID_ARGUMENT"


@pytest.mark.parametrize(
    ("accept", "given", "has_end"),
    [
        ("*/*", "text/plain; version=0.0.4", False),
        ("text/plain;version=0.0.4", "text/plain; version=0.0.4", False),
        ("application/openmetrics-text;version=1.0.0,*/*;q=0.1", "application/openmetrics", True),
    ],
)
def test_metrics_come_in_the_format_asked_for(server, accept, given, has_end):
    reply = server.http("GET", "/metrics", headers={"accept": accept})
    assert reply.headers["content-type"].startswith(given)
    assert reply.body.endswith(b"# EOF\n") == has_end


def test_metrics_count_calls_and_hold_no_text_from_a_caller(server):
    series = [
        ("cardbots_calls_total", {"method": "GetMove", "transport": "grpc", "code": "OK"}),
        ("cardbots_calls_total", {"method": "GetMove", "transport": "http", "code": "NOT_FOUND"}),
        ("cardbots_call_seconds_count", {"method": "GetMove"}),
        ("cardbots_moves_total", {"agent": "ismcts", "game": "whot"}),
        ("cardbots_iterations_total", {"agent": "ismcts"}),
        ("cardbots_queue_wait_seconds_count", {}),
        ("cardbots_refusals_total", {"reason": "UNKNOWN_AGENT"}),
    ]
    before = [server.metric(name, **labels) for name, labels in series]
    search = OPENING | {"agent": " IsMcts", "limit": {"iterations": 40}}
    call(server, "grpc", "BotService/GetMove", search)
    server.post("BotService/GetMove", OPENING | {"agent": "made-up"})
    after = [server.metric(name, **labels) for name, labels in series]
    assert [new - old for old, new in zip(before, after, strict=True)] == [1, 1, 2, 1, 40, 1, 1]
    assert b"made-up" not in server.http("GET", "/metrics").body
