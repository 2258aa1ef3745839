"""How a review grades Whot, and shows it."""

from cardbots.agents.standards import Form, Standards
from cardbots.agents.whot.reasons import WAITING_MOVES
from cardbots.rules import WhotView


def _situation(view: WhotView) -> dict[str, str]:
    others = [f"seat {s}: {n}" for s, n in enumerate(view.hand_sizes) if n and s != view.seat]
    return {
        "Hand": " ".join(view.hand),
        "On top": " calling ".join(filter(None, (view.top_card, view.called_suit))),
        "Owed": str(view.pending_pick or ""),
        "Cards held": ", ".join(others),
    }


def _moves_to_expect(moves: int, sure_wins: int) -> int:
    """Nobody is faulted for playing a card where they might have waited, unless waiting wins."""
    return moves & ~WAITING_MOVES | sure_wins or moves


STANDARDS = Standards(
    least_losses=(0.015, 0.03, 0.08, 0.2),
    forms={
        0: Form(0.2238, 0.106),
        30: Form(0.0858, 0.108),
        60: Form(0.0408, 0.108),
        90: Form(0.0034, 0.063),
        100: Form(0.0013, 0.023),
    },
    situation=_situation,
    moves_to_expect=_moves_to_expect,
)
