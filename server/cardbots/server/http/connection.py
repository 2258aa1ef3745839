"""One HTTP/1.1 connection: uvicorn's own, with limits on what a caller may make it hold.

It also answers a request that offers an upgrade, whose body the parser would take for the start of
the new protocol. Java's HttpClient and `curl --http2` offer one on their first call.
"""

import asyncio
import socket
import struct
import sys
import time
from contextlib import suppress
from http import HTTPStatus

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_HEAD_BYTES = 64 << 10
ARRIVAL_SECONDS = 30.0
"""For a whole request to arrive, from its first byte or from connecting."""

_LAST_DATA_RECEIVED = struct.Struct("52xI")  # In Linux's tcp_info: how many milliseconds ago.


class LimitedProtocol(HttpToolsProtocol):
    _held = 0
    """Bytes that the parser has had since it last finished a head or gave some body."""
    _is_mid_request = False
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(b"")  # Stops the timer for an idle connection.
        while data and not self.transport.is_closing():
            if (room := MOST_HEAD_BYTES - self._held) <= 0:
                cause = f"the URL and headers are larger than the limit of {MOST_HEAD_BYTES} bytes"
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, cause)
            else:
                data = self._parse(data[:room]) + data[room:]
        if self._is_mid_request or not self._is_answering():
            self._start_timer()

    def on_message_begin(self) -> None:
        self._is_mid_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._held = 0
        if not self.parser.should_upgrade():
            self.scope["state"]["arrived"] = self._arrival()
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._held, self._is_mid_request = 0, False
            self._stop_timer()
            super().on_message_complete()

    def _parse(self, data: bytes) -> bytes:
        """Returns what is left to parse."""
        self._held += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self._refuse(HTTPStatus.BAD_REQUEST, "the request is not valid HTTP/1.1")
        except httptools.HttpParserUpgrade as upgrade:
            if self.parser.get_method() != b"CONNECT":
                return self._start_again_without_upgrade() + data[upgrade.args[0] :]
            self._refuse(HTTPStatus.BAD_REQUEST, "this server is no proxy")
        return b""

    def _start_again_without_upgrade(self) -> bytes:
        """Returns the head that was just read, for a new parser."""
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s:%s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([*lines, b"", b""])

    def _arrival(self) -> float:
        """When the latest bytes reached this machine. A busy server reads them much later."""
        now, milliseconds = time.monotonic(), 0
        if sys.platform == "linux" and (link := self.transport.get_extra_info("socket")):
            with suppress(OSError, struct.error):
                info = link.getsockopt(
                    socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_DATA_RECEIVED.size
                )
                (milliseconds,) = _LAST_DATA_RECEIVED.unpack(info)
        return now - milliseconds / 1000

    def _is_answering(self) -> bool:
        """A request has come whole, so it is the caller's turn to wait."""
        cycle = self.cycle
        return bool(
            self.pipeline or (cycle and not cycle.more_body and not cycle.response_complete)
        )

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(ARRIVAL_SECONDS, self._time_out)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_out(self) -> None:
        self._timer = None
        was_answered = self.cycle and self.cycle.scope is self.scope and self.cycle.response_started
        if self._is_answering():
            self._start_timer()
        elif self._is_mid_request and not was_answered:
            cause = f"the request did not arrive within {ARRIVAL_SECONDS:g} s"
            self._refuse(HTTPStatus.REQUEST_TIMEOUT, cause)
        else:
            self.transport.close()

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        if not self.transport.is_closing():
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
                f"content-type: text/plain\r\ncontent-length: {len(cause) + 1}\r\n\r\n"
                f"{cause}\n".encode()
            )
            self.transport.close()
