"""Gathers the licences of what the package bundles."""

import json
import sys
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from native.builder.paths import SOURCES
from npm.builder.compile import protobuf_source
from npm.builder.paths import MODULES, NPM

_TOOLCHAIN = Path(sys.prefix)
# Pyodide is built with its own copies of these.
_IN_PYODIDE = ("python", "emscripten", "bzip2", "libexpat", "libffi", "libmpdec", "libzlib")
_IN_EMSCRIPTEN = ("compiler-rt", "libcxx", "libcxxabi", "libunwind", "mimalloc")
# Works that are copied into those, and whose licences no package here carries.
_VENDORED = NPM / "licences/vendored.txt"


def licences() -> str:
    pyodide = json.loads((MODULES / "pyodide/package.json").read_bytes())
    source = f"{pyodide['homepage']}/tree/{pyodide['version']}"
    rpc = metadata.distribution("googleapis-common-protos")
    files = {
        f"Pyodide, with hiwire. Its source is at {source}": [NPM / "licences/MPL-2.0.txt"],
        **{f"{name}, in Pyodide": _of_conda_package(name) for name in _IN_PYODIDE},
        "musl, in Pyodide": _of_emscripten("libc/musl/COPYRIGHT"),
        **{f"{name}, in Pyodide": _of_emscripten(f"{name}/LICENSE*") for name in _IN_EMSCRIPTEN},
        "protobuf": [protobuf_source() / "LICENSE"],
        rpc.name: [Path(f.locate()) for f in rpc.files or () if f.name == "LICENSE"],
        **{name: [MODULES / name / "LICENSE"] for name in ("fzstd", "nanotar", "pbf")},
    }
    texts = _listed("The scripts and engine.bin hold", files), _VENDORED.read_text("utf-8")
    return "\n".join([*texts, lite_licences()])


def lite_licences() -> str:
    files = {
        "yyjson, in lite.bin": [SOURCES / "LICENSE-yyjson.txt"],
        "emscripten, in lite.bin": _of_conda_package("emscripten"),
        "musl, in lite.bin": _of_emscripten("libc/musl/COPYRIGHT"),
    }
    return _listed("lite.bin holds", files)


def _listed(holder: str, files: Mapping[str, list[Path]]) -> str:
    sections = [f"{holder} these works, each under its own licence.\n"]
    for title, found in files.items():
        if not found:
            raise SystemExit(f"no licence was found for {title}")
        texts = (file.read_text("utf-8") for file in found)
        sections += [f"{'=' * 80}\n{title}\n{'=' * 80}\n", *texts]
    return "\n".join(sections)


def _of_emscripten(pattern: str) -> list[Path]:
    return list(_TOOLCHAIN.glob(f"lib/emscripten*/system/lib/{pattern}"))


def _of_conda_package(name: str) -> list[Path]:
    (record,) = _TOOLCHAIN.glob(f"conda-meta/{name}-[0-9]*.json")
    unpacked = Path(json.loads(record.read_bytes())["extracted_package_dir"])
    return sorted(unpacked.glob("info/licenses/*"))
