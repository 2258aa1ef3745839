"""Packs lite.bin: the C library as WebAssembly, out of the sources that `make dist-c` writes."""

import gzip
import sys
from pathlib import Path

from native.builder.cmake import build
from native.builder.paths import SOURCES
from npm.builder.compile import optimised
from npm.builder.paths import WORK, run

_EXPORTS = ("cardbots_get_move_within", "cardbots_free", "malloc")
_LINK_FLAGS = (
    *("--no-entry", "-sSTANDALONE_WASM", "-sFILESYSTEM=0", "-sALLOW_MEMORY_GROWTH"),
    *("-sSTACK_SIZE=256kb", "-sINITIAL_HEAP=1mb"),
    f"-sEXPORTED_FUNCTIONS={','.join(f'_{name}' for name in _EXPORTS)}",
    "-O1",  # The higher levels need a newer binaryen than the toolchain has.
)
# V8 keeps the memory that it needed to compile its largest function.
_SMALL_FUNCTIONS = "--one-caller-inline-max-function-size=40"


def pack_lite() -> bytes:
    """It is gzipped here, so it is small on a host that compresses nothing."""
    (toolchain,) = Path(sys.prefix).glob("lib/emscripten*/cmake/Modules/Platform/Emscripten.cmake")
    folder = build(SOURCES, WORK / "lite", CMAKE_TOOLCHAIN_FILE=str(toolchain))
    run("emcc", folder / "libcardbots.a", *_LINK_FLAGS, "-o", folder / "lite.wasm")
    return gzip.compress(optimised(folder / "lite.wasm", _SMALL_FUNCTIONS), mtime=0)
