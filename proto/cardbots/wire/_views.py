"""Moves, rule sets and views."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any, TypeVar

from google.protobuf.message import Message

from cardbots.rules import (
    Bid,
    InputError,
    Move,
    Play,
    Rules,
    Turn,
    View,
    WhistRules,
    WhistView,
    WhotRules,
    WhotView,
)
from cardbots.rules._errors import quote
from cardbots.rules._move import WHOT_MOVES, as_move
from cardbots.rules._whot_rules import MOST_PLAYERS
from cardbots.v1 import bot_service_pb2, game_pb2, rules_service_pb2
from cardbots.wire._codec import entries

Fields = dict[str, Any]
"""A message as keyword arguments. Protobuf copies these far faster than nested messages."""

_Rules = TypeVar("_Rules", WhistRules, WhotRules)
_HoldsView = (
    game_pb2.View | bot_service_pb2.GetMoveRequest | rules_service_pb2.ListLegalMovesRequest
)

_CACHED_RULE_SETS = 256
_LONGEST_CACHED_RULES = 512


def given(message: Message, field: str) -> Any:  # noqa: ANN401
    """An optional field's value, or `None`. The rules refuse `None` where a value is required."""
    return getattr(message, field) if message.HasField(field) else None


def move_from_proto(move: game_pb2.Move, field: str = "move") -> Move:
    try:
        return Move(
            bid=given(move, "bid"), card=move.card or None, call=move.call or None, draw=move.draw
        )
    except InputError as error:
        raise error.within(field) from None


def move_to_proto(move: Move) -> game_pb2.Move:
    return game_pb2.Move(bid=move.bid, card=move.card or "", call=move.call or "", draw=move.draw)


def rules_from_proto(message: Message, kind: type[_Rules], field: str) -> _Rules:
    data = message.SerializeToString()
    read = _read_rules if len(data) <= _LONGEST_CACHED_RULES else _read_rules.__wrapped__
    try:
        rules = read(data, kind is WhistRules)
    except InputError as error:
        raise error.within(field) from None
    assert isinstance(rules, kind)
    return rules


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def _read_rules(data: bytes, is_whist: bool) -> Rules:
    kind = WhistRules if is_whist else WhotRules
    message = game_pb2.WhistRules if is_whist else game_pb2.WhotRules
    options = message.FromString(data).ListFields()
    return kind.from_options({f.name: value[:] if f.is_repeated else value for f, value in options})


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def _changed_options(rules: Rules) -> Fields | None:
    standard = all_options(type(rules)())
    return {name: v for name, v in all_options(rules).items() if v != standard[name]} or None


def all_options(rules: Rules) -> Fields:
    return {option.name: getattr(rules, option.name) for option in dataclasses.fields(rules)}


def view_from_proto(message: _HoldsView) -> View:
    if message.HasField("whist"):
        return _whist_view(message.whist)
    if message.HasField("whot"):
        return _whot_view(message.whot)
    raise InputError("", "the request needs a view: give whist or whot")


def _whist_view(view: game_pb2.WhistView) -> WhistView:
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
    )


def _whot_view(view: game_pb2.WhotView) -> WhotView:
    usual = _usual_turns()
    return WhotView(
        rules=rules_from_proto(view.rules, WhotRules, "whot.rules"),
        seat=given(view, "seat"),
        hand=view.hand[:],
        hand_sizes=view.hand_sizes[:],
        top_card=view.top_card or None,
        called_suit=view.called_suit or None,
        pending_pick=given(view, "pending_pick"),
        going_again=given(view, "going_again"),
        discards=view.discards[:],
        market_size=given(view, "market_size"),
        scores=view.scores[:],
        turn=given(view, "turn"),
        history=[
            usual.get(turn.SerializeToString()) or _turn(turn, index)
            for index, turn in enumerate(entries(view.history, "whot.history"))
        ],
    )


def _turn(turn: game_pb2.Turn, index: int) -> Turn:
    move = game_pb2.Move(card=turn.card, call=turn.call, draw=turn.draw)
    return Turn(
        given(turn, "seat"),
        move_from_proto(move, f"whot.history[{index}]"),
        given(turn, "count"),
        turn.reshuffled,
    )


@functools.cache
def _usual_turns() -> dict[bytes, Turn]:
    """By their bytes. One look-up is quicker than reading six fields, and a history is long."""
    turns = [
        Turn(seat, move, drawn)
        for seat in range(MOST_PLAYERS)
        for move in WHOT_MOVES.values()
        for drawn in ((None, 1, 2, 3) if move.draw else (None,))
    ]
    encoded = [game_pb2.Turn(**fields).SerializeToString() for fields in turn_fields(turns)]
    return dict(zip(encoded, turns, strict=True))


def view_to_proto(view: View) -> game_pb2.View:
    return game_pb2.View(**view_fields(view))


def view_fields(view: View) -> Fields:
    if isinstance(view, WhistView):
        bids = [{"seat": seat, "bid": bid} for seat, bid in view.bids]
        return {"whist": _fields(view) | {"bids": bids, "plays": play_fields(view.plays)}}
    if isinstance(view, WhotView):
        return {"whot": _fields(view) | {"history": turn_fields(view.history)}}
    raise InputError("view", f"must be a WhistView or a WhotView, not {quote(view)}")


def _fields(view: View) -> Fields:
    """The views and their messages name every field alike."""
    fields = {name: getattr(view, name) for name in view.__dataclass_fields__}
    return fields | {"rules": _changed_options(view.rules)}


def play_fields(plays: Iterable[Play]) -> list[Fields]:
    return [{"seat": seat, "card": card} for seat, card in plays]


def turn_fields(history: Iterable[Turn]) -> list[Fields]:
    return [
        {"seat": turn.seat, "draw": True, "count": turn.drawn, "reshuffled": turn.reshuffled}
        if (move := as_move(turn.move)).draw
        else {"seat": turn.seat, "card": move.card, "call": move.call}
        for turn in history
    ]
