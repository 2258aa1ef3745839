"""Starts a real `cardbots serve` on free loopback ports, for tests and benchmarks."""

import http.client
import json
import re
import signal
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from prometheus_client.parser import text_string_to_metric_families

PATIENCE = 60
"""Seconds to wait for what should take a moment. Only a failing test waits this long."""

_T = TypeVar("_T")


def wait_until(condition: Callable[[], _T | None], what: str = "the condition") -> _T:
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {PATIENCE} s for {what}")
        time.sleep(0.01)
    return result


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class Server:
    process: "subprocess.Popen[bytes]"
    address: str
    """The gRPC port, as HOST:PORT."""
    url: str
    """The HTTP root, with no slash at its end."""
    config_file: Path
    log_file: Path

    def log(self) -> str:
        return self.log_file.read_text()

    def http(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        tls: ssl.SSLContext | None = None,
    ) -> Reply:
        host = self.url.partition("://")[2]
        connection = (
            http.client.HTTPSConnection(host, timeout=PATIENCE, context=tls)
            if tls
            else http.client.HTTPConnection(host, timeout=PATIENCE)
        )
        with closing(connection):
            connection.request(method, path, body, dict(headers or {}))
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())

    def post(self, method: str, request: object, headers: Mapping[str, str] | None = None) -> Reply:
        """Call a method such as `BotService/GetMove` with Connect JSON."""
        body = request if isinstance(request, bytes) else json.dumps(request).encode()
        headers = {"content-type": "application/json", **(headers or {})}
        return self.http("POST", f"/cardbots.v1.{method}", body, headers)

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the series with this name and these labels."""
        families = text_string_to_metric_families(self.http("GET", "/metrics").body.decode())
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )


@contextmanager
def running_server(config: str = "", *, workers: int = 1, port: int = 0) -> Iterator[Server]:
    """`config` is the text of the server's TOML file."""
    with tempfile.TemporaryDirectory() as folder:
        config_file, log_file = Path(folder, "cardbots.toml"), Path(folder, "server.log")
        config_file.write_text(config)
        command = [sys.executable, "-m", "cardbots", "serve", f"--config={config_file}"]
        command += [f"--port={port}", "--http-port=0", f"--workers={workers}"]
        with log_file.open("wb") as log:
            process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT)

        def addresses() -> re.Match[str] | None:
            if process.poll() is not None:
                raise RuntimeError(f"the server did not start:\n{log_file.read_text()}")
            return re.search(r"gRPC on (\S+)\n.*HTTP on (\S+)/ ", log_file.read_text())

        try:
            found = wait_until(addresses, "the server to start")
            yield Server(process, found[1], found[2], config_file, log_file)
        finally:
            process.send_signal(signal.SIGKILL)
            process.wait()
