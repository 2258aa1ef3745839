"""Compiles the Cython core and generates the protobuf modules. The metadata is in pyproject.toml.

CARDBOTS_CHECKED=1 builds a core that stops the process at any index or shift out of bounds.
CARDBOTS_BUILDS=avx2,plain compiles only those builds of the kernels, which is quicker.
CARDBOTS_BUILDS=fastest compiles only the one that this machine would use.
"""

import os
import platform
import re
import runpy
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from pathlib import Path

import Cython
from Cython.Build import cythonize
from grpc_tools import protoc
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

CORE = Path("ext/cardbots/ext")
CHECKED = os.environ.get("CARDBOTS_CHECKED") == "1"
ONLY_BUILDS = os.environ.get("CARDBOTS_BUILDS", "").replace(",", " ").split()
BUILD_FOLDER = "build/checked" if CHECKED else "build/fast"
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


LIST_INSTRUCTION_SETS = """
#include <stdio.h>
#include "nn/cpu.h"
int main(void) {
    cb_sets sets = {0};
    cb_find_sets(&sets);
    for (int index = 0; index < sets.count; index++) puts(sets.names[index]);
}
"""


def fastest_build() -> str:
    """By the very check that is made at import."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "sets.c")).write_text(LIST_INSTRUCTION_SETS)
        program = source.with_suffix("")
        try:
            subprocess.run([*compiler, f"-I{CORE}", source, "-o", program], check=True)
            sets = set(subprocess.check_output([program], text=True).split())
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(f"CARDBOTS_BUILDS=fastest needs a C compiler: {error}") from None
    return next(name for name, build in KERNELS["BUILDS"].items() if sets.issuperset(build.needs))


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
    wanted = [fastest_build() if name == "fastest" else name for name in ONLY_BUILDS]
    if unknown := [name for name in wanted if name not in builds]:
        choices = ", ".join(["fastest", *builds])
        raise SystemExit(f"CARDBOTS_BUILDS names {unknown[0]!r}; choose from {choices}")
    return {name: builds[name] for name in wanted or builds}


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
        depends=[path.as_posix() for path in CORE.rglob("*.h")],
        define_macros=[("CARDBOTS_BUILDS", ".".join(BUILDS))] if name.endswith(".cpu") else [],
        extra_compile_args=[*flags, *build_flags],
    )


def is_older(path: Path, sources: Iterable[Path]) -> bool:
    return not path.exists() or any(path.stat().st_mtime < each.stat().st_mtime for each in sources)


def c_files() -> dict[str, Path]:
    """By module name. Cython runs only if our sources have changed.

    Its own check counts its own files too, and pip installs those afresh for every build.
    """
    folder = Path(BUILD_FOLDER, f"cython-{Cython.__version__}")
    sources = {".".join(path.with_suffix("").parts[1:]): path for path in CORE.glob("*/*.pyx")}
    made = {name: folder / sources[name].with_suffix(".c") for name in sorted(sources)}
    inputs = [Path("setup.py"), *CORE.glob("*/*.pyx"), *CORE.glob("*/*.px[di]")]
    if any(is_older(path, inputs) for path in made.values()):
        cythonize(
            [Extension(name, [source.as_posix()]) for name, source in sources.items()],
            include_path=["ext"],
            build_dir=str(folder),
            force=True,
            compiler_directives={
                "language_level": 3,
                "boundscheck": CHECKED,
                "initializedcheck": CHECKED,
                "wraparound": False,
                "cdivision": True,
                "auto_pickle": False,
            },
        )
    return made


def build_of(kernel: str, shared: Path, build: str) -> Extension:
    """The same C under another module name, which spares running Cython for each build."""
    source = shared.with_stem(f"kernel_{build}")
    if is_older(source, [shared]):
        source.write_text(f'#define PyInit_kernel PyInit_{source.stem}\n#include "{shared.name}"\n')
    return extension(f"{kernel}_{build}", source, BUILDS[build])


def extensions() -> Iterator[Extension]:
    for name, source in c_files().items():
        if name.endswith(".kernel"):
            yield from (build_of(name, source, build) for build in BUILDS)
        else:
            yield extension(name, source)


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


class BuildWhatChanged(build_ext):
    """Setuptools compiles an editable install from nothing, and any other despite new flags."""

    def run(self) -> None:
        usual = self.build_lib
        if self.editable_mode:
            self.build_lib = f"{BUILD_FOLDER}/editable"
        super().run()
        self.build_lib = usual

    def build_extension(self, module: Extension) -> None:
        tools = [getattr(self.compiler, tool, None) for tool in ("compiler_so", "linker_so")]
        flags = repr([tools, module.define_macros, module.extra_compile_args])
        record = Path(f"{self.build_lib}-flags", module.name)
        record.parent.mkdir(parents=True, exist_ok=True)
        if not record.exists() or record.read_text() != flags:
            record.write_text(flags)
        module.depends.append(str(record))
        super().build_extension(module)


# A wheel takes all that is in its folder, so each choice of builds has its own.
WHEEL_FOLDER = "-".join(["lib", sysconfig.get_platform(), sys.implementation.cache_tag, *BUILDS])

setup(
    cmdclass={"build_py": BuildPyWithProtos, "build_ext": BuildWhatChanged},
    options={
        "build": {"build_base": BUILD_FOLDER, "build_platlib": f"{BUILD_FOLDER}/{WHEEL_FOLDER}"},
        "build_ext": {"parallel": os.cpu_count()},
    },
    ext_modules=list(extensions()),
    packages=list(package_folders()),
    package_dir=package_folders(),
    package_data={"cardbots.v1": [DESCRIPTORS]},
)
