"""`cardbots serve` and `cardbots move`."""

import json
import logging
import os
import sys
from contextlib import nullcontext
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated

import typer

from cardbots.rules import InputError

app = typer.Typer()

_MOST_REQUEST_BYTES = 1 << 20
_TOKEN_VARIABLE = "CARDBOTS_TOKEN"

_Config = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A TOML file of agents and server settings.")
]


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The gRPC port; 0 picks a free one.", show_default="50051")
    ] = None,
    http_port: Annotated[
        int | None, typer.Option(help="The HTTP port; 0 picks a free one.", show_default="8080")
    ] = None,
    config: _Config = None,
    workers: Annotated[
        int | None, typer.Option(help="How many searches run at once.", show_default="one a core")
    ] = None,
    processes: Annotated[
        int | None,
        typer.Option(help="How many processes share the ports and the workers.", show_default="1"),
    ] = None,
) -> None:
    """Serve moves and rules over gRPC and HTTP, with a page to play on."""
    from cardbots.server.processes import command

    def announce(addresses: command.Addresses) -> None:
        print(f"Serving gRPC on {addresses.grpc}")
        print(f"Serving HTTP on {addresses.http} (open it in a browser to play)", flush=True)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("cardbots").setLevel(logging.INFO)
    flags = {"host": host, "port": port, "http_port": http_port, "workers": workers}
    flags["processes"] = processes
    command.serve(config, {key: v for key, v in flags.items() if v is not None}, announce)


@app.command()
def move(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A GetMove request as JSON; - is standard input.")
    ],
    server: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT",
            help=f"Ask this server's gRPC port, with any token in ${_TOKEN_VARIABLE}.",
        ),
    ] = None,
    config: _Config = None,
    tls: Annotated[bool, typer.Option("--tls", help="Reach the server over TLS.")] = False,
    ca_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Certificates to trust; implies --tls.")
    ] = None,
) -> None:
    """Answer one request, in this process or from a server, and print the reply as JSON."""
    from cardbots import wire
    from cardbots.v1.bot_service_pb2 import GetMoveRequest

    if server is not None and config:
        raise InputError("--config", "has no effect with --server, which has its own agents")
    if server is None and (tls or ca_file):
        raise InputError("--ca-file" if ca_file else "--tls", "needs --server")
    message, dropped = wire.JSON.decode(_read(file), GetMoveRequest)
    request, warnings = wire.read_request(message, dropped.get("", ()))
    if server is None:
        from cardbots.agents.roster import Roster, agent_to_answer

        agent = agent_to_answer(
            Roster.load(config), request.agent, explain=request.explain, strength=request.strength
        )
        decision = agent.answer(request)
    else:
        from cardbots.client import Client

        client = Client(server, token=os.environ.get(_TOKEN_VARIABLE), tls=tls, ca_file=ca_file)
        options = {field.name: getattr(request, field.name) for field in fields(request)}
        decision = client.get_move(**options)
    decision = replace(decision, warnings=warnings + decision.warnings)
    print(json.dumps(wire.to_dict(wire.decision_to_proto(decision)), indent=2))


def _read(file: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(_MOST_REQUEST_BYTES + 1)
    except OSError as error:
        raise InputError(file, f"cannot be read: {error.strerror}") from None
    if len(data) > _MOST_REQUEST_BYTES:
        raise InputError(file, f"is larger than the limit of {_MOST_REQUEST_BYTES} bytes")
    return data
