"""The seats that an environment plays itself."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cardbots.agents import Agent, Roster
from cardbots.rules import Decision, InputError, Move, View
from cardbots.rules.errors import shown
from cardbots.rules.plain import whole_number


@dataclass(frozen=True)
class Opponent:
    decide: Callable[..., Decision | Move | str]
    takes_seed: bool

    def move(self, view: View, seed: int) -> Move | str:
        answer = self.decide(view, seed=seed) if self.takes_seed else self.decide(view)
        return answer.move if isinstance(answer, Decision) else answer


def seated(opponents: object, players: int) -> dict[int, Opponent]:
    if opponents is None:
        return {}
    if not isinstance(opponents, Mapping):
        return dict.fromkeys(range(1, players), _opponent(opponents))
    by_seat = {
        whole_number("a seat in opponents", seat, 0, players - 1, InputError): _opponent(agent)
        for seat, agent in opponents.items()
    }
    if len(by_seat) == players:
        raise InputError("opponents", "must leave at least one seat free")
    return by_seat


def _opponent(agent: Any) -> Opponent:  # noqa: ANN401
    if isinstance(agent, str):
        agent = Roster()[agent]
    if isinstance(agent, Agent):  # So that a seed decides the episode on any machine.
        agent = agent.without_time_cap()
    decide = getattr(agent, "decide", agent)
    if not inspect.isclass(agent) and callable(decide):
        for seed in {"seed": 0}, {}:
            try:
                inspect.signature(decide).bind(None, **seed)
            except (TypeError, ValueError):
                continue
            return Opponent(decide, takes_seed=bool(seed))
    kinds = (
        "an agent, its name, a function of (view) or (view, seed), or a mapping of these by seat"
    )
    raise InputError("opponents", f"must be {kinds}, not {shown(agent)}")
