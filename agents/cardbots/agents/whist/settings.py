"""Whist's own settings, and those of its levels."""

from dataclasses import dataclass

from cardbots.agents.config import Number, switch
from cardbots.agents.dial import notches
from cardbots.agents.personalities import Styles
from cardbots.agents.settings import SHARE, Settings, setting


@dataclass(frozen=True, kw_only=True)
class WhistSettings(Settings):
    bid_estimation: bool = setting(
        True, switch, "False bids by the rules of thumb, and searches only the play."
    )
    misjudgement: float = setting(
        0.0,
        SHARE,
        "How far it may overrate or underrate a hand of two or more cards. At 0.2, some hands lead "
        "it to bid a trick more or less where that loses up to 0.2 stakes.",
    )
    boldness: float = setting(
        0.0,
        Number(-1, 1),
        "Leans towards a bid one above the usual, or below it: at either end, by 0.15 stakes.",
        tune=(-0.3, 0.3),
    )
    spite: float = setting(
        1.0,
        Number(0, 3),
        "How much the others' mean score counts beside its own. At 0 it never sets out to spoil a "
        "bid, and `match_play` is off.",
    )
    ducking: float = setting(0.0, SHARE, "Leans towards staying under the best card of a trick.")


TUNED = {"exploration": 0.3, "prior_weight": 80, "tolerance": 0.06}

STYLES: Styles = {
    "natural": {"boldness": 0.0, "spite": 1.0, "ducking": 0.0},
    "aggressive": {"boldness": 0.6, "spite": 2.0},
    "cautious": {"boldness": -0.6, "ducking": 0.5},
    "gentle": {"spite": 0.0},
}

# Placed by arena results, to spread the levels over the range: see docs/benchmarks.md.
NOTCHES = notches(
    ("iterations", "thrift", "memory", "inference", "foresight", "misjudgement", "carelessness"),
    {
        0: (12, 0, 0.2, 0, 0.05, 0.95, 0.003),
        30: (24, 0, 0.5, 0, 0.2, 0.35, 0.002),
        60: (60, 0, 0.8, 0.4, 0.36, 0.2, 0.001),
        90: (3500, 40, 1, 0.93, 1, 0, 0),
        100: (60_000, 14, 1, 0.93, 1, 0, 0),
    },
)
