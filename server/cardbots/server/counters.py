"""What the parts of a server report of their work."""

from cardbots.rules import Stats
from cardbots.wire import Status


class Counters:
    """It keeps nothing. A server's `Metrics` does."""

    def count_move(self, agent: str, game: str, stats: Stats) -> None:
        pass

    def count_refusal(self, status: Status) -> None:
        pass

    def count_wait(self, seconds: float) -> None:
        pass

    def count_call(self, method: str, transport: str, code: str, seconds: float) -> None:
        pass
