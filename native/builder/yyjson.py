"""Fetches the source of yyjson, the JSON library, from Debian.

YYJSON may name a copy of its repository instead, as on a system that has no apt.
"""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

from native.builder.paths import WORK

_RELEASE = "trixie"  # It has yyjson 0.10.
_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"
_PARTS = ("src/yyjson.c", "src/yyjson.h", "LICENSE")
_OTHERWISE = "set YYJSON to a folder that holds yyjson's source, version 0.10"


def yyjson_files() -> list[Path]:
    folder = Path(os.environ.get("YYJSON") or _from_debian(WORK / f"yyjson-{_RELEASE}"))
    if missing := [part for part in _PARTS if not (folder / part).is_file()]:
        raise SystemExit(f"{folder} has no {missing[0]}: {_OTHERWISE}")
    return [folder / part for part in _PARTS]


def _from_debian(folder: Path) -> Path:
    """apt keeps its state in `folder`, so the system's own stays as it is."""
    if not (source := folder / "source").exists():
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "lists/partial").mkdir(parents=True)
        (listed := folder / "sources.list").write_text(
            f"deb-src [signed-by={_KEYS}] {_mirror()} {_RELEASE} main\n"
        )
        settings = [f"Dir::State={folder}", f"Dir::Cache={folder}", "APT::Sandbox::User=root"]
        settings += [f"Dir::Etc::SourceList={listed}", "Dir::Etc::SourceParts=/dev/null"]
        apt = ["apt-get", "-qq", *(f"-o{setting}" for setting in settings)]
        for step in ["update"], ["source", "--download-only", "yyjson"]:
            if subprocess.run([*apt, *step], cwd=folder).returncode:
                raise SystemExit(f"apt could not fetch yyjson: {_OTHERWISE}")
        with tarfile.open(next(folder.glob("yyjson_*.orig.tar.*"))) as archive:
            archive.extractall(folder / "unpacked", filter="data")
        next((folder / "unpacked").iterdir()).rename(source)
    return source


def _mirror() -> str:
    """The one that this system installs from."""
    ask = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    listed = subprocess.check_output(ask, text=True).split() if shutil.which(ask[0]) else []
    if mirrors := [uri for uri in listed if uri.endswith("/debian/")]:
        return mirrors[0]
    raise SystemExit(f"this system does not install from Debian: {_OTHERWISE}")
