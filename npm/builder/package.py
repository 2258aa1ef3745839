"""Lays out the npm package, and packs it."""

import json
import shutil
from pathlib import Path

from npm.builder.compile import site_packages
from npm.builder.engine import pack_engine
from npm.builder.licences import licences
from npm.builder.places import DIST, GENERATED, MODULES, NPM, VERSION, WORK, emptied, run
from npm.builder.typescript import generated_sources


def build_package() -> Path:
    """The folder that the tarball holds."""
    folder, engine = emptied(WORK / "package"), pack_engine(site_packages())
    (folder / "engine.data").write_bytes(engine)
    emptied(GENERATED)
    for name, text in (generated_sources() | {"engine.ts": _facts_of(engine)}).items():
        (GENERATED / name).write_text(text, "utf-8")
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


def _facts_of(engine: bytes) -> str:
    checksum = int.from_bytes(engine[-4:], "little")  # Zstandard's own, of what it holds.
    return (
        f"export const ENGINE_BYTES = {len(engine)};\nexport const ENGINE_CHECKSUM = {checksum};\n"
    )
