"""The C library in dist/c, and other builds of it out of the source archive there."""

import ctypes
import functools
import json
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardbots.ext.nn.processor import RUNNABLE
from native.builder.cmake import build
from native.builder.paths import DIST, NAME, ROOT

STACK_KB = 256
_SANITIZE = ["-g1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
_ARM = "aarch64-linux-gnu"

Request = dict[str, Any] | str | bytes


def encoded(request: Request) -> bytes:
    text = json.dumps(request) if isinstance(request, dict) else request
    return text.encode() if isinstance(text, str) else text


@functools.cache
def shared_library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(DIST / "libcardbots.so"))
    library.cardbots_get_move.restype = ctypes.c_void_p
    library.cardbots_free.argtypes = [ctypes.c_void_p]
    return library


def get_move(request: Request | None) -> dict[str, Any]:
    library = shared_library()
    reply = library.cardbots_get_move(None if request is None else encoded(request))
    try:
        return dict(json.loads(ctypes.string_at(reply).decode()))
    finally:
        library.cardbots_free(reply)


@dataclass(frozen=True)
class Driver:
    """tests/native/driver.c, linked with a static library."""

    program: Path

    @classmethod
    def link(
        cls, folder: Path, library: Path, *compiler: str, stack_kb: int = STACK_KB
    ) -> "Driver":
        sources = [ROOT / "tests/native/driver.c", library, f"-I{DIST}", f"-DSTACK_KB={stack_kb}"]
        flags = ["-lm", "-pthread", "-Wl,--wrap=malloc", "-o", folder / "driver"]
        subprocess.run([*compiler, *sources, *flags], check=True)
        return cls(folder / "driver")

    def run(
        self, requests: Iterable[Request], *words: str, under: Sequence[str] = ()
    ) -> tuple[str, list[dict[str, Any]]]:
        """The kernel that it used, and its answers."""
        given = b"".join(encoded(request) + b"\0" for request in requests)
        command = [*under, str(self.program), *(words or ["1"])]
        done = subprocess.run(command, input=given, capture_output=True, timeout=1000)
        assert done.returncode == 0, done.stderr.decode(errors="replace")[:5000]
        kernel, *lines = done.stdout.decode().removesuffix("\n").split("\n")
        return kernel, list(map(json.loads, lines))


def native_driver(folder: Path) -> Driver:
    return Driver.link(folder, DIST / "libcardbots.a", "cc")


def sanitized_driver(folder: Path) -> Driver:
    """Its frames are several times as large, and so is its stack."""
    flags = " ".join([*_SANITIZE, "-fno-wrapv", "-Dyyjson_inline=inline"])
    settings = {"CMAKE_C_FLAGS": flags, "CARDBOTS_OPTIMISE": "-O1", "CARDBOTS_KERNELS": RUNNABLE[0]}
    return Driver.link(folder, _built(folder, **settings), "cc", *_SANITIZE, stack_kb=8 * STACK_KB)


def arm_driver(folder: Path) -> Driver:
    """By clang, as on phones."""
    target = {"CMAKE_SYSTEM_NAME": "Linux", "CMAKE_C_COMPILER_TARGET": _ARM}
    library = _built(folder, CMAKE_C_COMPILER="clang", CARDBOTS_KERNELS="dotprod;neon", **target)
    return Driver.link(folder, library, f"{_ARM}-gcc", "-static")


def _built(folder: Path, **settings: str) -> Path:
    shutil.unpack_archive(DIST / f"{NAME}.tar.gz", folder)
    return build(folder / NAME, folder / "build", **settings) / "libcardbots.a"
