"""Cuts a view down to the least that a frontend may send."""

from dataclasses import replace

from cardbots.rules import View, WhistView, WhotView
from cardbots.rules._cards import whot_cards


def snapshot(view: View) -> View:
    return _whist(view) if isinstance(view, WhistView) else _whot(view)


def _whist(view: WhistView) -> WhistView:
    finished = len(view.plays) - len(view.plays) % view.rules.players
    return replace(view, plays=view.plays[finished:], round=None, scores=(), streaks=())


def _whot(view: WhotView) -> WhotView:
    rules = view.rules
    top = None if view.top_card is None else whot_cards.read(view.top_card, "topCard")
    return WhotView(
        rules=rules,
        seat=view.seat,
        hand=view.hand,
        hand_sizes=view.hand_sizes,
        top_card=view.top_card,
        called_suit=view.called_suit,
        pending_pick=view.pending_pick if top is not None and rules._pick_of(top) else None,
        going_again=view.going_again if top is not None and rules._frees_next_play(top) else None,
    )
