"""The errors that come from calling a service, and not from the rules."""

from cardbots.rules import CardbotsError


class ServiceError(CardbotsError):
    """A call failed for a reason other than what it asked."""


class OverloadedError(ServiceError):
    """The server is full. It asks for a pause of `retry_after` seconds."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnavailableError(ServiceError):
    """The server cannot be reached, or is shutting down."""


class DeadlineError(ServiceError):
    """No answer came within the call's timeout."""


class AuthenticationError(ServiceError):
    """The server wants a bearer token, and got none that it knows."""


class TooLargeError(ServiceError):
    """The request is larger than the server accepts."""
