"""Compiles the Cython core and generates the protobuf modules. The metadata is in pyproject.toml.

CARDBOTS_CHECKED=1 builds a core that stops the process at any index or shift out of bounds.
CARDBOTS_BUILDS=avx2,plain compiles only those builds of the kernels, which is quicker.
"""

import os
import platform
import re
import runpy
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path

from Cython.Build import cythonize
from grpc_tools import protoc
from setuptools import Extension, setup
from setuptools.command.build_py import build_py

CORE = Path("ext/cardbots/ext")
CHECKED = os.environ.get("CARDBOTS_CHECKED") == "1"
ONLY_BUILDS = os.environ.get("CARDBOTS_BUILDS", "").replace(",", " ").split()
BUILD_FOLDER = "-".join(["build/checked" if CHECKED else "build/fast", *ONLY_BUILDS])
DESCRIPTORS = "descriptors_pb2.binpb"
GNU_FLAGS = sys.platform != "win32"

# Each folder here is a source root for part of the one package.
ROOTS = ("ext", "rules", "agents", "proto", "server", "arena", "train", "rl", "cli")

KERNELS = runpy.run_path(str(CORE / "nn/builds.py"))
FAMILIES = {"x86_64": "x86", "amd64": "x86", "aarch64": "arm", "arm64": "arm"}


def target_machines() -> list[str]:
    """There are two in a universal binary for macOS."""
    if asked := re.findall(r"-arch\s+(\S+)", os.environ.get("ARCHFLAGS", "")):
        return asked
    machine = sysconfig.get_platform().rpartition("-")[2]
    if machine == "universal2":
        return ["x86_64", "arm64"]
    return [machine if sys.maxsize > 2**32 else "32-bit"]


def kernel_builds() -> dict[str, list[str]]:
    """Each build's flags. `nn/processor.py` picks one of the builds at import."""
    machines = target_machines()
    universal = len(machines) > 1
    machine = platform.machine() if universal else machines[0]
    builds = {
        name: KERNELS["gnu_flags" if GNU_FLAGS else "msvc_flags"](name)
        for name, build in KERNELS["BUILDS"].items()
        if build.family in ("", FAMILIES.get(machine))
    }
    if universal:  # The other half of each build is plain.
        for name, flags in builds.items():
            builds[name] = [word for flag in flags for word in (f"-Xarch_{machine}", flag)]
    if CHECKED:
        builds["plain"].append("-DCARDBOTS_PLAIN_C")
    if unknown := [name for name in ONLY_BUILDS if name not in builds]:
        raise SystemExit(f"CARDBOTS_BUILDS names {unknown[0]!r}; choose from {', '.join(builds)}")
    return {name: builds[name] for name in ONLY_BUILDS or builds}


BUILDS = kernel_builds()


def extension(name: str, source: Path, build_flags: Sequence[str] = ()) -> Extension:
    # Fused multiply-adds round differently, and a seed must give one move on every processor.
    flags = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"] if GNU_FLAGS else []
    flags += ["-Wno-uninitialized", "-Wno-unused-const-variable"] if GNU_FLAGS else []
    if CHECKED:
        flags += ["-O1", "-fsanitize=bounds,shift-exponent,builtin,integer-divide-by-zero"]
        flags += ["-fsanitize-undefined-trap-on-error"]
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[path.as_posix() for path in (*CORE.rglob("*.h"), CORE / "nn/builds.py")],
        define_macros=[("CARDBOTS_BUILDS", ".".join(BUILDS))],
        extra_compile_args=[*flags, *build_flags],
    )


def cythonized() -> list[Extension]:
    sources = sorted(CORE.glob("*/*.pyx"))
    return cythonize(
        [extension(".".join(source.with_suffix("").parts[1:]), source) for source in sources],
        include_path=["ext"],
        build_dir=f"{BUILD_FOLDER}/c",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


def build_of(kernel: Extension, build: str) -> Extension:
    """The same C under another module name, which spares running Cython for each build."""
    shared = Path(kernel.sources[0])
    source = shared.with_stem(f"kernel_{build}")
    if not source.exists() or source.stat().st_mtime < shared.stat().st_mtime:
        source.write_text(f'#define PyInit_kernel PyInit_{source.stem}\n#include "{shared.name}"\n')
    return extension(f"{kernel.name}_{build}", source, BUILDS[build])


def extensions() -> Iterator[Extension]:
    for module in cythonized():
        if module.name.endswith(".kernel"):
            yield from (build_of(module, build) for build in BUILDS)
        else:
            yield module


def package_folders() -> dict[str, str]:
    markers = (path for root in ROOTS for path in Path(root, "cardbots").rglob("__init__.py"))
    return {".".join(marker.parts[1:-1]): marker.parent.as_posix() for marker in sorted(markers)}


def generate_protos(folder: Path) -> None:
    well_known = resources.files("grpc_tools") / "_proto"
    outputs = [f"--{kind}_out={folder}" for kind in ("python", "grpc_python", "mypy", "mypy_grpc")]
    (package := folder / "cardbots/v1").mkdir(parents=True)
    # With the comments, for the OpenAPI description.
    outputs += ["--include_source_info", f"--descriptor_set_out={package / DESCRIPTORS}"]
    protos = sorted(path.as_posix() for path in Path("proto").rglob("*.proto"))
    if protoc.main(["protoc", "-Iproto", f"-I{well_known}", *outputs, *protos]):
        raise SystemExit("protoc failed")


class BuildPyWithProtos(build_py):
    def run(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            generate_protos(Path(folder))
            # What has not changed is left alone, as a test or another build may be reading it.
            for made in Path(folder).rglob("*_pb2*"):
                kept = "proto" / made.relative_to(folder)
                if not kept.exists() or kept.read_bytes() != made.read_bytes():
                    kept.write_bytes(made.read_bytes())
        super().run()


setup(
    cmdclass={"build_py": BuildPyWithProtos},
    # Objects are not rebuilt when only flags change, so each kind of build keeps its own.
    options={"build": {"build_base": BUILD_FOLDER}, "build_ext": {"parallel": os.cpu_count()}},
    ext_modules=list(extensions()),
    packages=list(package_folders()),
    package_dir=package_folders(),
    package_data={"cardbots.v1": [DESCRIPTORS]},
)
