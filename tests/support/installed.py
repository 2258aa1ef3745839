"""cardbots in a virtual environment of its own, outside the checkout."""

import json
import os
import re
import subprocess
import sys
from urllib.request import urlopen

INSTALL = ("-m", "pip", "install", "--quiet", "--no-compile")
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


def installed(folder, *requirements, **environment):
    """The Python of a new virtual environment."""
    run(sys.executable, "-m", "venv", folder / "venv")
    run(python := folder / "venv/bin/python", *INSTALL, *requirements, env=os.environ | environment)
    return python


def check_service(cardbots, folder):
    serve = [cardbots, "serve", "--port", "0", "--http-port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(serve, cwd=folder, **pipes) as server:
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
            with urlopen(f"{page}/openapi.json") as response:
                assert json.load(response)["paths"]
        finally:
            server.terminate()

    match = ["match", "whot", "easy", "random", "--games", "4", "--html", "report.html"]
    run(cardbots, *match, cwd=folder)
    assert "<svg" in (folder / "report.html").read_text()
