"""A server as its operator meets it: ports, TLS, tokens, signals and logs."""

import logging
import math
import shutil
import signal
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cardbots import wire
from cardbots.client import AuthenticationError, Client, UnavailableError
from cardbots.server.admission.caller import Caller
from cardbots.server.config import LoadedConfig
from cardbots.server.core import Core
from cardbots.server.services.dispatch import Method
from cardbots.v1.bot_service_pb2 import GetMoveRequest
from tests.support.calls import ENDLESS, OPENING, TRANSPORTS, call
from tests.support.server import PATIENCE, running_server, wait_until

GET_MOVE = "BotService/GetMove"
QUICK = OPENING | {"agent": "random"}


def reload(server, config):
    def reports():
        return server.log().count("reloaded") + server.log().count("reload failed")

    before = reports()
    server.config_file.write_text(config)
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: reports() > before, "the reload")


def test_both_ports_are_on_loopback_and_a_second_server_cannot_share_them(server):
    assert server.address.startswith("127.0.0.1:")
    assert server.url.startswith("http://127.0.0.1:")
    for flag, other, taken in (
        ("--port", "--http-port", server.address),
        ("--http-port", "--port", server.url),
    ):
        port = taken.rpartition(":")[2]
        command = [sys.executable, "-m", "cardbots", "serve", flag, port, other, "0"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 2
        [line] = done.stderr.splitlines()
        assert f"127.0.0.1:{port}: the port is in use" in line
        assert line.endswith(flag)


def test_tokens_guard_both_ports_can_be_changed_and_are_never_logged(tmp_path):
    tokens = tmp_path / "tokens.txt"
    tokens.write_bytes(b"\xef\xbb\xbf# the lobby\r\nfirst-secret\r\n\r\n second-secret \r\n")
    config = f"[server]\ntoken_file = '{tokens}'\nlog = 'requests'"
    with running_server(config) as server:

        def code(authorization, transport="grpc", method=GET_MOVE):
            headers = {"authorization": authorization} if authorization else {}
            return call(
                server, transport, method, QUICK if method == GET_MOVE else {}, headers=headers
            ).code

        for transport in TRANSPORTS:
            assert code("Bearer first-secret", transport) == "OK"
            assert code("bearer second-secret", transport) == "OK"
            for wrong in None, "Bearer", "Bearer first-secre", "Basic first-secret", "first-secret":
                assert code(wrong, transport) == "UNAUTHENTICATED"
            assert code(None, transport, "RulesService/ListPresets") == "UNAUTHENTICATED"
        assert server.http("GET", "/metrics").status == 401
        metrics = server.http("GET", "/metrics", headers={"authorization": "Bearer first-secret"})
        assert (metrics.status, server.http("GET", "/healthz").status) == (200, 200)

        tokens.write_text("third-secret")
        reload(server, config)
        assert (code("Bearer first-secret"), code("Bearer third-secret")) == (
            "UNAUTHENTICATED",
            "OK",
        )
        tokens.write_text("a secret with spaces")
        reload(server, config)
        reload(server, "")
        assert (code(None), code("Bearer third-secret")) == ("UNAUTHENTICATED", "OK")
        with Client(server.address, token="third-secret\n") as client:
            assert client.list_agents()
        with Client(server.address) as client, pytest.raises(AuthenticationError):
            client.list_agents()
        assert "circle-7" in server.log()
        assert "secret" not in server.log()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_tls_covers_both_ports(tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *request.split(), *names.split()], cwd=tmp_path, check=True)
    cert = tmp_path / "cert.pem"
    with running_server(f"[server]\ntls_cert = '{cert}'\ntls_key = '{tmp_path}/key.pem'") as server:
        assert server.url.startswith("https://")
        assert (
            server.http("GET", "/healthz", tls=ssl.create_default_context(cafile=cert)).status
            == 200
        )
        with Client(server.address, ca_file=cert) as client:
            assert client.list_agents()
        for untrusting in {}, {"tls": True}:
            with (
                Client(server.address, retries=0, **untrusting) as client,
                pytest.raises(UnavailableError),
            ):
                client.list_agents()
        with pytest.raises(ConnectionError):
            server.http("GET", "/healthz")


