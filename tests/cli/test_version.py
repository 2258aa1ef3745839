import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_version_is_the_projects_and_heads_the_changelog(cardbots):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert cardbots("--version") == (0, f"cardbots {version}\n", "")
    assert re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[0] == version
