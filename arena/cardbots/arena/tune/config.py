"""Writes the config that `cardbots tune` produces."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from cardbots.agents import ConfigError, Roster
from cardbots.agents.config import CONFIG_VERSION
from cardbots.arena.entrants.entrant import RosterOrigin
from cardbots.arena.errors import ArenaError
from cardbots.rules.errors import quote


@dataclass(frozen=True)
class TunedConfig:
    """The `source` config as it stands, if there is one, and then the tuned agent."""

    path: Path
    name: str
    origin: RosterOrigin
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
        head = self.source.read_text("utf-8-sig") if self.source else f"version = {CONFIG_VERSION}"
        config = tomlkit.parse(head)
        agents = next((key for key in config if key.casefold() == "agents"), "agents")
        agent = {"extends": self.origin.base.name, "description": description}
        entry = agent | self.origin.config_entry(values)
        config.setdefault(agents, tomlkit.table(is_super_table=True))[self.name] = entry
        return config.as_string()
