"""Who may enter, and how a command line names them."""

import contextlib
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from cardbots.agents import Agent, ConfigError, Roster
from cardbots.agents._settings import GameName
from cardbots.arena.errors import printable
from cardbots.arena.schema import Identity
from cardbots.arena.table import assignments

_NAMED = re.compile(r"([\w.-]{1,64})\s*=\s*(.+)")


@dataclass(frozen=True)
class Entrant:
    """It can be sent to a worker. An outside agent has no `agent`: workers reach its `source`."""

    name: str
    source: str
    agent: Agent | None = None

    def identity(self, game: GameName) -> Identity:
        settings = self.agent.settings(game) if self.agent else {}
        if (weights := settings.get("weights")) and Path(str(weights)).is_file():
            # Training again replaces the file, and the agent with it.
            digest = hashlib.sha256(Path(str(weights)).read_bytes()).hexdigest()
            settings["weights"] = f"sha256:{digest}"
        return Identity(name=self.name, source=self.source, settings=settings)


def read_entrant(text: str, roster: Roster, *, time_caps: bool = False) -> Entrant:
    """Read `[LABEL=]` and then `NAME[,KEY=VALUE...]`, `module:name` or `grpc://host:port/name`."""
    source = text.strip()
    label = None
    if named := _NAMED.fullmatch(source):
        label, source = named.groups()
    if ":" in source.partition(",")[0]:
        return Entrant(label or printable(source), source)

    base, changes = base_and_changes(source)
    agent = roster[base]
    try:
        # A cap written on the command line is asked for; one that an agent inherits is not.
        agent = (agent if time_caps else agent.without_time_cap()).configured(**changes)
    except ConfigError as error:
        raise error.within(agent.name) from None
    source = ",".join([agent.name, *map(str.strip, source.split(",")[1:])])
    return Entrant(label or printable(source), source, agent)


def base_and_changes(source: str) -> tuple[str, dict[str, object]]:
    base, *texts = source.split(",")
    return base, {key: _value(value) for key, value in assignments(texts, base).items()}


def _value(text: str) -> object:
    """A number or a switch, or else the text itself."""
    with contextlib.suppress(ValueError):
        return int(text)
    with contextlib.suppress(ValueError):
        return float(text)
    return {"true": True, "false": False}.get(text.casefold(), text)
