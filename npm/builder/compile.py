"""Compiles our core and protobuf's for Pyodide, each by its own `setup.py`.

Protobuf has a form in pure Python, but the compiled one is what the server runs, and is faster.
"""

import os
import re
import shlex
import shutil
import sys
import sysconfig
import tarfile
from importlib import metadata
from pathlib import Path

from npm.builder.paths import ROOT, WORK, fresh_folder, run

# What differs between this Python's pyconfig.h and that of 32-bit WebAssembly.
_FOUR_BYTES = r"(SIZEOF|ALIGNOF)_(LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)"
_ABSENT = r"HAVE_(GCC_ASM_FOR_\w+|GCC_UINT128_T|__UINT128_T)"
# Protobuf uses longjmp, which must be of the kind that Pyodide was built with.
_UPB_FLAGS = "-Os -sSUPPORT_LONGJMP=wasm"


def site_packages() -> Path:
    """A folder of every module that the engine might import, apart from the standard library."""
    site, protobuf = fresh_folder(WORK / "site"), protobuf_source()
    headers = _python_headers()
    for source, name, flags in (ROOT, "core", "-msimd128"), (protobuf, protobuf.name, _UPB_FLAGS):
        # Setuptools compiles again only what is newer than its library, whatever the flags.
        libraries = WORK / "compiled" / f"{name} {flags}"
        _setup(
            source,
            headers,
            flags,
            *("build_py", "--build-lib", site),
            *("build_ext", "--build-lib", libraries, "--build-temp", WORK / "objects" / name),
        )
        shutil.copytree(libraries, site, dirs_exist_ok=True)
    rpc = metadata.distribution("googleapis-common-protos").locate_file("google/rpc")
    shutil.copytree(str(rpc), site / "google/rpc")
    return site


def _setup(source: Path, headers: Path, flags: str, *arguments: str | Path) -> None:
    cross = {
        "_PYTHON_HOST_PLATFORM": "emscripten-wasm32",
        "SETUPTOOLS_EXT_SUFFIX": ".so",
        "CC": f"emcc {shlex.quote(f'-I{headers}')} {flags}",
        "CFLAGS": "-DNDEBUG -fPIC -fvisibility=hidden -fwrapv",
        "CPPFLAGS": "",
        # The linker's higher levels need a newer binaryen than the toolchain has.
        "LDSHARED": f"emcc {flags} -sSIDE_MODULE=1 -O1",
        "LDFLAGS": "",
        "CARDBOTS_BUILDS": "",
    }
    run(sys.executable, "setup.py", *arguments, cwd=source, env=os.environ | cross)


def _python_headers() -> Path:
    headers = fresh_folder(WORK / "include")
    shutil.copytree(sysconfig.get_path("include"), headers, dirs_exist_ok=True)
    config = (headers / "pyconfig.h").read_text()
    config = re.sub(rf"(#define {_FOUR_BYTES}) 8", r"\1 4", config)
    (headers / "pyconfig.h").write_text(re.sub(rf"#define {_ABSENT} 1", "", config))
    return headers


def optimised(library: Path, *flags: str) -> bytes:
    features = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"]
    features += ["exception-handling", "multivalue", "reference-types"]
    output = WORK / "optimised.wasm"
    enabled = (f"--enable-{name}" for name in features)
    run("wasm-opt", "-O2", *flags, *enabled, library, "-o", output)
    return output.read_bytes()


def protobuf_source() -> Path:
    version = metadata.version("protobuf")
    source = WORK / f"protobuf-{version}"
    if not source.exists():
        download = ("download", "--no-deps", "--no-binary=protobuf", "--no-build-isolation")
        run(sys.executable, "-m", "pip", *download, "--dest", WORK, f"protobuf=={version}")
        with tarfile.open(f"{source}.tar.gz") as archive:
            archive.extractall(WORK, filter="data")
    return source
