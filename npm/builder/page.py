"""Lays out the static page: the server's page, with the npm package in the server's place."""

import hashlib
import json
import shutil
from pathlib import Path

from npm.builder.paths import DIST, NPM, PAGE, fresh_folder

_PACKAGE_FILES = ("browser.js", "worker.js", "engine.data", "LICENSES.txt")
_CHARSET = '<meta charset="utf-8" />'
# The server sends this as a header, which a static host may have no way to.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)


def build_page(package: Path) -> None:
    folder = fresh_folder(DIST / "page")
    shutil.copytree(PAGE, folder, dirs_exist_ok=True)
    shutil.copy(NPM / "page/transport.js", folder / "js")
    engine = fresh_folder(folder / "engine")
    for name in _PACKAGE_FILES:
        shutil.copy(package / name, engine)
    index = folder / "index.html"
    head, body = index.read_text("utf-8").split(_CHARSET)
    policy = f'<meta http-equiv="content-security-policy" content="{_POLICY}" />'
    index.write_text(f"{head}{_CHARSET}\n    {policy}{body}", "utf-8")
    (folder / "offline.js").write_text(_service_worker(folder), "utf-8")


def _service_worker(folder: Path) -> str:
    """It changes whenever any file does, which is how a browser learns of a release."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    release = hashlib.blake2s(b"".join(map(Path.read_bytes, files)), digest_size=8).hexdigest()
    # Many hosts redirect index.html to its folder, and a stored redirect cannot be opened.
    names = [
        f"./{file.relative_to(folder).as_posix()}".removesuffix("index.html") for file in files
    ]
    facts = f'const RELEASE = "{release}";\nconst FILES = {json.dumps(names, indent=2)};\n\n'
    return facts + (NPM / "page/offline.js").read_text("utf-8")
