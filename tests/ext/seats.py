"""Reaches into the kernel from a view."""

from cardbots.agents import Roster
from cardbots.agents._brain import RULES_OF_THUMB
from cardbots.ext.kernel import kernel
from cardbots.rules import WhistView
from cardbots.rules._cards import whist_cards, whot_cards
from cardbots.rules._whist_position import WhistPosition
from cardbots.rules._whot_position import WhotPosition


def position(view):
    return WhistPosition(view) if isinstance(view, WhistView) else WhotPosition(view)


def seat(view, agent=None):
    """The kernel's seat for an agent; by default, for the rules of thumb."""
    game = "whist" if isinstance(view, WhistView) else "whot"
    mind = agent._brains[game].mind if agent else RULES_OF_THUMB
    return kernel.Seat(position(view).core, mind, 0)


def sampled(view, count, agent=None):
    """Deals as (hands, market, pile), in card names. By default they are uniform."""
    cards = whist_cards if isinstance(view, WhistView) else whot_cards
    players = view.rules.players if isinstance(view, WhistView) else len(view.hand_sizes)
    return [
        (tuple(map(cards.write, hands[:players])), cards.write(market), cards.write(pile))
        for hands, market, pile in seat(view, agent or Roster()["ismcts"]).sample_deals(count, 1)
    ]
