"""Compiles the Cython core and generates the protobuf modules. The metadata is in pyproject.toml.

CARDBOTS_CHECKED=1 builds a core that stops the process at any index or shift out of bounds.
"""

import os
import platform
import sys
import sysconfig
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

# The search is compiled twice from one source, and `cardbots.ext.kernel` picks one at import.
WIDE_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
KERNELS = {"kernel_plain": ["-DCARDBOTS_PLAIN_C"] if CHECKED else []}
if GNU_FLAGS and platform.machine() == "x86_64" and "universal" not in sysconfig.get_platform():
    KERNELS["kernel_wide"] = WIDE_FLAGS


def extension(source: Path) -> Extension:
    # Fused multiply-adds round differently, and a seed must give one move on every processor.
    flags = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"] if GNU_FLAGS else []
    if CHECKED:
        flags += ["-O1", "-fsanitize=bounds,shift-exponent,builtin,integer-divide-by-zero"]
        flags += ["-fsanitize-undefined-trap-on-error"]
    return Extension(
        f"cardbots.ext.{source.stem}",
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in CORE.glob("*.h")],
        extra_compile_args=flags + KERNELS.get(source.stem, []),
    )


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
    ext_modules=cythonize(
        [
            extension(source)
            for source in sorted(CORE.glob("*.pyx"))
            if source.stem in KERNELS or not source.stem.startswith("kernel_")
        ],
        include_path=["ext"],
        build_dir=f"{BUILD_FOLDER}/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
