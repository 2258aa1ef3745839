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
        0: Form(0.15, 0.15),
        30: Form(0.12, 0.15),
        60: Form(0.09, 0.12),
        90: Form(0.03, 0.1),
        100: Form(0.025, 0.1),
    },
    situation=_situation,
)
