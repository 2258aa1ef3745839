"""Lays out the static page: the server's page, with the npm package in the server's place."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from npm.builder.paths import DIST, MODULES, NPM, PAGE, fresh_folder, run

_PACKAGE_FILES = ("browser.js", "errors.js", "worker.js", "engine.bin", "LICENSES.txt")
_CHARSET = '<meta charset="utf-8" />'
# The server sends this as a header, which a static host may have no way to.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)


def build_page(package: Path) -> None:
    run(MODULES / ".bin/tsc", "--project", NPM / "page")
    folder = fresh_folder(DIST / "page")
    shutil.copytree(PAGE, folder, dirs_exist_ok=True)
    for name in "transport.js", "save-offline.js":
        shutil.copy(NPM / "page" / name, folder / "js")
    engine = fresh_folder(folder / "engine")
    for name in _PACKAGE_FILES:
        shutil.copy(package / name, engine)
    index = folder / "index.html"
    head, body = index.read_text("utf-8").split(_CHARSET)
    policy = f'<meta http-equiv="content-security-policy" content="{_POLICY}" />'
    index.write_text(f"{head}{_CHARSET}\n    {policy}{body}", "utf-8")
    write_service_worker(folder)


def write_service_worker(folder: Path) -> None:
    """It changes whenever any other file does, which is how a browser learns of a release."""
    worker = folder / "offline.js"
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path != worker)
    # Many hosts redirect index.html to its folder, and a stored redirect cannot be opened.
    hashes = {
        f"./{file.relative_to(folder).as_posix()}".removesuffix("index.html"): _integrity(file)
        for file in files
    }
    listing = json.dumps(hashes, indent=2)
    release = hashlib.blake2s(listing.encode(), digest_size=8).hexdigest()
    constants = f'const RELEASE = "{release}";\nconst FILES = {listing};\n\n'
    worker.write_text(constants + (NPM / "page/offline.js").read_text("utf-8"), "utf-8")


def _integrity(file: Path) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()}"
