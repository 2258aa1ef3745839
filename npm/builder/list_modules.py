"""Prints the files of the modules that the engine needs. `list_modules.js` runs it in Pyodide."""

import ast
import importlib
import importlib.util
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path

from cardbots.server.embedded import Embedded

# What the standard library and protobuf import only once they have a use for it.
_CODECS = ["ascii", "cp437", "latin_1", "raw_unicode_escape", "unicode_escape", "utf_8_sig"]
_CODECS += ["utf_16", "utf_16_be", "utf_16_le", "utf_32", "utf_32_be", "utf_32_le"]
_ON_DEMAND = ("google.protobuf.text_format", "tokenize", *(f"encodings.{c}" for c in _CODECS))


def _files() -> set[str]:
    """Not those that are built into the interpreter."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if isinstance(spec, ModuleSpec) and spec.origin}


def _imports_in(file: str) -> Iterator[str]:
    """Those inside functions too, which a start alone would not reach."""
    for node in ast.walk(ast.parse(Path(file).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


Embedded()
for module in _ON_DEMAND:
    importlib.import_module(module)
read = set[str]()
while ours := {f for f in _files() if "/cardbots/" in f and f.endswith(".py")} - read:
    read |= ours
    for module in {name for file in ours for name in _imports_in(file)}:
        with suppress(ImportError):  # It is a name in a module, or is for servers only.
            importlib.import_module(module)
print(json.dumps({"magic": list(importlib.util.MAGIC_NUMBER), "files": [*_files()]}))
