"""Debian's Python for 64-bit ARM, unpacked into a folder and run by qemu."""

import subprocess
from pathlib import Path

COMPILER = "aarch64-linux-gnu-gcc"


class ArmPython:
    def __init__(self, folder: Path) -> None:
        """apt keeps its state in `folder` too, so the system's packages stay as they are."""
        self._root = folder / "root"
        for name in "lists", "archives":
            (folder / name / "partial").mkdir(parents=True)
        (folder / "status").touch()
        settings = [
            *("APT::Architecture=arm64", "APT::Architectures::=arm64", "APT::Sandbox::User=root"),
            *(f"Dir::State={folder}", f"Dir::State::status={folder}/status"),
            f"Dir::Cache={folder}",
        ]
        apt = ["apt-get", "-qq", *(f"-o{setting}" for setting in settings)]
        fetch = ["install", "--download-only", "--no-install-recommends"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, *fetch, "python3-minimal", "libpython3-dev"], check=True)
        for package in folder.glob("archives/*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, self._root], check=True)
        if not (libraries := self._root / "lib").exists():
            libraries.symlink_to("usr/lib")

    def command(self, processor: str) -> list[str | Path]:
        return [*self.emulator(processor), self._root / "usr/bin/python3"]

    def emulator(self, processor: str) -> list[str | Path]:
        return ["qemu-aarch64", "-cpu", processor, "-L", self._root]

    def build_environment(self) -> dict[str, str]:
        """With these, this machine's pip compiles for that Python."""
        (headers,) = self._root.glob("usr/include/python3*")
        return {
            "ARCHFLAGS": "-arch arm64",
            "CC": f"{COMPILER} -I{headers} -idirafter {headers.parent}",
            "CFLAGS": "-DNDEBUG -fwrapv",
            "LDSHARED": f"{COMPILER} -shared",
            "SETUPTOOLS_EXT_SUFFIX": ".so",
        }
