"""Who may enter, and how a command line names them."""

import contextlib
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardbots.agents import Agent, Roster
from cardbots.agents.config import known_keys
from cardbots.agents.registry import SETTINGS
from cardbots.agents.weights_file import SHIPPED
from cardbots.arena.errors import ArenaError, printable
from cardbots.arena.results.schema import Identity
from cardbots.rules import InputError
from cardbots.rules.errors import quote

_NAMED = re.compile(r"([\w.-]{1,64})\s*=\s*(.+)")


@dataclass(frozen=True)
class Recipe:
    """An agent as a command line gives it: one of the roster, with some settings changed."""

    base: Agent
    changes: Mapping[str, object]
    time_caps: bool

    def agent(self, **by_game: Mapping[str, object]) -> Agent:
        agent = self.base.configured(**self.changes, **by_game)
        # A cap written on the command line is asked for; one that is inherited is not.
        stated = any("time_ms" in table for table in (self.changes, *by_game.values()))
        return agent if self.time_caps or stated else agent.without_time_cap()


@dataclass(frozen=True)
class Entrant:
    """It can be sent to a worker. An outside agent has no `agent`: workers reach its `source`."""

    name: str
    source: str
    agent: Agent | None = None
    recipe: Recipe | None = None

    def identity(self, game: str) -> Identity:
        settings = self.agent.settings(game) if self.agent else {}
        if settings.get("networks"):
            # Training again replaces the file, and the agent with it.
            own = str(settings["weights"])
            settings["weights"] = _digest(Path(own)) if own else shipped_digest(game)
        return Identity(name=self.name, source=self.source, settings=settings)


def shipped_digest(game: str) -> str:
    path = SHIPPED / f"{game}.npz"
    return f"shipped, {_digest(path)}" if path.exists() else ""


def _digest(path: Path) -> str:
    try:
        return f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"
    except OSError as error:
        raise ArenaError(f"{path}: cannot be read: {error.strerror}") from None


def read_entrant(text: str, roster: Roster, *, time_caps: bool = False) -> Entrant:
    """Read `[LABEL=]` and then `NAME[,KEY=VALUE...]`, `module:name` or `grpc://host:port/name`."""
    source = text.strip()
    label = None
    if named := _NAMED.fullmatch(source):
        label, source = named.groups()
    if ":" in source.partition(",")[0]:
        return Entrant(label or printable(source), source)

    name, *texts = (part.strip() for part in source.split(","))
    base = roster[name]
    source = ",".join([base.name, *texts])
    try:
        written = {key: _value(value) for key, value in assignments(texts, "").items()}
        recipe = Recipe(base, known_keys(written, SETTINGS), time_caps)
        return Entrant(label or printable(source), source, recipe.agent(), recipe)
    except InputError as error:
        raise error.within(base.name) from None


def assignments(texts: Sequence[str], field: str) -> dict[str, str]:
    """Read `KEY=VALUE` texts."""
    values: dict[str, str] = {}
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise InputError(field, f"must be KEY=VALUE, not {quote(text)}")
        if key in values:
            raise InputError(field, f"{quote(key)} is given twice")
        values[key] = value
    return values


def _value(text: str) -> object:
    """A number or a switch, or else the text itself."""
    with contextlib.suppress(ValueError):
        return int(text)
    with contextlib.suppress(ValueError):
        return float(text)
    return {"true": True, "false": False}.get(text.casefold(), text)
