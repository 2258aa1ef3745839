"""Runs the examples, and the code in the README and docs/api.md, against a real server."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import running_server

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@pytest.fixture(scope="module")
def server():
    with running_server("default_agent = 'beginner'") as running:
        yield running


def run(*command, cwd=ROOT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def npm_start(name, folder, *arguments):
    """In a copy, so that the checkout stays clean."""
    built = shutil.ignore_patterns("node_modules", "gen", "dist", "*.py*")
    shutil.copytree(ROOT / "proto", folder / "proto", ignore=built)
    project = shutil.copytree(EXAMPLES / name, folder / "examples" / name, ignore=built)
    run("npm", "ci", "--no-audit", "--no-fund", "--prefer-offline", cwd=project)
    return run("npm", "start", "--silent", "--", *arguments, cwd=project)


def test_python_plays_a_whole_match_of_each_game(server):
    whist, whot = run(sys.executable, EXAMPLES / "play.py", server.address).splitlines()
    assert whist.startswith("whist: 24 deals, Outcome(")
    assert re.match(r"whot: \d+ deals, Outcome\(", whot)


def test_asyncio_plays_many_tables(server):
    output = run(sys.executable, EXAMPLES / "many_tables.py", server.address)
    assert len(re.findall(r"seat \d wins", output)) == 10


@needs("curl")
def test_curl(server):
    output = run("sh", EXAMPLES / "curl.sh", server.url)
    agents, bid, play, legal = map(json.loads, output.splitlines())
    assert agents["defaultAgent"] == "beginner"
    assert bid["move"] == {"bid": 3}
    assert play["move"].get("card", "draw") in ("circle-7", "whot", "draw")
    assert legal["moves"] == [{"card": "triangle-4"}, {"draw": True}]


@needs("npm")
def test_typescript_plays_through_generated_clients(server, tmp_path):
    output = npm_start("typescript", tmp_path, server.url)
    assert re.findall(r"^(\w+): won by seat \d", output, re.MULTILINE) == ["whot", "whist"]


@needs("npm")
def test_our_bots_play_legally_inside_the_npm_engine(server, tmp_path):
    output = npm_start("npm-whot", tmp_path, server.url, "6")
    assert len(re.findall(r"wins after \d+ turns", output)) == 6


def test_the_example_config_serves_the_example_requests():
    with running_server((EXAMPLES / "server.toml").read_text()) as server:
        for name in "whist", "whot":
            request = (EXAMPLES / "requests" / f"{name}.json").read_bytes()
            assert server.post("BotService/GetMove", request).json()["stats"]["iterations"] == 300


@needs("curl")
def test_the_readme_gets_a_move_from_a_server_and_a_match_from_python(server):
    page = (ROOT / "README.md").read_text()
    (curl,) = re.findall(r"```sh\n(curl .*?)```", page, re.DOTALL)
    reply = json.loads(run("sh", "-c", curl.replace("http://127.0.0.1:8080", server.url)))
    assert reply["move"].get("card", "draw") in ("circle-7", "whot", "draw")
    (program,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert run(sys.executable, "-c", program).startswith("Outcome(")


@needs("curl")
def test_the_requests_and_code_in_the_api_page_work(server):
    page = (ROOT / "docs" / "api.md").read_text()
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    requests = [json.loads(text) for kind, text in blocks if kind == "json" and '"hand"' in text]
    assert len(requests) == 2
    for request in requests:
        assert "move" in server.post("BotService/GetMove", request).json()
    (curl,) = re.findall(r"\$ (curl .*?')\n\{", page, re.DOTALL)
    assert "move" in json.loads(run("sh", "-c", curl.replace("http://127.0.0.1:8080", server.url)))
    programs = [text for kind, text in blocks if kind == "python"]
    assert programs
    for program in programs:
        assert run(sys.executable, "-c", program.replace("127.0.0.1:50051", server.address))
