"""Errors on the wire: a status that the server sends, and the client raises again as it was."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from google.protobuf.any_pb2 import Any
from google.protobuf.message import DecodeError
from google.rpc import code_pb2, error_details_pb2, status_pb2  # type: ignore[import-untyped]

from cardbots.rules import (
    CardbotsError,
    IllegalMoveError,
    InputError,
    RecordError,
    RulesError,
    UnknownAgentError,
    UnreadableError,
    ViewError,
)
from cardbots.v1.bot_service_pb2 import Error
from cardbots.wire.errors import (
    AuthenticationError,
    DeadlineError,
    OverloadedError,
    ServiceError,
    TooLargeError,
    UnavailableError,
)

DETAILS_KEY = "grpc-status-details-bin"
_DOMAIN = "cardbots"
# A status travels twice in gRPC's trailers, and clients refuse more than 8 KiB of those.
_LONGEST_MESSAGE = 1500

# The first entry for a code is what it means when a server gives no reason.
_KINDS: dict[type[CardbotsError], tuple[str, str]] = {
    InputError: ("INVALID_ARGUMENT", "INVALID_REQUEST"),
    UnreadableError: ("INVALID_ARGUMENT", "UNREADABLE"),
    RulesError: ("INVALID_ARGUMENT", "INVALID_RULES"),
    ViewError: ("INVALID_ARGUMENT", "INVALID_VIEW"),
    IllegalMoveError: ("INVALID_ARGUMENT", "ILLEGAL_MOVE"),
    RecordError: ("INVALID_ARGUMENT", "INVALID_RECORD"),
    UnknownAgentError: ("NOT_FOUND", "UNKNOWN_AGENT"),
    TooLargeError: ("RESOURCE_EXHAUSTED", "TOO_LARGE"),
    OverloadedError: ("RESOURCE_EXHAUSTED", "OVERLOADED"),
    AuthenticationError: ("UNAUTHENTICATED", "UNAUTHENTICATED"),
    UnavailableError: ("UNAVAILABLE", "UNAVAILABLE"),
    DeadlineError: ("DEADLINE_EXCEEDED", "DEADLINE_EXCEEDED"),
    CardbotsError: ("INTERNAL", "INTERNAL"),
}
_BY_REASON = {reason: kind for kind, (_, reason) in _KINDS.items()}
_BY_CODE = {code: kind for kind, (code, _) in reversed(_KINDS.items())}


@dataclass(frozen=True, slots=True)
class Status:
    code: str
    """The name of a gRPC status code."""
    message: str
    reason: str = ""
    field: str = ""
    retry_after: float | None = None
    """In seconds."""

    @classmethod
    def of(cls, error: CardbotsError) -> Self:
        code, reason = next(_KINDS[kind] for kind in type(error).__mro__ if kind in _KINDS)
        message = str(error)
        if len(message) > _LONGEST_MESSAGE:
            message = message[:_LONGEST_MESSAGE] + "..."
        field = error.field if isinstance(error, InputError) else ""
        retry_after = error.retry_after if isinstance(error, OverloadedError) else None
        return cls(code, message, reason, field, retry_after)

    def error(self) -> CardbotsError:
        if self.retry_after is not None and self.code == "RESOURCE_EXHAUSTED":
            return OverloadedError(self.message, self.retry_after)
        kind = _BY_REASON.get(self.reason) or _BY_CODE.get(self.code, CardbotsError)
        if issubclass(kind, InputError):
            return kind(self.field, self.message.removeprefix(f"{self.field}: "))
        if kind is CardbotsError:
            return ServiceError(f"{self.code}: {self.message}")
        return kind(self.message)

    def details(self) -> list[Any]:
        metadata = {"field": self.field} if self.field else None
        details = [Any()]
        details[0].Pack(
            error_details_pb2.ErrorInfo(reason=self.reason, domain=_DOMAIN, metadata=metadata)
        )
        if self.retry_after is not None:
            retry = error_details_pb2.RetryInfo()
            retry.retry_delay.FromMilliseconds(round(self.retry_after * 1000))
            details.append(Any())
            details[1].Pack(retry)
        return details

    def trailer(self) -> bytes:
        """The value of gRPC's `DETAILS_KEY` trailer."""
        status = status_pb2.Status(
            code=code_pb2.Code.Value(self.code), message=self.message, details=self.details()
        )
        return bytes(status.SerializeToString())

    def with_trailer(self, trailer: bytes) -> Self:
        status = self
        info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
        with suppress(DecodeError):  # The code and the message say enough.
            for detail in status_pb2.Status.FromString(trailer).details:
                if detail.Unpack(info) and info.domain == _DOMAIN:
                    field = info.metadata.get("field", "")
                    status = replace(status, reason=info.reason, field=field)
                elif detail.Unpack(retry):
                    delay = retry.retry_delay
                    status = replace(status, retry_after=delay.seconds + delay.nanos / 1e9)
        return status

    def item(self) -> Error:
        """As one result of a batch."""
        return Error(
            code=self.code,
            message=self.message,
            reason=self.reason,
            field=self.field,
            retry_after_ms=None if self.retry_after is None else round(self.retry_after * 1000),
        )

    @classmethod
    def of_item(cls, item: Error) -> Self:
        code = item.code if item.code in code_pb2.Code.keys() else "UNKNOWN"  # noqa: SIM118
        retry_after = item.retry_after_ms / 1000 if item.HasField("retry_after_ms") else None
        return cls(code, item.message, item.reason, item.field, retry_after)
