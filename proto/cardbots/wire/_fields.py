"""What every game's messages share: optional fields, moves and rule sets."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from google.protobuf import json_format
from google.protobuf.message import Message

from cardbots.rules import Game, InputError, Move, MoveWarning, View
from cardbots.rules.options import BaseRules, changes, option_table
from cardbots.v1 import game_pb2
from cardbots.wire.lists import entries

Fields = dict[str, Any]
"""A message as keyword arguments. Protobuf copies these far faster than nested messages."""

_Rules = TypeVar("_Rules", bound=BaseRules)

_CACHED_RULE_SETS = 256
_LONGEST_CACHED_RULES = 512


@dataclass(frozen=True, kw_only=True)
class WireSpec:
    """How one game's messages are translated. Its rules need nothing: they go by name."""

    read_view: Callable[[Any], View]
    list_fields: Callable[[Any], Fields]
    """Those fields of a view that are not written as they stand."""
    start: Callable[[Any, int | None], Game]
    """From a setup message and a seed."""
    sheet: Callable[[Any, int], Fields]
    """A game's score sheet. Finished deals list their moves from the given index on."""
    for_a_review: Callable[[Any], View] = lambda view: view
    """Bounds what a view holds, since a reply may repeat it for many decisions."""
    drop_unreadable: Callable[[Any], list[MoveWarning]] = lambda _: []
    """Clears from a lenient request's view what `read_view` would refuse."""


def given(message: Message, field: str) -> Any:  # noqa: ANN401
    """An optional field's value, or `None`. The rules refuse `None` where a value is required."""
    return getattr(message, field) if message.HasField(field) else None


def move_from_proto(move: game_pb2.Move, field: str = "move") -> Move:
    try:
        return Move(
            bid=given(move, "bid"),
            card=move.card or None,
            call=move.call or None,
            draw=move.draw,
            pass_=getattr(move, "pass"),
        )
    except InputError as error:
        raise error.within(field) from None


def move_to_proto(move: Move) -> game_pb2.Move:
    fields: Fields = {"draw": move.draw, "pass": move.pass_}
    return game_pb2.Move(bid=move.bid, card=move.card or "", call=move.call or "", **fields)


def rules_from_proto(message: Message, kind: type[_Rules], field: str) -> _Rules:
    types: Any = type(message), kind
    data = message.SerializeToString()
    try:
        if len(data) <= _LONGEST_CACHED_RULES:
            return cast(_Rules, _cached_rules(data, *types))
        return kind.from_options(options_of(message))
    except InputError as error:
        raise error.within(field) from None


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def _cached_rules(data: bytes, message: type[Message], kind: type[BaseRules]) -> BaseRules:
    return kind.from_options(options_of(message.FromString(data)))


def options_of(rules: Message) -> Fields:
    for field, value in rules.ListFields():
        if field.is_repeated:
            entries(value, field.json_name)
    return json_format.MessageToDict(rules)


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def changed_options(rules: BaseRules) -> Fields | None:
    return {row.name: row.kind.as_json(value) for row, value in changes(rules)} or None


def all_options(rules: BaseRules) -> Fields:
    return {row.name: row.kind.as_json(getattr(rules, row.name)) for row in option_table(rules)}
