"""Digests of a Python agent's code, by which a run knows that it has been edited.

Its code is its own module and each that it imports, but for Python's and installed libraries.
"""

import ast
import hashlib
import importlib.util
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

_DIGITS = 16
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_PYTHONS_OWN = Path(sysconfig.get_path("stdlib"))


def code_digests(module: str, loaded: Iterable[str]) -> dict[str, str]:
    """By module name. `loaded` names the modules that came in with the agent's `module`."""
    package = module.partition(".")[0]
    files = {
        name: Path(file)
        for name in (module, *loaded)
        if isinstance(file := getattr(sys.modules.get(name), "__dict__", {}).get("__file__"), str)
    }
    unread, digests = list(files.items()), {}
    while unread:
        name, file = unread.pop()
        top = name.partition(".")[0]
        if name in digests or not file.is_file() or (top != package and _is_library(top, file)):
            continue
        source = file.read_bytes()
        digests[name] = hashlib.sha256(source).hexdigest()[:_DIGITS]
        # An import inside a function has not run yet.
        for imported in _imports_in(source, name if file.stem == "__init__" else _parent(name)):
            unread += _files_of(imported)
    return dict(sorted(digests.items()))


def _is_library(package: str, file: Path) -> bool:
    is_installed = not _LIBRARY_FOLDERS.isdisjoint(file.parts)
    is_pythons = package in sys.stdlib_module_names and file.is_relative_to(sys.base_prefix)
    return is_installed or is_pythons or file.is_relative_to(_PYTHONS_OWN) or package == "cardbots"


def _imports_in(source: bytes, package: str) -> Iterator[str]:
    """The names that may be modules. A compiled module has none."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    written = "." * node.level + (node.module or "")
                    base = importlib.util.resolve_name(written, package)
                    yield from (f"{base}.{alias.name}" for alias in node.names)


def _files_of(name: str) -> Iterator[tuple[str, Path]]:
    """Of a module and the packages above it. Unlike `importlib.util.find_spec`, it runs none."""
    parts, folders = name.split("."), sys.path
    for depth, part in enumerate(parts, start=1):
        if (spec := PathFinder.find_spec(part, folders)) is None:
            return
        if spec.origin:
            yield ".".join(parts[:depth]), Path(spec.origin)
        folders = list(spec.submodule_search_locations or ())


def _parent(name: str) -> str:
    return name.rpartition(".")[0]
