"""How a review grades Whist, and shows it."""

from cardbots.agents.standards import Form, Standards
from cardbots.rules import WhistView


def _situation(view: WhistView) -> dict[str, str]:
    trick = view.plays[len(view.plays) - len(view.plays) % view.rules.players :]
    won = view.tricks_won or [0] * view.rules.players
    return {
        "Hand": " ".join(view.hand),
        "On foreheads": " ".join(each.card for each in view.visible_cards),
        "Trump": view.trump_card or view.trump_suit or "none",
        "Won of bid": ", ".join(f"seat {seat}: {won[seat]} of {bid}" for seat, bid in view.bids),
        "Trick": " ".join(play.card for play in trick),
    }


STANDARDS = Standards(
    least_losses=(0.05, 0.15, 0.4),
    forms={
        0: Form(0.2455, 0.262),
        30: Form(0.2113, 0.260),
        60: Form(0.1580, 0.203),
        90: Form(0.0303, 0.207),
        100: Form(0.0187, 0.106),
    },
    situation=_situation,
)
