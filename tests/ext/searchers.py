"""Reaches into the kernel from a view."""

from cardbots.agents import Roster
from cardbots.rules import WhistView
from cardbots.rules.position import position_of
from cardbots.rules.whist.cards import whist_cards
from cardbots.rules.whot.cards import whot_cards


def state(view):
    return position_of(view).state


def searcher(view, agent):
    position = position_of(view)
    return agent._strategies[position.game].searcher(position.state, 0)


def sampled(view, count, agent=None):
    """Deals as (hands, market, pile), in card names. By default they are uniform."""
    deals = searcher(view, agent or Roster()["ismcts"]).sample_deals(count, 1)
    if isinstance(view, WhistView):
        seats = range(view.rules.players)
        return [(tuple(whist_cards.write(d.hand(s)) for s in seats), (), ()) for d in deals]
    seats, write = range(len(view.hand_sizes)), whot_cards.write
    return [(tuple(write(d.hand(s)) for s in seats), write(d.market), write(d.pile)) for d in deals]
