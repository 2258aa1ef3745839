"""Other x86 processors, emulated: each gets a build that it can run, and runs fastest."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardbots.ext.nn import cpu
from cardbots.ext.nn.builds import gnu_flags
from tests.ext.nn import signature
from tests.ext.nn.forward import HEADERS

QEMU = "qemu-x86_64"
PRINT_BUILD = "from cardbots.ext.nn.processor import BUILD; print(BUILD)"

pytestmark = pytest.mark.skipif(
    platform.machine() != "x86_64"
    or not shutil.which(QEMU)
    or not {"avx2", "sse", "plain"} <= cpu.COMPILED,
    reason="needs qemu-user, and the usual builds for x86",
)


def emulated(processor, *command, **environment):
    command = [QEMU, "-cpu", processor, *command]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("processor", "build"),
    [
        ("Haswell", "avx2"),
        ("Haswell,-bmi2", "sse"),
        ("Haswell,-abm", "sse"),
        ("Haswell,-xsave", "sse"),
        ("Nehalem,-popcnt", "plain"),
    ],
)
def test_a_build_is_passed_over_for_any_set_that_is_missing(processor, build):
    assert emulated(processor, sys.executable, "-c", PRINT_BUILD).stdout == f"{build}\n"


def test_a_build_that_cannot_run_is_refused_with_what_is_missing():
    ran = emulated("SandyBridge", sys.executable, "-c", PRINT_BUILD, CARDBOTS_KERNEL="avx2")
    assert "lacks avx2, bmi, bmi2, f16c, fma, lzcnt, movbe; choose from" in ran.stderr


def test_a_processor_with_no_avx_meets_no_instruction_that_it_lacks():
    python = [QEMU, "-cpu", "Nehalem", sys.executable]
    assert signature.elsewhere(python, 1) == ("sse", signature.here(1))


def test_pdep_is_avoided_where_it_is_slow(tmp_path):
    program, source = tmp_path / "bits", Path(__file__).with_name("bits.c")
    subprocess.run(["cc", *gnu_flags("avx2"), f"-I{HEADERS}", source, "-o", program], check=True)
    forms = {"Haswell": "pdep", "EPYC-Rome": "loop", "Dhyana": "loop", "EPYC-Milan": "pdep"}
    assert {name: emulated(name, program).stdout.strip() for name in forms} == forms