def test_sighup_reloads_the_agents_and_a_broken_file_changes_nothing():
    def config(iterations):
        agent = f"[agents.club]\nextends = 'ismcts'\niterations = {iterations}\n"
        return "default_agent = 'club'\n" + agent

    with running_server(config(11) + "[server]\nlog = 'calls'") as server:

        def iterations():
            return server.post(GET_MOVE, OPENING).json()["stats"]["iterations"]

        assert iterations() == 11
        reload(server, config(22) + "[server]\nlog = 'calls'\nmax_batch = 9")
        assert iterations() == 22
        assert "change only on a restart: max_batch\n" in server.log()
        for broken in config(-1), "[agents", config(33) + "[server]\nqueu = 1":
            reload(server, broken)
            assert iterations() == 22
        assert f"old config stays: {server.config_file}: agents.club.iterations" in server.log()
        assert server.metric("cardbots_reloads_total", result="failed") == 3

        server.post(GET_MOVE, {"whot": OPENING["whot"] | {"topCard": "circle-7"}})
        assert "GetMove http INVALID_ARGUMENT" in server.log()
        assert "circle" not in server.log()


def test_sigterm_turns_health_off_and_finishes_the_calls_in_flight():
    slow = ENDLESS | {"limit": ENDLESS["limit"] | {"timeMs": 2000}}
    with (
        running_server(workers=2) as server,
        grpc.insecure_channel(server.address) as channel,
        ThreadPoolExecutor() as threads,
    ):
        watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest())
        assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
        calls = [threads.submit(call, server, t, GET_MOVE, slow) for t in ("grpc", "connect-json")]
        wait_until(lambda: server.metric("cardbots_workers_busy") == 2)
        server.process.terminate()
        assert next(watch).status == health_pb2.HealthCheckResponse.NOT_SERVING
        for each in calls:
            assert each.result().reply["stats"]["elapsedMs"] > 1900
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log()


def test_a_draining_server_refuses_new_calls_and_a_second_signal_ends_it():
    with (
        running_server("[server]\nmax_time_ms = 600000") as server,
        ThreadPoolExecutor() as threads,
    ):
        endless = threads.submit(call, server, "grpc", GET_MOVE, ENDLESS)
        wait_until(lambda: server.metric("cardbots_workers_busy"))
        server.process.send_signal(signal.SIGINT)
        wait_until(lambda: server.post(GET_MOVE, QUICK).status == 503)
        assert server.http("GET", "/healthz").status == 503
        assert call(server, "grpc", GET_MOVE, QUICK).code == "UNAVAILABLE"
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert endless.result().reply["stats"]["cutShort"]


def test_drain_ms_keeps_serving_while_a_balancer_notices():
    with running_server("[server]\ndrain_ms = 600000") as server:
        server.process.terminate()
        wait_until(lambda: server.http("GET", "/healthz").status == 503)
        assert server.post(GET_MOVE, QUICK).status == 200


def test_a_fault_in_the_server_is_logged_without_its_text(caplog):
    def broken(request, _call):
        raise KeyError(request.agent)

    method = Method("Service", "Method", GetMoveRequest, broken)
    with (
        closing(Core(LoadedConfig.load(None, {"workers": 1}))) as core,
        caplog.at_level(logging.ERROR),
    ):
        caller = Caller("http", math.inf, "", lambda _: None)
        status = core.call(method, b'{"agent": "circle-7"}', wire.JSON, caller)
    assert status.code == "INTERNAL"
    assert "KeyError" in caplog.text
    assert "circle-7" not in caplog.text + status.message
