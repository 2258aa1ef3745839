import argparse
import shutil

from native.builder.cmake import build
from native.builder.paths import DIST, NAME, SOURCES, WORK
from native.builder.sources import write_sources

parser = argparse.ArgumentParser(prog="python -m native.builder", description="Writes dist/c.")
parser.add_argument("--sources", action="store_true", help="write only the source archive")
only_sources = parser.parse_args().sources

write_sources()
DIST.mkdir(parents=True, exist_ok=True)
for old in DIST.glob("*.tar.gz"):
    old.unlink()
shutil.make_archive(str(DIST / NAME), "gztar", WORK, NAME)
if not only_sources:
    built = build(SOURCES, WORK / "native")
    for path in (
        SOURCES / "include/cardbots.h",
        *SOURCES.glob("LICENSE*"),
        *built.glob("libcardbots.*"),
    ):
        (DIST / path.name).unlink(missing_ok=True)  # A running program may hold the old one.
        shutil.copy(path, DIST)
