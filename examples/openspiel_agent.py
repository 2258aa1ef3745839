"""OpenSpiel's Python ISMCTS bot as an outside agent, for both games under any rules.

    cardbots match whist examples/openspiel_agent.py:quick ismcts --games 4

An agent needs only `decide(view, seed)`. The rest of this file gives OpenSpiel a game to search:
each simulation deals the unseen cards at random, from the view alone, and plays on in cardbots'
compiled rules. Those are private, so a copy of this file must stay with its release of cardbots.
"""

import random
from abc import ABC, abstractmethod
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from cardbots.ext.whist.bindings import State as WhistState
from cardbots.ext.whot.bindings import DRAW
from cardbots.ext.whot.bindings import State as WhotState
from cardbots.rules import Move, View, WhistView, WhotView
from cardbots.rules.cards import bit_set, members
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whot.position import WhotPosition

EXPLORATION = 0.7
POINTS_PER_REWARD = 100

# All that the bot asks of a game.
GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: GAME_TYPE)


class World(ABC):
    """One guess at the hidden cards, with the methods of an OpenSpiel state."""

    state: WhistState | WhotState

    def __init__(self, position: WhistPosition | WhotPosition, rng: random.Random) -> None:
        self.moves = position.moves
        self.rng = rng
        self.actions: list[int] = []

    def get_game(self) -> SimpleNamespace:
        return GAME

    def is_chance_node(self) -> bool:
        return False

    def current_player(self) -> int:
        return self.state.to_move

    def information_state_string(self) -> str:
        return f"{self.state.hand(self.state.to_move)} {self.actions}"

    def legal_actions(self) -> list[int]:
        return list(members(self.state.legal()))

    def rollout_actions(self) -> list[int]:
        return self.legal_actions()

    def apply_action(self, action: int) -> None:
        self.actions.append(action)
        self.state.play(action)

    @abstractmethod
    def is_terminal(self) -> bool: ...

    @abstractmethod
    def returns(self) -> list[float]: ...


class WhistWorld(World):
    state: WhistState

    def __init__(self, view: WhistView, rng: random.Random) -> None:
        position = WhistPosition(view)
        super().__init__(position, rng)
        self.state = position.state
        players = view.rules.players
        in_trick = {seat for seat, _ in view.plays[len(view.plays) // players * players :]}
        # A forehead or blind round is bid without one's own card, which is guessed like the rest.
        hidden = [seat for seat in range(players) if not self.state.hand(seat)]
        sizes = {seat: (len(view.hand) or 1) - (seat in in_trick) for seat in hidden}
        unseen = self.state.unseen & ~sum(map(self.state.hand, range(players)))
        while not self._try_dealing(unseen, sizes):
            pass

    def information_state_string(self) -> str:
        if self.state.hides_own_card:
            return str(self.actions)
        return super().information_state_string()

    def _try_dealing(self, unseen: int, sizes: dict[int, int]) -> bool:
        """The seats with the fewest possible cards go first. Even so, it may reach a dead end."""
        for seat in sorted(sizes, key=lambda seat: (unseen & ~self.state.lacks(seat)).bit_count()):
            possible = list(members(unseen & ~self.state.lacks(seat)))
            if len(possible) < sizes[seat]:
                return False
            hand = bit_set(self.rng.sample(possible, sizes[seat]))
            self.state.set_hand(seat, hand)
            unseen ^= hand
        return True

    def is_terminal(self) -> bool:
        return self.state.is_over

    def returns(self) -> list[float]:
        scores = self.state.scores
        others = [(sum(scores) - own) / (len(scores) - 1) for own in scores]
        return [(own - mean) / POINTS_PER_REWARD for own, mean in zip(scores, others, strict=True)]


class WhotWorld(World):
    state: WhotState

    def __init__(self, view: WhotView, rng: random.Random) -> None:
        position = WhotPosition(view)
        super().__init__(position, rng)
        self.state = position.state
        self.players = len(view.hand_sizes)
        unseen = self._shuffled(self.state.market)
        for seat, size in enumerate(view.hand_sizes):
            if seat != view.seat:
                self.state.set_hand(seat, bit_set(unseen.pop() for _ in range(size)))
        self.state.set_market(unseen)

    def _shuffled(self, cards: int) -> list[int]:
        return self.rng.sample(list(members(cards)), cards.bit_count())

    def rollout_actions(self) -> list[int]:
        """A rollout that draws at random would hardly ever end."""
        return [action for action in self.legal_actions() if action != DRAW] or [DRAW]

    def apply_action(self, action: int) -> None:
        if discards := self.state.cards_to_reshuffle(action):
            self.state.queue_reshuffle(self._shuffled(discards))
        super().apply_action(action)

    def is_terminal(self) -> bool:
        return bool(self.state.ending)

    def returns(self) -> list[float]:
        return [self.state.winners() >> seat & 1 for seat in range(self.players)]


class RandomRollout:
    """OpenSpiel's `Evaluator`."""

    def prior(self, world: World) -> list[tuple[int, float]]:
        actions = world.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, world: World) -> list[float]:
        while not world.is_terminal():
            world.apply_action(world.rng.choice(world.rollout_actions()))
        return world.returns()


class OpenSpielAgent:
    def __init__(self, simulations: int = 1000) -> None:
        self.simulations = simulations

    def decide(self, view: View, seed: int) -> Move:
        rng = random.Random(seed)

        def guess(*_: object) -> World:
            return WhistWorld(view, rng) if isinstance(view, WhistView) else WhotWorld(view, rng)

        bot = ISMCTSBot(
            GAME,
            RandomRollout(),
            EXPLORATION,
            self.simulations,
            random_state=np.random.RandomState(seed),
        )
        bot.set_resampler(guess)
        root = guess()
        return root.moves[int(bot.step(root))]


quick = OpenSpielAgent(simulations=100)
