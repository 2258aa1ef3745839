"""Lays out the npm package, and packs it."""

import json
import shutil
import sys
from pathlib import Path

from npm.builder.compile import site_packages
from npm.builder.engine import pack_engine
from npm.builder.licences import licences
from npm.builder.paths import DIST, GENERATED, MODULES, NPM, ROOT, VERSION, WORK, fresh_folder, run

# Types of the JSON alone, so that the package has no dependencies. JSON may leave any field out.
_TS_PROTO_OPTIONS = (
    "onlyTypes=true,useOptionals=all,lowerCaseServiceMethods=true,exportCommonSymbols=false,"
    "importSuffix=.js"
)


def build_package() -> Path:
    """The folder that the tarball holds."""
    folder, engine = fresh_folder(WORK / "package"), pack_engine(site_packages())
    (folder / "engine.bin").write_bytes(engine)
    generate_types()
    (GENERATED / "engine.ts").write_text(_size_and_checksum(engine), "utf-8")
    run(MODULES / ".bin/tsc", "--outDir", folder / "types", cwd=NPM)
    run("node", NPM / "bundle.js", folder)

    manifest = json.loads((NPM / "package/package.json").read_bytes())
    manifest = {"name": manifest["name"], "version": VERSION} | manifest
    (folder / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")
    (folder / "LICENSES.txt").write_text(licences(), "utf-8")
    shutil.copy(NPM / "package/README.md", folder)
    DIST.mkdir(exist_ok=True)
    run("npm", "pack", "--pack-destination", DIST, cwd=folder)
    return folder


def generate_types() -> None:
    run(
        *(sys.executable, "-m", "grpc_tools.protoc", "-Iproto"),
        f"--plugin={MODULES / '.bin/protoc-gen-ts_proto'}",
        f"--ts_proto_opt={_TS_PROTO_OPTIONS}",
        f"--ts_proto_out={fresh_folder(GENERATED)}",
        *(path.relative_to(ROOT) for path in ROOT.glob("proto/cardbots/**/*.proto")),
    )


def _size_and_checksum(engine: bytes) -> str:
    checksum = int.from_bytes(engine[-4:], "little")  # Zstandard's own, of what it holds.
    return (
        f"export const ENGINE_BYTES = {len(engine)};\nexport const ENGINE_CHECKSUM = {checksum};\n"
    )
