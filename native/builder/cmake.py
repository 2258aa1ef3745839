"""Builds the library from its sources, as an app's developer would."""

import os
import shutil
import subprocess
from pathlib import Path


def build(sources: Path, folder: Path, **settings: str) -> Path:
    """Returns `folder`, which then holds the libraries."""
    if not shutil.which("cmake"):
        raise SystemExit("the C library needs cmake on PATH")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    for step in (
        ["-S", str(sources), "-B", str(folder), *flags],
        ["--build", str(folder), "--parallel", jobs],
    ):
        done = subprocess.run(["cmake", *step], stdout=subprocess.PIPE, text=True)
        if done.returncode:
            raise SystemExit(f"{done.stdout}failed: cmake {' '.join(step)}")
    return folder
