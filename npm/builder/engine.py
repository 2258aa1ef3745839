"""Packs engine.bin: Pyodide, the modules that the engine imports, and the weights.

It is one compressed tar, so it is small on a host that compresses nothing. Zstandard makes it a
seventh smaller than gzip would. The modules go in as bytecode, which spares compiling them at each
start.
"""

import ast
import importlib.util
import io
import json
import marshal
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import zstandard  # type: ignore[import-not-found]

from npm.builder.compile import optimised
from npm.builder.paths import MODULES, NPM, run

PYODIDE = MODULES / "pyodide"
_STANDARD = "/lib/python313.zip/"
_SITE = "/site/"
_HIGHEST_COMPRESSION = 22
_UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def pack_engine(site: Path) -> bytes:
    needed = json.loads(run("node", NPM / "builder/list_modules.js", site))
    if bytes(needed["magic"]) != importlib.util.MAGIC_NUMBER:
        raise SystemExit("the toolchain's Python and Pyodide's must be of one minor version")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return _compressed_tar(
        {
            "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
            "pyodide-lock.json": json.dumps(lock).encode(),
            "python_stdlib.zip": _stored_zip(dict(_standard_library(needed["files"]))),
            **{f"site/{name}": data for name, data in _site(site, needed["files"])},
        }
    )


def _within(folder: str, files: list[str]) -> list[str]:
    return sorted(file.removeprefix(folder) for file in files if file.startswith(folder))


def _standard_library(files: list[str]) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as whole:
        for name in _within(_STANDARD, files):
            yield f"{name}c", _bytecode(whole.read(name), name)


def _site(site: Path, files: list[str]) -> Iterator[tuple[str, bytes]]:
    for name in _within(_SITE, files):
        if name.endswith(".py"):
            yield f"{name}c", _bytecode((site / name).read_bytes(), name)
        else:
            yield name, optimised(site / name)
    for weights in sorted(site.glob("cardbots/**/*.npz")):
        with zipfile.ZipFile(weights) as archive:
            arrays = {name: archive.read(name) for name in archive.namelist()}
        yield weights.relative_to(site).as_posix(), _stored_zip(arrays)


def _bytecode(source: bytes, name: str) -> bytes:
    """Without docstrings, or the columns that a traceback underlines: they are a third of it."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(end_lineno=node.lineno, col_offset=-1, end_col_offset=-1)
    return _UNCHECKED_HEADER + marshal.dumps(compile(tree, name, "exec", 0, True, optimize=2))


def _stored_zip(files: Mapping[str, bytes]) -> bytes:
    """Not compressed: the engine packs tighter as a whole."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def _compressed_tar(files: Mapping[str, bytes]) -> bytes:
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    compressor = zstandard.ZstdCompressor(_HIGHEST_COMPRESSION, write_checksum=True)
    return bytes(compressor.compress(data.getvalue()))
