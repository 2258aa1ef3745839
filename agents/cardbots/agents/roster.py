"""The agents on offer: the built-in ones, and those of a config file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from cardbots.agents._agent import Agent
from cardbots.agents._builtin import DEFAULT_AGENT, built_in_agents
from cardbots.agents.config import ConfigError, known_keys, read_config
from cardbots.agents.registry import SETTINGS, SPECS
from cardbots.rules import UnknownAgentError
from cardbots.rules.errors import quote

MOST_AGENTS = 256
_HINT_AGENT = "hard"
_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,63}")


def _folded(name: object) -> str:
    return str(name).strip().casefold()


class Roster:
    """Agents by name, in any letter case. `Roster()` holds the built-in ones."""

    def __init__(self) -> None:
        self._agents = dict(built_in_agents())
        self._configured_default: str | None = None

    @classmethod
    def load(cls, path: Path | str | None) -> Self:
        """The built-in agents and, if there is a `path`, those that the TOML file defines."""
        if path is None:
            return cls()
        try:
            return cls._from_config(read_config(path), Path(path).parent)
        except ConfigError as error:
            raise error.in_file(path) from None

    @classmethod
    def _from_config(cls, config: Mapping[str, Any], folder: Path) -> Self:
        roster = cls()
        tables = _agent_tables(config.get("agents", {}), folder)
        for name in tables:
            roster._define(name, tables)
        try:
            if "default_agent" in config:
                roster._configured_default = roster[config["default_agent"]].name
        except UnknownAgentError as error:
            raise ConfigError("default_agent", str(error)) from None
        return roster

    @property
    def default(self) -> Agent:
        return self._agents[self._configured_default or DEFAULT_AGENT]

    def __getitem__(self, name: str) -> Agent:
        if (agent := self._agents.get(_folded(name))) is None:
            known = ", ".join(self._agents)
            raise UnknownAgentError(f"there is no agent {quote(name)}; the agents are {known}")
        return agent

    def __contains__(self, name: object) -> bool:
        return _folded(name) in self._agents

    def __iter__(self) -> Iterator[Agent]:
        return iter(self._agents.values())

    def __len__(self) -> int:
        return len(self._agents)

    def _define(
        self, name: str, tables: Mapping[str, dict[str, Any]], heirs: tuple[str, ...] = ()
    ) -> Agent:
        if name in self._agents:
            return self._agents[name]
        table = dict(tables[name])
        parent = _folded(table.pop("extends", DEFAULT_AGENT))
        chain = (*heirs, name)
        if parent in chain:
            cycle = " -> ".join((*chain[chain.index(parent) :], parent))
            cause = f"makes a cycle ({cycle}); the chain must end at a built-in agent"
            raise ConfigError(f"agents.{name}.extends", cause)
        if parent not in self._agents and parent not in tables:
            known = ", ".join(self._agents | dict(tables))
            cause = f"there is no agent {quote(parent)}; the agents are {known}"
            raise ConfigError(f"agents.{name}.extends", cause)
        base = replace(self._define(parent, tables, chain), name=name)
        try:
            agent = base.configured(**{"description": f"Based on {parent}."} | table)
        except ConfigError as error:
            raise error.within(f"agents.{name}") from None
        self._agents[name] = agent
        return agent


def roster_from_config(config: Mapping[str, Any], folder: Path) -> Roster:
    """For a config that has been read already. Its paths start from `folder`."""
    return Roster._from_config(config, folder)


def agent_to_answer(
    roster: Roster, name: str | None, *, explain: bool, strength: float | None
) -> Agent:
    """For a request with these fields. A hint advises the best move, unless told otherwise."""
    if name:
        return roster[name]
    if explain and strength is None and roster._configured_default is None:
        return roster[_HINT_AGENT]
    return roster.default


def overwritten_settings(agent: Agent) -> tuple[str, ...]:
    return agent._overwritten


def _agent_tables(agents: object, folder: Path) -> dict[str, dict[str, Any]]:
    if not isinstance(agents, dict) or len(agents) > MOST_AGENTS:
        raise ConfigError("agents", f"must hold at most {MOST_AGENTS} tables, as [agents.NAME]")
    tables = {}
    for written, table in agents.items():
        name = _folded(written)
        if not _NAME.fullmatch(name):
            cause = "a name is up to 64 letters, digits, dots, hyphens and underscores"
            raise ConfigError("agents", f"{quote(written)}: {cause}")
        if name in built_in_agents():
            cause = f'is built in; choose another name, with extends = "{name}"'
            raise ConfigError(f"agents.{name}", cause)
        if name in tables:
            raise ConfigError(f"agents.{name}", "is defined twice; names ignore letter case")
        try:
            tables[name] = known_keys(table, ("extends", "description", *SETTINGS, *SPECS))
        except ConfigError as error:
            raise error.within(f"agents.{name}") from None
        for part in (tables[name], *(tables[name].get(game) for game in SPECS)):
            _anchor_weights(part, folder)
    return tables


def _anchor_weights(table: object, folder: Path) -> None:
    """A path in a config starts from the config's folder."""
    if isinstance(table, dict):
        for key, value in table.items():
            if _folded(key) == "weights" and isinstance(value, str) and value:
                table[key] = str(folder.absolute() / value)
