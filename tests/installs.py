"""The committed code, built by other compilers. Run by `make test-installs`."""

import os
import sys
from pathlib import Path

from cardbots.ext.nn.processor import RUNNABLE
from tests.ext.nn import forward, signature
from tests.support import arm
from tests.support.installed import INSTALL, check_service, installed, run

GIT_URL = f"git+{Path(__file__).parent.parent.as_uri()}"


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
    """The whole search is compiled for the fastest build, and the network for each."""
    fastest = RUNNABLE[0]
    clang = {"CC": "clang", "LDSHARED": "clang -shared", "CARDBOTS_BUILDS": fastest}
    python = installed(tmp_path, GIT_URL, **clang)
    check_service(python.with_name("cardbots"), tmp_path)
    kernels = list(tmp_path.glob("venv/**/cardbots/ext/*/kernel_*.so"))
    assert kernels
    assert all(b"clang version" in kernel.read_bytes() for kernel in kernels)
    assert signature.elsewhere([python], 16) == (fastest, signature.here(16))
    for build in RUNNABLE:
        forward.check(build, ["clang"], tmp_path)
