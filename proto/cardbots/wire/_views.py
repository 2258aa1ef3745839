"""A view of any game."""

import copy
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from google.protobuf.message import Message

from cardbots.rules import InputError, MoveWarning, RulesError, UnreadableError, View
from cardbots.rules.options import nearest_rules
from cardbots.rules.registry import GAMES, game_of
from cardbots.v1 import game_pb2
from cardbots.wire._fields import Fields, changed_options, options_of
from cardbots.wire._registry import SPECS

NEAREST = "Took the nearest rules that are possible; correct this option, or leave it out"


def view_from_proto(message: Message) -> View:
    """From any message that can hold one."""
    for game, spec in SPECS.items():
        if message.HasField(game):
            return spec.read_view(getattr(message, game))
    raise InputError("", f"the request needs a view: give {' or '.join(SPECS)}")


def lenient_view_from_proto(message: Message) -> tuple[View, list[MoveWarning]]:
    """Without the options that are refused, and the entries of lists that are no move."""
    if (game := message.WhichOneof("view")) is None:
        return view_from_proto(message), []
    view, kind = getattr(message, game), GAMES[game].rules
    with suppress(RulesError, UnreadableError):
        return SPECS[game].read_view(view), []
    view = copy.deepcopy(view)
    rules, refusals = nearest_rules(kind, options_of(view.rules))
    warnings = [
        MoveWarning(f"{game}.rules.{error.field}", f"{error.cause}. {NEAREST}")
        for error in refusals
    ]
    view.ClearField("rules")
    warnings += SPECS[game].drop_unreadable(view)
    return replace(SPECS[game].read_view(view), rules=cast(Any, rules)), warnings


def view_to_proto(view: View) -> game_pb2.View:
    return game_pb2.View(**view_fields(view))


def view_fields(view: View) -> Fields:
    """The views and their messages name every field alike."""
    game = game_of(view).name
    fields = {name: getattr(view, name) for name in view.__dataclass_fields__}
    return {game: fields | {"rules": changed_options(view.rules)} | SPECS[game].list_fields(view)}
