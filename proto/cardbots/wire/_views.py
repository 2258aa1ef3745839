"""A view of any game."""

from google.protobuf.message import Message

from cardbots.rules import InputError, View
from cardbots.rules.registry import game_of
from cardbots.v1 import game_pb2
from cardbots.wire._fields import Fields, changed_options
from cardbots.wire._registry import SPECS


def view_from_proto(message: Message) -> View:
    """From any message that can hold one."""
    for game, spec in SPECS.items():
        if message.HasField(game):
            return spec.read_view(getattr(message, game))
    raise InputError("", f"the request needs a view: give {' or '.join(SPECS)}")


def view_to_proto(view: View) -> game_pb2.View:
    return game_pb2.View(**view_fields(view))


def view_fields(view: View) -> Fields:
    """The views and their messages name every field alike."""
    game = game_of(view).name
    fields = {name: getattr(view, name) for name in view.__dataclass_fields__}
    return {game: fields | {"rules": changed_options(view.rules)} | SPECS[game].list_fields(view)}
