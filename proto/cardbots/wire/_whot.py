"""Whot's messages."""

import functools
from collections.abc import Iterable

from cardbots.rules import (
    DealResult,
    MoveWarning,
    Penalty,
    RulesError,
    Turn,
    UnreadableError,
    WhotGame,
    WhotRules,
    WhotView,
)
from cardbots.rules.faults import CAUSES
from cardbots.rules.move import as_move
from cardbots.rules.whot.cards import WHOT_MOVES
from cardbots.rules.whot.options import FEWEST_PLAYERS, MOST_PLAYERS
from cardbots.v1 import game_pb2
from cardbots.v1.rules_service_pb2 import WhotSetup
from cardbots.wire._fields import Fields, WireSpec, given, move_from_proto, rules_from_proto
from cardbots.wire._warnings import DISREGARDED
from cardbots.wire.lists import entries


def _read_view(view: game_pb2.WhotView) -> WhotView:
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
        just_drew=view.just_drew or None,
        doubling=view.doubling,
    )


def _turn(turn: game_pb2.Turn, index: int) -> Turn | Penalty:
    move = game_pb2.Move(**{name: getattr(turn, name) for name in ("card", "call", "draw", "pass")})
    if turn.HasField("penalty"):
        if move.ListFields():
            raise UnreadableError(f"whot.history[{index}]", CAUSES["move-and-penalty"].text)
        return Penalty(given(turn, "seat"), turn.penalty)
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
    encoded = [game_pb2.Turn(**fields).SerializeToString() for fields in _turn_fields(turns)]
    return dict(zip(encoded, turns, strict=True))


def _drop_unreadable(view: game_pb2.WhotView) -> list[MoveWarning]:
    """A table may log events that we have no field for, which leaves entries with no move."""
    readable, warnings = [], []
    for index, turn in enumerate(entries(view.history, "whot.history")):
        try:
            _turn(turn, index)
            readable.append(turn)
        except UnreadableError as error:
            warnings.append(MoveWarning(error.field, f"{error.cause}. {DISREGARDED}"))
    del view.history[:]
    view.history.extend(readable)
    return warnings[:1]


def _list_fields(view: WhotView) -> Fields:
    return {"history": _turn_fields(view.history)}


def _turn_fields(history: Iterable[Turn | Penalty]) -> list[Fields]:
    return list(map(_entry_fields, history))


def _entry_fields(turn: Turn | Penalty) -> Fields:
    if isinstance(turn, Penalty):
        return {"seat": turn.seat, "penalty": turn.cards}
    if (move := as_move(turn.move)).draw:
        return {"seat": turn.seat, "draw": True, "count": turn.drawn, "reshuffled": turn.reshuffled}
    if move.pass_:
        return {"seat": turn.seat, "pass": True}
    return {"seat": turn.seat, "card": move.card, "call": move.call}


def _start(setup: WhotSetup, seed: int | None) -> WhotGame:
    rules = rules_from_proto(setup.rules, WhotRules, "rules")
    players = setup.players if setup.HasField("players") else FEWEST_PLAYERS
    try:
        return WhotGame(rules, players=players, seed=seed, dealer=given(setup, "dealer"))
    except RulesError as error:
        # Only with the number of players known can a hand size prove too large.
        raise (error.within("rules") if error.field == "handSize" else error) from None


def _sheet(game: WhotGame, moves_from: int) -> Fields:
    return {"deals": [_deal(deal, index >= moves_from) for index, deal in enumerate(game.results)]}


def _deal(result: DealResult, with_moves: bool) -> Fields:
    return {
        "dealer": result.dealer,
        "ending": result.ending,
        "winners": result.winners,
        "hands": [{"cards": hand} for hand in result.hands],
        "points": result.points,
        "eliminated": result.eliminated,
        "history": _turn_fields(result.history) if with_moves else None,
    }


SPEC = WireSpec(
    read_view=_read_view,
    list_fields=_list_fields,
    start=_start,
    sheet=_sheet,
    drop_unreadable=_drop_unreadable,
)
