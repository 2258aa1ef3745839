"""Compiles the Cython core and generates the protobuf modules. The metadata is in pyproject.toml.

CARDBOTS_CHECKED=1 builds a core that stops the process at any index or shift out of bounds.
"""

import os
import platform
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path

from Cython.Build import cythonize
from grpc_tools import protoc
from setuptools import Extension, setup
from setuptools.command.build_py import build_py

CORE = Path("ext/cardbots/ext")
CHECKED = os.environ.get("CARDBOTS_CHECKED") == "1"
BUILD_FOLDER = "build/checked" if CHECKED else "build/fast"
GNU_FLAGS = sys.platform != "win32"

# Each folder here is a source root for part of the one package.
ROOTS = ("ext", "rules", "agents", "proto", "server", "arena", "train", "cli")

# A game's kernel is compiled once for each of these, and `nn/processor.py` picks one at import.
BUILDS = {"plain": ["-DCARDBOTS_PLAIN_C"] if CHECKED else []}
if GNU_FLAGS and platform.machine() == "x86_64" and "universal" not in sysconfig.get_platform():
    BUILDS["avx2"] = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]


def extension(source: Path, suffix: str = "", build_flags: Sequence[str] = ()) -> Extension:
    # Fused multiply-adds round differently, and a seed must give one move on every processor.
    flags = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"] if GNU_FLAGS else []
    flags += ["-Wno-maybe-uninitialized", "-Wno-unused-const-variable"] if GNU_FLAGS else []
    if CHECKED:
        flags += ["-O1", "-fsanitize=bounds,shift-exponent,builtin,integer-divide-by-zero"]
        flags += ["-fsanitize-undefined-trap-on-error"]
    return Extension(
        ".".join(source.with_suffix("").parts[1:]) + suffix,
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in CORE.rglob("*.h")],
        define_macros=[(f"CARDBOTS_BUILDS_{build.upper()}", None) for build in BUILDS],
        extra_compile_args=[*flags, *build_flags],
    )


def cythonized(extensions: list[Extension], folder: str) -> list[Extension]:
    return cythonize(
        extensions,
        include_path=["ext"],
        build_dir=f"{BUILD_FOLDER}/{folder}",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


def extensions() -> Iterator[Extension]:
    kernels = sorted(CORE.glob("*/kernel.pyx"))
    for build, flags in BUILDS.items():
        yield from cythonized([extension(each, f"_{build}", flags) for each in kernels], build)
    others = sorted(set(CORE.glob("*/*.pyx")) - set(kernels))
    yield from cythonized([extension(source) for source in others], "common")


def package_folders() -> dict[str, str]:
    markers = (path for root in ROOTS for path in Path(root, "cardbots").rglob("__init__.py"))
    return {".".join(marker.parts[1:-1]): marker.parent.as_posix() for marker in sorted(markers)}


class BuildPyWithProtos(build_py):
    def run(self) -> None:
        well_known = resources.files("grpc_tools") / "_proto"
        outputs = [f"--{kind}_out=proto" for kind in ("python", "grpc_python", "mypy", "mypy_grpc")]
        protos = [path.as_posix() for path in Path("proto").rglob("*.proto")]
        if protoc.main(["protoc", "-Iproto", f"-I{well_known}", *outputs, *protos]):
            raise SystemExit("protoc failed")
        super().run()


setup(
    cmdclass={"build_py": BuildPyWithProtos},
    # Objects are not rebuilt when only flags change, so the checked build keeps its own.
    options={"build": {"build_base": BUILD_FOLDER}, "build_ext": {"parallel": os.cpu_count()}},
    ext_modules=list(extensions()),
    packages=list(package_folders()),
    package_dir=package_folders(),
)
