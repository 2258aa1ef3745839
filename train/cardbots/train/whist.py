"""The mix of tables and players for Whist. Self-play is told the size of a round."""

import random
from typing import cast

from cardbots.rules import WhistRules
from cardbots.train.seatings import SeatPolicy, TrainingSpec, pick

_LEARNER = SeatPolicy("learner")
_MIXED_LINEUP_SHARE = 0.12
_MIXED_LINEUP = {
    _LEARNER: 0.3,
    SeatPolicy("rules of thumb", temperature=0.01): 0.3,
    SeatPolicy("learner", temperature=0.2): 0.3,
    SeatPolicy("rules of thumb", temperature=100): 0.1,
}


def _lineup(seats: int, rng: random.Random) -> list[SeatPolicy]:
    if rng.random() >= _MIXED_LINEUP_SHARE:
        return [_LEARNER] * seats
    return [_LEARNER, *(pick(_MIXED_LINEUP, rng) for _ in range(seats - 1))]


SPEC = TrainingSpec(
    temperatures=(0.06, 0.02),
    players={2: 0.05, 3: 0.11, 4: 0.6, 5: 0.08, 6: 0.08, 7: 0.04, 8: 0.04},
    # Romanian points are standard ones over ten.
    options={"preset": {"standard": 0.83, "oh-hell": 0.17}},
    house_rules={
        "deck": ("full",),
        "round_sizes": ((9, 11, 13), (12, 15, 17)),
        "no_trump_sizes": (tuple(range(1, 27)),),
        "trump_order": (("spades", "spades", "none"),),
        "must_trump": (True, False),
        "hook": (True, False),
        "hook_from_size": (3,),
        "exact_scoring": ("squared",),
        "miss_scoring": ("tricks-off", "tricks-won", "triangular", "squared", "minus-bid"),
        "exact_step": (0, 2, 20),
        "miss_step": (0, 2, 20),
    },
    house_rule_share=0.2,
    sizes=lambda table: cast(WhistRules, table.rules).rounds,
    lineup=_lineup,
    responder=_LEARNER,
    rival=SeatPolicy("start"),
    unit="points a round",
)
