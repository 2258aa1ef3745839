"""Lays out the npm package, and packs it."""

import json
import shutil
import sys
from pathlib import Path

from npm.builder.compile import site_packages
from npm.builder.engine import pack_engine
from npm.builder.licences import licences, lite_licences
from npm.builder.lite import pack_lite
from npm.builder.paths import DIST, GENERATED, MODULES, NPM, ROOT, VERSION, WORK, fresh_folder, run

# Types of the JSON alone, so that the package has no dependencies. JSON may leave any field out.
_TS_PROTO_OPTIONS = (
    "onlyTypes=true,useOptionals=all,lowerCaseServiceMethods=true,exportCommonSymbols=false,"
    "importSuffix=.js"
)


def build_package() -> Path:
    """The folder that the tarball holds."""
    folder, full, lite = fresh_folder(WORK / "package"), pack_engine(site_packages()), pack_lite()
    (folder / "engine.bin").write_bytes(full)
    (folder / "lite.bin").write_bytes(lite)
    generate_types()
    (GENERATED / "stamps.ts").write_text(_stamp("FULL", full) + _stamp("LITE", lite), "utf-8")
    run(MODULES / ".bin/tsc", "--outDir", folder / "types", cwd=NPM)
    run("node", NPM / "bundle.js", folder, lite_licences())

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


def _stamp(name: str, engine: bytes) -> str:
    """Zstandard and gzip both have a checksum in their last eight bytes."""
    stamp = {"bytes": len(engine), "ending": list(engine[-8:])}
    return f"export const {name}_STAMP = {json.dumps(stamp)};\n"
