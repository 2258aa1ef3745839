"""Observations and actions outside an environment. None of this needs PettingZoo."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import SupportsIndex

from cardbots.rl._registry import SPECS
from cardbots.rl._spec import Observation, places_of
from cardbots.rules import IllegalMoveError, InputError, Move, View
from cardbots.rules.errors import shown
from cardbots.rules.plain import plain_view, whole_number
from cardbots.rules.registry import game_named, game_of

Policy = Callable[[Observation], SupportsIndex]


def moves(game: str) -> tuple[Move, ...]:
    """The move that each action stands for, under any rules."""
    return SPECS[game_named(game).name].moves


def layout(game: str, players: int | None = None) -> dict[str, slice]:
    """Where each part lies in an observation's vector."""
    spec = game_named(game)
    seats = spec.usual_players if players is None else players
    _, places = places_of(SPECS[spec.name], whole_number("players", seats, 2, 8, InputError))
    return {name: at for name, at, _ in places}


def observe(view: View) -> Observation:
    """What an environment would show the seat to move."""
    spec = SPECS[game_of(view).name]
    return spec.observation(plain_view(view), view.legal_moves())


def as_agent(policy: Policy) -> Callable[[View], Move]:
    """A function from an observation to an action, as an agent for the arena or for `opponents`."""
    if not callable(policy):
        raise InputError("policy", f"must be a function of an observation, not {shown(policy)}")
    return _PolicyAgent(policy)


@dataclass(frozen=True)
class _PolicyAgent:
    """Unlike a closure, it can be pickled."""

    policy: Policy

    def __call__(self, view: View) -> Move:
        action = self.policy(observe(view))
        return move_of(action, moves(game_of(view).name), view.legal_moves())


def move_of(action: object, by_action: Sequence[Move], legal: Sequence[Move]) -> Move:
    if isinstance(action, SupportsIndex) and not isinstance(action, int):
        with suppress(TypeError):  # A tensor of one integer is an index, and a longer one is not.
            action = operator.index(action)
    number = whole_number("action", action, 0, len(by_action) - 1, IllegalMoveError)
    if (move := by_action[number]) not in legal:
        allowed = ", ".join(f"{by_action.index(each)} ({each})" for each in legal)
        raise IllegalMoveError("action", f"{number} ({move}) is masked; choose from {allowed}")
    return move
