"""Who may enter, and how a command line names them."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from cardbots.agents import Agent, Roster
from cardbots.agents.config import known_keys
from cardbots.agents.registry import SETTINGS
from cardbots.agents.weights_file import SHIPPED
from cardbots.arena.entrants.assignments import assignments, typed
from cardbots.arena.entrants.outside_origin import (
    OutsideOrigin,
    read_outside_origin,
    with_usual_token,
)
from cardbots.arena.errors import ArenaError, printable
from cardbots.arena.results.schema import Identity
from cardbots.rules import InputError

_NAMED = re.compile(r"([\w.-]{1,64})\s*=\s*(.+)")


@dataclass(frozen=True)
class RosterOrigin:
    """An agent as a command line gives it: one of the roster, with some settings changed."""

    base: Agent
    game: str
    changes: Mapping[str, object]
    time_caps: bool

    def config_entry(self, tuned: Mapping[str, object]) -> dict[str, object]:
        """As a config would have it. A weights file fits only the game being played."""
        shared = dict(self.changes)
        weights = shared.pop("weights", None)
        if weights and isinstance(weights, str):  # A config's paths start from its own folder.
            weights = str(Path(weights).absolute())
        own = {} if weights is None else {"weights": weights}
        return {**shared, self.game: {**own, **tuned}}

    def agent(self, tuned: Mapping[str, object] = {}) -> Agent:
        agent = self.base.configured(**self.config_entry(tuned))
        # A cap written on the command line is asked for; one that is inherited is not.
        stated = "time_ms" in self.changes or "time_ms" in tuned
        return agent if self.time_caps or stated else agent.without_time_cap()


@dataclass(frozen=True)
class Entrant:
    """It can be sent to a worker. An outside agent has no `agent`: workers reach its `origin`."""

    name: str
    source: str
    origin: RosterOrigin | OutsideOrigin
    agent: Agent | None = None

    def varied(self, changes: Mapping[str, object]) -> Self:
        """With some settings or parameters changed, under the same name."""
        if isinstance(self.origin, OutsideOrigin):
            origin = self.origin.varied(changes)
            return replace(self, source=origin.source, origin=origin)
        return replace(self, agent=self.origin.agent(changes))

    def identity(self, game: str) -> Identity:
        if isinstance(self.origin, OutsideOrigin):
            parameters, code = dict(self.origin.parameters), self.origin.code
            return Identity(name=self.name, source=self.source, settings=parameters, code=code)
        settings = (self.agent or self.origin.agent()).settings(game)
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


def read_entrant(text: str, game: str, roster: Roster, *, time_caps: bool = False) -> Entrant:
    """Read `[LABEL=]`, then `NAME`, `module:name` or a server's URL, then `[,KEY=VALUE...]`."""
    source = text.strip()
    label = None
    if named := _NAMED.fullmatch(source):
        label, source = named.groups()
    name, *texts = (part.strip() for part in source.split(","))
    if ":" in name:
        outside = read_outside_origin(name, texts)
        return Entrant(label or printable(outside.source), outside.source, outside)

    base = roster[name]
    source = ",".join([base.name, *texts])
    try:
        written = {key: typed(value) for key, value in assignments(texts, "").items()}
        origin = RosterOrigin(base, game, known_keys(written, SETTINGS), time_caps)
        return Entrant(label or printable(source), source, origin, origin.agent())
    except InputError as error:
        raise error.within(base.name) from None


def read_entrants(
    texts: Sequence[str], game: str, roster: Roster, *, time_caps: bool = False
) -> tuple[Entrant, ...]:
    entrants = [read_entrant(text, game, roster, time_caps=time_caps) for text in texts]
    origins = [entrant.origin for entrant in entrants if isinstance(entrant.origin, OutsideOrigin)]
    return tuple(
        replace(entrant, origin=with_usual_token(entrant.origin, origins))
        if isinstance(entrant.origin, OutsideOrigin)
        else entrant
        for entrant in entrants
    )
