"""The committed code serves when installed outside the checkout. Run by `make test-installs`."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parent.parent
REQUEST = {
    "agent": "hard",
    "whist": {
        "seat": 1,
        "starter": 1,
        "cardsPerPlayer": 3,
        "trumpCard": "7C",
        "hand": ["AC", "KC", "QC"],
    },
}


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def wheel_from_sdist(folder):
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    # With no flags, `build` makes the sdist and then builds the wheel out of that.
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", folder / "clone")
    (wheel,) = (folder / "dist").glob("*.whl")
    return wheel


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel_from_sdist, git_url])
def test_an_installed_package_serves_moves_and_pages(source, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", "--no-compile", source(tmp_path))
    cardbots = tmp_path / "venv/bin/cardbots"

    serve = [cardbots, "serve", "--port", "0", "--http-port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(serve, cwd=tmp_path, **pipes) as server:
        try:
            addresses = []
            while len(addresses) < 2:
                line = server.stdout.readline()
                assert line, "the server stopped"
                addresses += re.findall(r"(?:http://)?127\.0\.0\.1:\d+", line)
            grpc, page = sorted(addresses)
            reply = run(cardbots, "move", "-", "--server", grpc, input=json.dumps(REQUEST))
            assert json.loads(reply)["move"] == {"bid": 3}
            with urlopen(page) as response:
                assert b"<title>" in response.read()
        finally:
            server.terminate()

    match = ["match", "whot", "easy", "random", "--games", "4", "--html", "report.html"]
    run(cardbots, *match, cwd=tmp_path)
    assert "<svg" in (tmp_path / "report.html").read_text()
