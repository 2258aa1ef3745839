"""Whist's messages."""

from collections.abc import Iterable

from cardbots.rules import Bid, Play, RoundResult, VisibleCard, WhistGame, WhistRules, WhistView
from cardbots.v1 import game_pb2
from cardbots.v1.rules_service_pb2 import WhistSetup
from cardbots.wire._fields import Fields, WireSpec, given, rules_from_proto
from cardbots.wire.lists import entries


def _read_view(view: game_pb2.WhistView) -> WhistView:
    return WhistView(
        rules=rules_from_proto(view.rules, WhistRules, "whist.rules"),
        seat=given(view, "seat"),
        starter=given(view, "starter"),
        cards_per_player=given(view, "cards_per_player"),
        hand=view.hand[:],
        trump_card=view.trump_card or None,
        trump_suit=view.trump_suit or None,
        bids=[
            Bid(b.seat or given(b, "seat"), b.bid or given(b, "bid"))
            for b in entries(view.bids, "whist.bids")
        ],
        plays=[
            Play(play.seat or given(play, "seat"), play.card)
            for play in entries(view.plays, "whist.plays")
        ],
        tricks_won=view.tricks_won[:],
        round=given(view, "round"),
        scores=view.scores[:],
        streaks=view.streaks[:],
        visible_cards=[
            VisibleCard(given(each, "seat"), each.card)
            for each in entries(view.visible_cards, "whist.visibleCards")
        ],
    )


def _list_fields(view: WhistView) -> Fields:
    bids = [{"seat": seat, "bid": bid} for seat, bid in view.bids]
    visible = _play_fields(view.visible_cards)
    return {"bids": bids, "plays": _play_fields(view.plays), "visible_cards": visible}


def _play_fields(plays: Iterable[Play | VisibleCard]) -> list[Fields]:
    return [{"seat": seat, "card": card} for seat, card in plays]


def _start(setup: WhistSetup, seed: int | None) -> WhistGame:
    rules = rules_from_proto(setup.rules, WhistRules, "rules")
    return WhistGame(rules, seed=seed, starter=setup.starter)


def _sheet(game: WhistGame, moves_from: int) -> Fields:
    rounds = [_round(result, index >= moves_from) for index, result in enumerate(game.results)]
    return {"schedule": game.rules.rounds, "rounds": rounds}


def _round(result: RoundResult, with_moves: bool) -> Fields:
    return {
        "cards_per_player": result.cards_per_player,
        "starter": result.starter,
        "trump_card": result.trump_card,
        "trump_suit": result.trump_suit,
        "bids": result.bids,
        "tricks_won": result.tricks_won,
        "points": result.points,
        "plays": _play_fields(result.plays) if with_moves else None,
    }


SPEC = WireSpec(read_view=_read_view, list_fields=_list_fields, start=_start, sheet=_sheet)
