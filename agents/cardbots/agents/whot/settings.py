"""Whot's own settings, and those of its levels."""

from dataclasses import dataclass

from cardbots.agents.config import Number, switch, whole
from cardbots.agents.dial import notches
from cardbots.agents.personalities import Styles
from cardbots.agents.settings import SHARE, Settings, setting

_WHOLE_PACK = 54


@dataclass(frozen=True, kw_only=True)
class WhotSettings(Settings):
    suit_call: bool = setting(True, switch, "False always calls the suit held most.")
    hold_back: bool = setting(
        True, switch, "False never draws by choice, so a Whot is spent whenever nothing else fits."
    )
    draw_limit: int = setting(
        _WHOLE_PACK, whole(0, _WHOLE_PACK), "The largest hand from which it draws by choice."
    )
    draw_cost: float = setting(
        0.0,
        SHARE,
        "What a draw or a pass by choice must gain, in wins. Above 0, it also answers any pick "
        "that it can from a hand of three or more.",
    )
    bluff_calls: bool = setting(True, switch, "False calls only a suit that it holds.")
    habit: float = setting(
        0.0, Number(0, 0.3), "Leans towards the move that the rules of thumb would make."
    )
    aggression: float = setting(
        0.0,
        Number(-1, 1),
        "Leans towards action cards that hit another seat, and cards that it cannot follow.",
    )
    caution: float = setting(
        0.0, SHARE, "Leans towards keeping Whots and defences, and shedding high cards."
    )
    mercy: float = setting(
        0.0,
        SHARE,
        "Eases off while its chance of winning is above an aim, which falls as this rises and as "
        "`strength` falls. It still goes out when it can.",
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


TUNED = {"exploration": 0.15, "prior_weight": 50, "tolerance": 0.06, "lookahead": 4}

_NO_TASTE = {"aggression": 0.0, "caution": 0.0, "mercy": 0.0}
STYLES: Styles = {
    "natural": {"draw_limit": 10, "draw_cost": 0.05, "bluff_calls": False, "habit": 0.02}
    | _NO_TASTE,
    "ruthless": {"draw_limit": _WHOLE_PACK, "draw_cost": 0.0, "bluff_calls": True, "habit": 0.0},
    "aggressive": {"aggression": 0.6, "draw_limit": 3},
    "cautious": {"caution": 0.5},
    "gentle": {"aggression": -1.0, "mercy": 1.0, "draw_limit": 2},
}

# Placed by arena results, to spread the levels over the range: see docs/benchmarks.md. Weak levels
# pay more for a turn: one that hoards does not see far enough to finish the plan.
NOTCHES = notches(
    ("iterations", "thrift", "memory", "inference", "foresight", "carelessness", "turn_cost"),
    {
        0: (12, 0, 0.2, 0, 0.03, 0.003, 0.005),
        30: (24, 0, 0.5, 0, 0.11, 0.002, 0.002),
        60: (40, 0, 0.8, 0.4, 0.24, 0.001, 0.0004),
        90: (1400, 11, 1, 0.93, 1, 0, 0.0004),
        100: (10_000, 6, 1, 0.93, 1, 0, 0.0004),
    },
)
