"""The wheel, which `make dist` builds from the sdist."""

import subprocess
import tomllib

from tests.ext.nn import signature
from tests.support.installed import check_service, installed
from tests.support.package import ROOT, built

# Between them, these use every library.
SHORT_TESTS = [
    "tests/server/http/test_connection.py",
    "tests/server/http/test_http.py",
    "tests/server/grpc",
    "tests/cli/test_agents_command.py",
    "tests/arena/report",
    "tests/arena/run/test_cluster.py::test_a_cluster_gives_the_local_result",
    "tests/arena/tune",
    "tests/rl/test_environment.py",
]


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = [*project["dependencies"], *extras["dask"], *extras["rl"], *extras["tune"]]
    return [requirement.replace(">=", "==") for requirement in declared]


def test_it_serves_and_decides_alike_with_the_lowest_versions_declared(tmp_path):
    wheel = built("cardbots-*-manylinux*.whl")
    assert built("cardbots-*.tar.gz").name == f"cardbots-{wheel.name.split('-')[1]}.tar.gz"
    python = installed(tmp_path, wheel, "pytest", *lowest_versions())
    check_service(python.with_name("cardbots"), tmp_path)
    assert signature.elsewhere([python], 16)[1] == signature.here(16)
    tests = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *SHORT_TESTS]
    subprocess.run(tests, cwd=ROOT, check=True)
