"""What a method is given beside its request."""

from dataclasses import dataclass

from cardbots.agents import StopFlag
from cardbots.server.admission.caller import Caller
from cardbots.wire import Dropped


@dataclass(frozen=True, slots=True)
class Call:
    caller: Caller
    answer_by: float
    """By `time.monotonic`. It leaves time for the reply to reach the caller."""
    dropped: Dropped
    stop: StopFlag
    """For a method that runs on a worker: it is set when the caller goes, or the server stops."""
