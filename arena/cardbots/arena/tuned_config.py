"""Writes the config that `cardbots tune` produces."""

import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cardbots.agents import ConfigError, Roster
from cardbots.agents._config import CONFIG_VERSION
from cardbots.agents._settings import GameName
from cardbots.arena.entrants import Recipe
from cardbots.arena.errors import ArenaError
from cardbots.rules._errors import quote

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@dataclass(frozen=True)
class TunedConfig:
    """The `source` config as it stands, if there is one, and then the tuned agent."""

    path: Path
    name: str
    recipe: Recipe
    game: GameName
    source: Path | None

    def check(self) -> None:
        """Find out before the search, and not after it, that the result could not be served."""
        if self.path.exists():
            raise ArenaError(f"{self.path}: already exists; name a new file with --out")
        roster = Roster.load(self.source)
        if self.name in roster:
            raise ArenaError(f"there is already an agent {quote(self.name)}; choose another --name")
        try:
            with tempfile.NamedTemporaryFile(dir=self.path.parent, suffix=".toml") as trial:
                trial.write(self._text({}, "").encode())
                trial.flush()
                Roster.load(trial.name)
        except OSError as error:
            raise ArenaError(f"{self.path}: cannot be written: {error.strerror}") from None
        except ConfigError as error:
            problem = str(error).removeprefix(f"{trial.name}: ")
            raise ArenaError(f"{self.path} would not load: {problem}") from None

    def write(self, values: Mapping[str, object], description: str) -> None:
        try:
            with self.path.open("x", encoding="utf-8") as file:
                file.write(self._text(values, description))
        except OSError as error:
            raise ArenaError(f"{self.path}: cannot be written: {error.strerror}") from None

    def _text(self, values: Mapping[str, object], description: str) -> str:
        table = f"agents.{self.name if _BARE_KEY.fullmatch(self.name) else _toml(self.name)}"
        shared = {"extends": self.recipe.base.name, "description": description}
        changes = dict(self.recipe.changes)
        if weights := changes.get("weights"):  # A config's paths start from its own folder.
            changes["weights"] = str(Path(str(weights)).resolve())
        head = self.source.read_text("utf-8-sig") if self.source else f"version = {CONFIG_VERSION}"
        return "\n".join(
            [
                head.rstrip(),
                f"\n[{table}]",
                *(f"{key} = {_toml(value)}" for key, value in (shared | changes).items()),
                f"\n[{table}.{self.game}]",
                *(f"{key} = {_toml(value)}" for key, value in values.items()),
                "",
            ]
        )


def _toml(value: object) -> str:
    """JSON's strings, numbers and switches are TOML's too."""
    return json.dumps(value, ensure_ascii=False)
