"""What import-linter cannot hold: private names stay private, and the core stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HEAVY = {"numpy", "pydantic", "grpc", "torch", "scipy"}
TRANSPORTS = {"connectrpc", "starlette", "uvicorn"}
DECIDE = """
from cardbots.agents import Roster
from cardbots.rules import WhistGame, WhotGame
for game in WhistGame(seed=1), WhotGame(seed=1):
    assert Roster()["medium"].decide(game.view()).stats.iterations
"""


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def test_no_package_imports_a_private_name_of_another():
    private = [
        (".".join(path.relative_to(ROOT).with_suffix("").parts[1:]), name)
        for path in ROOT.glob("*/cardbots/**/*.py")
        for name in imported_names(path)
        if name.startswith("cardbots.") and "._" in name
    ]
    assert private
    assert not [(m, name) for m, name in private if not m.startswith(name.rpartition("._")[0])]


@pytest.mark.parametrize("script", [DECIDE, "import cardbots.server.core"], ids=["move", "core"])
def test_no_heavy_library_or_transport_is_loaded(script):
    command = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "cardbots.agents" in loaded
    assert loaded & (HEAVY | TRANSPORTS) == set()
