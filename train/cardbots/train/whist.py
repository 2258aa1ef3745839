"""The mix of tables for Whist. Self-play is told the size of a round."""

from typing import cast

from cardbots.rules import WhistRules
from cardbots.train.tables import TrainingSpec

SPEC = TrainingSpec(
    temperatures=(0.06, 0.02),
    players={3: 0.15, 4: 0.6, 5: 0.1, 6: 0.15},
    # Romanian points are standard ones over ten.
    options={"preset": {"standard": 0.8, "oh-hell": 0.2}},
    house_rules={
        "deck": ("full",),
        "must_trump": (True, False),
        "hook": (True, False),
        "miss_scoring": ("tricks-off", "tricks-won"),
        "exact_step": (0, 2, 20),
        "miss_step": (0, 2, 20),
        "round_sizes": ((9, 11, 13), (12, 15, 17)),
    },
    sizes=lambda table: cast(WhistRules, table.rules).rounds,
)
