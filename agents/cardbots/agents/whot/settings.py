"""Whot's own settings, and those of its levels."""

from dataclasses import dataclass

from cardbots.agents.config import Number, switch, whole
from cardbots.agents.dial import Notches
from cardbots.agents.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class WhotSettings(Settings):
    suit_call: bool = setting(True, switch, "False always calls the suit held most.")
    hold_back: bool = setting(
        True, switch, "False never draws by choice, so a Whot is spent whenever nothing else fits."
    )
    dump_high: bool = setting(
        True, switch, "False plays only to win the deal, whatever the cards would count."
    )
    turn_cost: float = setting(
        0.0,
        Number(0, 0.1),
        "What each turn of the deal costs, in wins. Raise it for brisker deals; the networks know "
        "costs up to 0.005.",
    )
    lookahead: int = setting(
        0, whole(0, 1000), "Turns played out after a move before the value network judges."
    )


TUNED = {"exploration": 0.03, "prior_weight": 50, "tolerance": 0.06, "lookahead": 4}

# Placed by arena results, to spread the levels over the range: see docs/benchmarks.md. Weak levels
# pay more for a turn: they draw by choice, but are too careless to finish the plan.
_COLUMNS = ("iterations", "memory", "inference", "carelessness", "turn_cost")
NOTCHES: Notches = {
    strength: dict(zip(_COLUMNS, row, strict=True))
    for strength, row in {
        0: (40, 0.2, 0, 0.115, 0.005),
        30: (60, 0.5, 0, 0.056, 0.002),
        60: (150, 0.8, 0.4, 0.028, 0.0004),
        90: (2000, 1, 0.93, 0, 0.0004),
        100: (20_000, 1, 0.93, 0, 0.0004),
    }.items()
}
