"""A match of any game, behind PettingZoo's AEC interface."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardbots.rl._opponents import Opponent
from cardbots.rl._policy import move_of
from cardbots.rl._registry import SPECS
from cardbots.rl._spec import Observation, RlSpec, places_of
from cardbots.rules import CardbotsError, Game, InputError, Move, View
from cardbots.rules.errors import shown
from cardbots.rules.plain import whole_number
from cardbots.rules.table import TableSetup

_MOST_SEED = 2**64 - 1
_RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv[str, Observation, Any]):
    def __init__(
        self, table: TableSetup, opponents: Mapping[int, Opponent], render_mode: str | None
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(
                "render_mode", f"must be ansi, human or None, not {shown(render_mode)}"
            )
        self.render_mode = render_mode
        self.metadata = {
            "name": f"cardbots_{table.game}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._table, self._opponents, self._rng = table, opponents, random.Random()
        self._game: Game | None = None
        self._seats = {_name(seat): seat for seat in range(table.players) if seat not in opponents}
        self.possible_agents = list(self._seats)
        size, actions = places_of(self._spec, table.players)[0], len(self._spec.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        if seed is not None:
            self._rng = random.Random(whole_number("seed", seed, 0, _MOST_SEED, InputError))
        self._deal()
        while self._out:  # PettingZoo has no reward before the first step.
            self._deal()
        self._hand_over()

    def step(self, action: Any) -> None:  # noqa: ANN401
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = move_of(action, self._spec.moves, self._match.legal_moves())
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._play(move)
        self._let_opponents_move()
        self._hand_over()

    def observe(self, agent: str) -> Observation:
        view, game = self.view(agent), self._match
        return self._spec.observation(view, game.legal_moves() if view.seat == game.to_move else ())

    def view(self, agent: str) -> View:
        """What the agent's observation is made from."""
        return self._match.view(self._seats[self._known(agent)])

    def record(self) -> dict[str, Any]:
        """The match so far. It shows every hidden card."""
        return self._match.record()

    def render(self) -> str | None:
        if self.render_mode is None:
            raise CardbotsError(
                'to render, make the environment with render_mode="ansi" or "human"'
            )
        view = self.view(self.agent_selection)
        lines = [
            *self._spec.describe(view),
            f"Scores: {' '.join(map(str, self._match.scores))}",
            f"{self.agent_selection} holds: {' '.join(view.hand) or '-'}",
        ]
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo asks for this wherever there is a `render`."""

    @property
    def _spec(self) -> RlSpec[Any, Any]:
        return SPECS[self._table.game]

    @property
    def _match(self) -> Game:
        if self._game is None:
            raise CardbotsError("there is no match yet: call reset() first")
        return self._game

    @property
    def _is_over(self) -> bool:
        return len(self._out) == len(self._seats)

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise InputError("agent", f"must be {' or '.join(self._seats)}, not {shown(agent)}")
        return agent

    def _deal(self) -> None:
        self._game = self._spec.deal(self._table.rules, self._table.players, self._rng)
        # Their own stream, so that later episodes' cards do not depend on how this one is played.
        self._opponents_rng = random.Random(self._rng.getrandbits(128))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._out: set[str] = set()
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._let_opponents_move()

    def _play(self, move: Move | str) -> None:
        game = self._match
        finished = len(game.results)
        game.play(move)
        if len(game.results) > finished:
            rewards, leaving = self._spec.settle(game)
            for agent in self.agents:
                if agent not in self._out:
                    self.rewards[agent] += rewards.get(self._seats[agent], 0.0)
                    if self._seats[agent] in leaving:
                        self._out.add(agent)

    def _let_opponents_move(self) -> None:
        game = self._match
        while game.to_move in self._opponents and not self._is_over:
            seat = game.to_move
            move = self._opponents[seat].move(game.view(), self._opponents_rng.getrandbits(32))
            try:
                self._play(move)
            except InputError as error:
                raise error.within(f"opponents[{seat}]") from None

    def _hand_over(self) -> None:
        self._accumulate_rewards()
        # All end together, since Tianshou takes any agent's end for the episode's.
        self.terminations = dict.fromkeys(self.agents, self._is_over)
        self.agent_selection = self.agents[0] if self._is_over else _name(self._match.to_move)
        if self.render_mode == "human":
            self.render()


def _name(seat: int) -> str:
    return f"player_{seat}"
