"""Seats entrants in a worker, and keeps a failing one from holding up the run."""

import threading
from contextlib import closing, suppress
from dataclasses import replace
from typing import Protocol

from cardbots.agents import Agent
from cardbots.arena.entrants.outside_origin import OutsideOrigin
from cardbots.arena.entrants.python_agent import PythonAgent
from cardbots.arena.errors import ArenaError, ForfeitError
from cardbots.arena.run.plan import Plan
from cardbots.rules import Move, View

_BACKOFF = 4


class Player(Protocol):
    def choose(self, view: View, seed: int) -> Move | str:
        """Raises `ForfeitError` if there is no move."""


class OutsideAgent(Player, Protocol):
    """The way to an outside agent. `choose` raises `OSError` if the agent is slow or gone."""

    def check(self, view: View) -> None:
        """Raises `ArenaError` if there is no such agent."""

    def defaults(self) -> dict[str, object]:
        """Of its parameters that are numbers, where it tells them."""

    def code(self) -> dict[str, str] | None:
        """Its `code_digests`, where the arena can see its code."""

    def close(self) -> None: ...


class OwnPlayer:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def choose(self, view: View, seed: int) -> Move:
        return self.agent.decide(view, seed=seed).move


class OutsidePlayer:
    """An agent that keeps failing to answer is asked ever less often, and forfeits in between.

    So one that is dead for good costs a few timeouts, not one a move.
    """

    def __init__(self, agent: OutsideAgent) -> None:
        self.agent = agent
        self._silences = 0
        self._unasked = 0
        self._latest = ForfeitError("stall", "")

    def choose(self, view: View, seed: int) -> Move | str:
        if self._unasked:
            self._unasked -= 1
            raise ForfeitError(self._latest.fault, f"not asked, after: {self._latest.reason}")
        silences, self._silences = self._silences, 0
        try:
            return self.agent.choose(view, seed)
        except OSError as error:
            self._silences = silences + 1
            self._unasked = _BACKOFF**silences - 1
            self._latest = ForfeitError(
                "stall" if isinstance(error, TimeoutError) else "error", str(error)
            )
            raise self._latest from None


def connect(origin: OutsideOrigin, timeout: float) -> OutsideAgent:
    if origin.server:
        from cardbots.arena.entrants.remote_agent import (
            RemoteAgent,  # Loads gRPC, which few runs need.
        )

        return RemoteAgent(origin, timeout)
    return PythonAgent(origin, timeout)


def with_agents_checked(plan: Plan) -> Plan:
    """A mistyped name is an error before the first game, and not a run full of forfeits.

    The plan that comes back knows each Python agent's code.
    """
    entrants = []
    for entrant in plan.entrants:
        if isinstance(origin := entrant.origin, OutsideOrigin):
            with closing(connect(origin, plan.move_timeout)) as agent:
                agent.check(_sample_view(plan))
                origin = replace(origin, code=agent.code())
        entrants.append(replace(entrant, origin=origin))
    return replace(plan, entrants=tuple(entrants))


def check_outside_agent(origin: OutsideOrigin, plan: Plan) -> dict[str, object]:
    """Returns the defaults of its parameters, as far as they are known."""
    with closing(connect(origin, plan.move_timeout)) as agent:
        agent.check(_sample_view(plan))
        return agent.defaults()


def _sample_view(plan: Plan) -> View:
    return plan.table.deal("sample").view()


class _Seated(threading.local):
    """A thread's outside players. A Dask worker outlives a session, and must not reuse them."""

    def __init__(self) -> None:
        self.session = ""
        self.players: dict[tuple[int, str], tuple[OutsideOrigin, OutsidePlayer]] = {}


_seated = _Seated()


def players_for(plan: Plan, session: str) -> list[Player]:
    if _seated.session != session:
        dismiss_players()
        _seated.session = session
    players: list[Player] = []
    for index, entrant in enumerate(plan.entrants):
        if isinstance(entrant.origin, OutsideOrigin):
            players.append(_seat(index, entrant.origin, plan))
        else:
            players.append(OwnPlayer(entrant.agent or entrant.origin.agent()))
    return players


def _seat(index: int, origin: OutsideOrigin, plan: Plan) -> OutsidePlayer:
    key = (index, origin.target)
    if key in _seated.players:
        seated, player = _seated.players[key]
        if seated.source == origin.source and seated.token == origin.token:
            return player
        player.agent.close()  # Or else a tuning would keep a process for every trial.
    player = OutsidePlayer(connect(origin, plan.move_timeout))
    _seated.players[key] = origin, player
    # Starts it off the clock. One that has failed since the run began will forfeit.
    with suppress(ArenaError):
        player.agent.check(_sample_view(plan))
    return player


def dismiss_players() -> None:
    while _seated.players:
        _, (_, player) = _seated.players.popitem()
        player.agent.close()
