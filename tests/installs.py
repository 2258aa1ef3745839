"""The committed code works when installed outside the checkout. Run by `make test-installs`.

A build takes minutes, so each one here also varies something else: the compiler, the processor or
the libraries' versions.
"""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.request import urlopen

from cardbots.ext.nn.processor import RUNNABLE
from tests.ext.nn import forward, signature
from tests.support import arm

ROOT = Path(__file__).parent.parent
INSTALL = ("-m", "pip", "install", "--quiet", "--no-compile")
GIT_URL = f"git+{ROOT.as_uri()}"
# Between them, these use every library.
SHORT_TESTS = [
    "tests/server/http/test_connection.py",
    "tests/server/http/test_http.py",
    "tests/server/grpc",
    "tests/cli/test_agents_command.py",
    "tests/arena/report",
    "tests/arena/run/test_cluster.py::test_a_cluster_gives_the_local_result",
    "tests/arena/tune",
]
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


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = [*project["dependencies"], *extras["dask"], *extras["tune"]]
    return [requirement.replace(">=", "==") for requirement in declared]


def test_the_arm_builds_decide_alike(tmp_path):
    python, site = arm.ArmPython(tmp_path / "debian"), tmp_path / "site"
    install = [sys.executable, *INSTALL, "--no-deps", "--target", site, GIT_URL]
    run(*install, env=os.environ | python.build_environment() | {"CARDBOTS_BUILDS": "dotprod,neon"})
    for processor, build in ("neoverse-n1", "dotprod"), ("cortex-a53", "neon"):
        there = signature.elsewhere(python.command(processor), 4, PYTHONPATH=str(site))
        assert there == (build, signature.here(4))
        for compiler in [arm.COMPILER], ["clang", "--target=aarch64-linux-gnu"]:
            forward.check(build, compiler, tmp_path, python.emulator(processor))


def test_a_git_url_built_by_clang_serves_and_decides_alike(tmp_path):
    python = installed(tmp_path, GIT_URL, CC="clang", LDSHARED="clang -shared")
    check_service(python.with_name("cardbots"), tmp_path)
    kernels = list(tmp_path.glob("venv/**/cardbots/ext/*/kernel_*.so"))
    assert kernels
    assert all(b"clang version" in kernel.read_bytes() for kernel in kernels)
    for build in RUNNABLE:
        there = signature.elsewhere([python], 16, CARDBOTS_KERNEL=build)
        assert there == (build, signature.here(16))
        forward.check(build, ["clang"], tmp_path)


def test_a_wheel_from_the_sdist_works_with_the_lowest_versions_declared(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    # With no flags, `build` makes the sdist and then builds the wheel out of that.
    build = [sys.executable, "-m", "build", "--outdir", tmp_path / "dist", tmp_path / "clone"]
    run(*build, env=os.environ | {"CARDBOTS_BUILDS": RUNNABLE[0]})
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    python = installed(tmp_path, wheel, "pytest", *lowest_versions())
    check_service(python.with_name("cardbots"), tmp_path)
    subprocess.run([python, "-m", "pytest", "-q", *SHORT_TESTS], cwd=tmp_path / "clone", check=True)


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
