"""Private: translates between the `.proto` messages and the types of `cardbots.rules`.

Nothing here judges a position. A missing field is passed on as missing, and the rules word the
error, so a view gets the same answer in process and over the network.
"""

from cardbots.wire._decisions import (
    decision_from_proto,
    decision_to_proto,
    limit_from_proto,
    read_request,
    request_to_proto,
)
from cardbots.wire._fields import given, move_from_proto, move_to_proto
from cardbots.wire._games import game_from_setup, game_to_proto, record_from_text
from cardbots.wire._json import DEEPEST
from cardbots.wire._options import options_to_proto, presets_to_proto
from cardbots.wire._reviews import (
    MOST_DECISIONS,
    earlier_from_proto,
    read_choices,
    review_to_proto,
)
from cardbots.wire._views import NEAREST, view_from_proto, view_to_proto
from cardbots.wire._warnings import DISREGARDED, Dropped
from cardbots.wire.codec import BINARY, JSON, Encoding, to_dict
from cardbots.wire.status import Status

__all__ = [
    "BINARY",
    "DEEPEST",
    "DISREGARDED",
    "JSON",
    "MOST_DECISIONS",
    "NEAREST",
    "Dropped",
    "Encoding",
    "Status",
    "decision_from_proto",
    "decision_to_proto",
    "earlier_from_proto",
    "game_from_setup",
    "game_to_proto",
    "given",
    "limit_from_proto",
    "move_from_proto",
    "move_to_proto",
    "options_to_proto",
    "presets_to_proto",
    "read_choices",
    "read_request",
    "record_from_text",
    "request_to_proto",
    "review_to_proto",
    "to_dict",
    "view_from_proto",
    "view_to_proto",
]
