"""Whist's messages."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardbots.rules import (
    Bid,
    EarlierRound,
    Play,
    RoundResult,
    VisibleCard,
    WhistGame,
    WhistRules,
    WhistView,
)
from cardbots.rules.whist.options import MOST_ROUNDS
from cardbots.v1 import game_pb2
from cardbots.v1.rules_service_pb2 import WhistSetup
from cardbots.wire._fields import Fields, WireSpec, given, rules_from_proto
from cardbots.wire.lists import entries

# A table sends each finished round again with every later move.
_CACHED_ROUNDS = 4096
_LONGEST_CACHED_ROUND = 640
_ROUNDS_IN_A_REVIEW = 36  # All those of any match on a built-in schedule.


def _read_view(view: game_pb2.WhistView) -> WhistView:
    return WhistView(
        rules=rules_from_proto(view.rules, WhistRules, "whist.rules"),
        seat=given(view, "seat"),
        starter=given(view, "starter"),
        cards_per_player=given(view, "cards_per_player"),
        hand=view.hand[:],
        trump_card=view.trump_card or None,
        trump_suit=view.trump_suit or None,
        bids=_bids(view.bids, "whist.bids"),
        plays=_plays(view.plays, "whist.plays"),
        tricks_won=view.tricks_won[:],
        round=given(view, "round"),
        scores=view.scores[:],
        streaks=view.streaks[:],
        visible_cards=[
            VisibleCard(given(each, "seat"), each.card)
            for each in entries(view.visible_cards, "whist.visibleCards")
        ],
        earlier_rounds=tuple(
            map(_earlier_round, entries(view.earlier_rounds, "whist.earlierRounds", MOST_ROUNDS))
        ),
    )


def _bids(bids: Sequence[game_pb2.Bid], field: str) -> tuple[Bid, ...]:
    return tuple(
        [Bid(b.seat or given(b, "seat"), b.bid or given(b, "bid")) for b in entries(bids, field)]
    )


def _plays(plays: Sequence[game_pb2.Play], field: str) -> tuple[Play, ...]:
    return tuple([Play(p.seat or given(p, "seat"), p.card) for p in entries(plays, field)])


def _earlier_round(message: game_pb2.EarlierRound) -> EarlierRound:
    data = message.SerializeToString()
    return _cached_round(data) if len(data) <= _LONGEST_CACHED_ROUND else _read_round(message)


@functools.lru_cache(maxsize=_CACHED_ROUNDS)
def _cached_round(data: bytes) -> EarlierRound:
    return _read_round(game_pb2.EarlierRound.FromString(data))


def _read_round(message: game_pb2.EarlierRound) -> EarlierRound:
    return EarlierRound(
        starter=given(message, "starter"),
        cards_per_player=given(message, "cards_per_player"),
        trump_card=message.trump_card or None,
        trump_suit=message.trump_suit or None,
        bids=_bids(message.bids, "whist.earlierRounds.bids"),
        plays=_plays(message.plays, "whist.earlierRounds.plays"),
    )


def _list_fields(view: WhistView) -> Fields:
    return _move_fields(view) | {
        "visible_cards": _play_fields(view.visible_cards),
        "earlier_rounds": list(map(_earlier_fields, view.earlier_rounds)),
    }


def _earlier_fields(earlier: EarlierRound) -> Fields:
    fields = {name: getattr(earlier, name) for name in earlier.__dataclass_fields__}
    return fields | _move_fields(earlier)


def _move_fields(moves: WhistView | EarlierRound) -> Fields:
    bids = [{"seat": seat, "bid": bid} for seat, bid in moves.bids]
    return {"bids": bids, "plays": _play_fields(moves.plays)}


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


def _for_a_review(view: WhistView) -> WhistView:
    return replace(view, earlier_rounds=view.earlier_rounds[-_ROUNDS_IN_A_REVIEW:])


SPEC = WireSpec(
    read_view=_read_view,
    list_fields=_list_fields,
    start=_start,
    sheet=_sheet,
    for_a_review=_for_a_review,
)
