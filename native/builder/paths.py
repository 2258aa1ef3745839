"""Where the build reads and writes."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
NATIVE = ROOT / "native"
CORE = ROOT / "ext/cardbots/ext"
WORK = ROOT / "build/c"
DIST = ROOT / "dist/c"

VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
NAME = f"cardbots-{VERSION}-c"
SOURCES = WORK / NAME
"""The source archive, unpacked."""

Files = dict[str, str]
"""Generated text, by file name."""
