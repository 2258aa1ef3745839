"""How a review grades Whist, and shows it."""

from cardbots.agents.standards import Form, Standards
from cardbots.agents.whist.reasons import for_card
from cardbots.rules import WhistView
from cardbots.rules.whist import WhistPosition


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


def _wastes(position: WhistPosition, move: int, instead_of: int) -> bool:
    if position.state.is_bidding:
        return False
    codes = for_card(position, move).code, for_card(position, instead_of).code
    return codes == ("gives-up-needed-trick", "takes-needed-trick")


def _standing(view: WhistView) -> float:
    if not view.scores:
        return 0.0
    own = view.scores[view.seat]
    return own - (sum(view.scores) - own) / (len(view.scores) - 1)


STANDARDS = Standards(
    least_losses=(0.015, 0.05, 0.15, 0.4),
    forms={
        0: Form(0.1573, 0.214),
        30: Form(0.1080, 0.226),
        60: Form(0.0741, 0.214),
        90: Form(0.0065, 0.086),
        100: Form(0.0025, 0.035),
    },
    situation=_situation,
    wastes=_wastes,
    standing=_standing,
)
