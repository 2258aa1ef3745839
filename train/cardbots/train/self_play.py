"""Tables with players at them, in the kernel."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cardbots.agents.weights_file import NO_NETWORKS, Weights
from cardbots.ext.search.kernel import Kernel
from cardbots.train.seatings import Seating, SeatPolicy


class SelfPlayTables:
    def __init__(self, kernel: Kernel, seatings: Sequence[Seating], start: Weights | None) -> None:
        self._start = start or NO_NETWORKS
        self._learner = NO_NETWORKS
        self._numbers: dict[SeatPolicy, int] = {}
        tables = [
            (table.compiled_rules, size, [self._number(player) for player in players])
            for table, size, players in seatings
        ]
        self._compiled = kernel.SelfPlay(tables, len(self._numbers))

    def _number(self, player: SeatPolicy) -> int:
        return self._numbers.setdefault(player, len(self._numbers))

    def seat(self, learner: Weights) -> None:
        self._learner = learner
        policies = {"learner": learner, "start": self._start, "rules of thumb": NO_NETWORKS}
        for player, number in self._numbers.items():
            weights = policies[player.policy]
            temperature = player.temperature or weights.temperature
            policy = weights.networks.get("policy")
            self._compiled.appoint(number, policy, player.kind, temperature, player.learns)

    def teach(self, batches: Mapping[str, object], seed: int) -> None:
        self._compiled.teach(batches, self._learner.networks.get("value"), seed)

    def results(self, deals: int, seed: int) -> NDArray[np.float32]:
        """The first seat's."""
        results = np.zeros(deals, np.float32)
        self._compiled.play_trials(results, seed)
        return results
