"""Gathers the library as C alone, which builds with CMake and no Python."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cardbots.rules.registry import GAMES
from native.builder.agents import agents_loader, tables_header, weights_source
from native.builder.extract import plain_c
from native.builder.kernels import kernel_files
from native.builder.messages import message_files
from native.builder.options import options_reader
from native.builder.paths import CORE, NATIVE, ROOT, SOURCES, Files
from native.builder.words import word_files
from native.builder.yyjson import yyjson_files

# The first three are as in setup.py.
_DIRECTIVES = "boundscheck=False,wraparound=False,cdivision=True,emit_code_comments=False"
_OWN_PARTS = ("CMakeLists.txt", "README.md", "include/*", "src/*")


def write_sources() -> None:
    """What has not changed is left alone, so that CMake does not compile it again."""
    *yyjson, licence = yyjson_files()
    own = [path for pattern in _OWN_PARTS for path in NATIVE.glob(pattern)]
    copied = {path.relative_to(NATIVE).as_posix(): path for path in own}
    copied |= {f"core/{path.relative_to(CORE).as_posix()}": path for path in CORE.glob("*/*.h")}
    copied |= {f"yyjson/{path.name}": path for path in yyjson}
    copied |= {"LICENSE-yyjson.txt": licence, "example.c": ROOT / "examples/c/whist.c"}
    files = {name: path.read_bytes() for name, path in copied.items()}
    files |= {f"generated/{name}": text.encode() for name, text in _generated().items()}
    for name, data in files.items():
        (path := SOURCES / name).parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_bytes() != data:
            path.write_bytes(data)
    for path in SOURCES.rglob("*.*"):
        if path.relative_to(SOURCES).as_posix() not in files:
            path.unlink()


def _generated() -> Files:
    files = message_files() | word_files()
    for game, spec in GAMES.items():
        files[f"{game}_tables.pxi"] = agents_loader(game) + options_reader(spec.rules)
        files[f"{game}_tables.h"] = tables_header(game)
        files[f"{game}_weights.c"] = weights_source(game)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(NATIVE / "core", temporary, dirs_exist_ok=True))
        for name in [name for name in files if re.search(r"\.px[di]$", name)]:
            (folder / name).write_text(files.pop(name))
        files["request.c"] = plain_c(_cythonized(folder / "request.pyx"), "cardbots_answer")
        for game in GAMES:
            module = _cythonized(folder / f"{game}.pyx")
            answer = plain_c(module, "answer_entry")
            files[f"{game}_answer.c"] = answer.replace("answer_entry", f"cardbots_{game}_answer")
            files[f"{game}_search.h"] = plain_c(module, "search_entry")
    return files | kernel_files([name for name in files if name.endswith(".c")])


def _cythonized(source: Path) -> str:
    flags = ["-3", f"-I{source.parent}", f"-I{ROOT / 'ext'}", f"-X{_DIRECTIVES}"]
    if subprocess.run([sys.executable, "-m", "cython", *flags, str(source)]).returncode:
        raise SystemExit(f"Cython could not compile {source.name}")
    return source.with_suffix(".c").read_text()
