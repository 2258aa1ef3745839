"""How a review grades Whot, and shows it."""

from cardbots.agents.standards import Form, Standards
from cardbots.rules import WhotView


def _situation(view: WhotView) -> dict[str, str]:
    others = [f"seat {s}: {n}" for s, n in enumerate(view.hand_sizes) if n and s != view.seat]
    return {
        "Hand": " ".join(view.hand),
        "On top": " calling ".join(filter(None, (view.top_card, view.called_suit))),
        "Owed": str(view.pending_pick or ""),
        "Cards held": ", ".join(others),
    }


STANDARDS = Standards(
    least_losses=(0.03, 0.08, 0.2),
    forms={
        0: Form(0.1765, 0.173),
        30: Form(0.1528, 0.149),
        60: Form(0.1071, 0.119),
        90: Form(0.0352, 0.106),
        100: Form(0.0174, 0.056),
    },
    situation=_situation,
)
