"""Messages as bytes and as JSON. In both, a field that we do not know is an error.

The exception is a view in a lenient request, from which it is dropped with a warning.
"""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message

from cardbots.wire._binary import read_binary
from cardbots.wire._json import read_json
from cardbots.wire._warnings import Dropped

_Message = TypeVar("_Message", bound=Message)


def to_dict(message: Message) -> dict[str, Any]:
    return json_format.MessageToDict(message)


def _to_json(message: Message) -> bytes:
    return json.dumps(to_dict(message), ensure_ascii=False, separators=(",", ":")).encode()


class Encoding(NamedTuple):
    name: str
    """As in a content type: `application/json`, `application/proto`."""
    read_into: Callable[[Any, Message], Dropped]
    encode: Callable[[Message], bytes]

    def decode(self, data: bytes | str, kind: type[_Message]) -> tuple[_Message, Dropped]:
        """Only JSON may come as text."""
        message = kind()
        return message, self.read_into(data, message)


BINARY = Encoding("proto", read_binary, lambda message: message.SerializeToString())
JSON = Encoding("json", read_json, _to_json)
