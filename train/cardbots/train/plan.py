"""What to train, and the tables and players that follow from it."""

import dataclasses
import hashlib
import itertools
import random

from cardbots.agents.weights_file import Weights
from cardbots.rules.table import TableSetup
from cardbots.train.registry import SPECS
from cardbots.train.seatings import Seating, SeatPolicy, mixed_tables, random_seatings

_SEATINGS = 4000


@dataclasses.dataclass(frozen=True)
class TrainingPlan:
    """With no `table`, every preset and table size, and a share of house rules."""

    game: str
    steps: int
    seed: int = 0
    table: TableSetup | None = None
    start: Weights | None = None
    is_best_response: bool = False
    """One seat learns to beat `start`, which the others keep."""

    def seatings(self) -> list[Seating]:
        spec, rng = SPECS[self.game], random.Random(self.seed)
        tables = itertools.repeat(self.table) if self.table else mixed_tables(self.game, spec, rng)
        if self.is_best_response:
            spec = dataclasses.replace(
                spec, lineup=lambda seats, _: [spec.responder, *[spec.rival] * (seats - 1)]
            )
        return random_seatings(tables, _SEATINGS, spec, rng)

    def summary(self) -> dict[str, str]:
        """By the flag that sets it."""
        layers = self.start.layers.values() if self.start else []
        start = b"".join(layer for network in layers for layer in network.values())
        return {
            "game": self.game,
            "--steps": str(self.steps),
            "--seed": str(self.seed),
            "rules": repr(self.table and (self.table.rules, self.table.players)),
            "--from": hashlib.sha256(start).hexdigest(),
            "--best-response": str(self.is_best_response),
        }


def as_trial(seating: Seating) -> Seating:
    """The first seat against the starting weights, each seat keeping its kind."""
    first, *others = seating.players
    return seating._replace(players=[first, *(SeatPolicy("start", other.kind) for other in others)])
