"""Shared by the arena's tests."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc

WEAK = "ismcts,iterations=3"
STRONG = "ismcts,iterations=60"
SHORT_WHIST = "--rule roundSizes=2,5"
SHORT_WHOT = "--rules nigerian --rule handSize=3 --rule maxTurns=16"


def untimed(data):
    """A report or a stored game, without the timings that differ from run to run."""
    if isinstance(data, dict):
        return {k: untimed(v) for k, v in data.items() if k not in ("msPerMove", "seconds")}
    return [untimed(item) for item in data] if isinstance(data, list) else data


def stored_games(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]


def count_lines(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


@contextmanager
def started(*arguments):
    """Python, in the background."""
    # A shell's `&` makes us ignore Ctrl-C, and a child would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *arguments], text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def play_of(report):
    """What is left when it does not matter how the agent was named or reached."""
    agent = {
        k: v for k, v in report["agents"][0].items() if k not in ("name", "source", "settings")
    }
    return untimed([report["mean"], report["ci95"], agent])


@contextmanager
def foreign_server(get_move):
    """It has `GetMove` and nothing else."""
    method = grpc.unary_unary_rpc_method_handler(lambda _, context: get_move(context))
    service = grpc.method_handlers_generic_handler("cardbots.v1.BotService", {"GetMove": method})
    with ThreadPoolExecutor(8) as threads:
        server = grpc.server(threads, [service])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        try:
            yield f"grpc://127.0.0.1:{port}"
        finally:
            server.stop(0).wait()
