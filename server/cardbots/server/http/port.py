"""The HTTP port: our services, their description, the play page, health and metrics."""

import asyncio
import functools
import math
import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from prometheus_client.exposition import choose_encoder
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardbots.server.core import Core
from cardbots.server.http import openapi
from cardbots.server.http.connect import ConnectApp
from cardbots.server.http.connection import LimitedProtocol
from cardbots.wire.errors import AuthenticationError
from cardbots.wire.status import DETAILS_KEY

_PAGE = Path(__file__).parents[1] / "page"
_PAGE_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        b"form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]
_STARTUP_POLL = 0.005


def _page() -> ASGIApp:
    # Some systems' tables call scripts plain text, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    files = ExceptionMiddleware(StaticFiles(directory=_PAGE, html=True, check_dir=False))

    async def page(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_PAGE_HEADERS]
            await send(message)

        await files(scope, receive, send_guarded)

    return page


def _application(core: Core) -> ASGIApp:
    async def health(_: Request) -> Response:
        if core.is_healthy:
            return PlainTextResponse("SERVING\n")
        return PlainTextResponse("NOT_SERVING\n", 503)

    async def metrics(request: Request) -> Response:
        try:
            if core.tokens:
                core.tokens.check(request.headers.get("authorization", ""))
        except AuthenticationError as error:
            return PlainTextResponse(f"{error}\n", 401, {"www-authenticate": "Bearer"})
        core.metrics.read_gauges()
        encode, content_type = choose_encoder(",".join(request.headers.getlist("accept")))
        return Response(encode(core.metrics.registry), headers={"content-type": content_type})

    described = functools.cache(openapi.description)

    async def description(_: Request) -> Response:
        return JSONResponse(described())

    routes = [
        Route("/cardbots.{method:path}", ConnectApp(core)),
        Route("/healthz", health),
        Route("/metrics", metrics),
        Route("/openapi.json", description),
        Mount("/", _page()),
    ]
    return CORSMiddleware(
        Router(routes, redirect_slashes=False),
        allow_origins=core.config.allowed_origins,
        allow_methods=("GET", "POST"),
        allow_headers=("*",),
        allow_private_network=True,
        expose_headers=("grpc-status", "grpc-message", DETAILS_KEY, "retry-after"),
        max_age=3600,
    )


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # The process handles signals, for both ports at once.


class HttpPort:
    def __init__(self, core: Core) -> None:
        self._server = _Uvicorn(
            uvicorn.Config(
                _application(core),
                ssl_certfile=core.config.tls_cert,
                ssl_keyfile=core.config.tls_key,
                http=LimitedProtocol,
                timeout_keep_alive=math.ceil(core.config.idle_timeout_ms / 1000),
                lifespan="off",
                ws="none",
                log_config=None,
                log_level="error",
                access_log=False,
                server_header=False,
                proxy_headers=False,
            )
        )
        self._task: asyncio.Task[None] | None = None

    async def start(self, listener: socket.socket) -> None:
        self._task = asyncio.create_task(self._server.serve([listener]))
        while not self._server.started:
            if self._task.done():
                await self._task
            await asyncio.sleep(_STARTUP_POLL)

    async def stop(self, grace: int) -> None:
        self._server.config.timeout_graceful_shutdown = grace
        self._server.should_exit = True
        if self._task:
            await self._task
