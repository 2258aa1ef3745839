"""Stops a run whose result would measure the stand-in, and not the agent."""

from collections import Counter
from collections.abc import Callable

from cardbots.arena.errors import ArenaError
from cardbots.arena.results.schema import Forfeit, GameResult, Identity

# With fewer, one early crash would stop a long run.
_MOVES_TO_JUDGE_EARLY = 100


class ForfeitWatch:
    def __init__(self, most_percent: float, show: Callable[[str], None]) -> None:
        """`show` gets each agent's first traceback."""
        if not 0 <= most_percent <= 100:
            raise ArenaError("--max-forfeits: must be a percentage from 0 to 100")
        self._most_percent = most_percent
        self._show = show
        self._moves: Counter[str] = Counter()
        self._forfeits: Counter[str] = Counter()
        self._first: dict[str, Forfeit] = {}
        self._shown: set[str] = set()

    def add(self, result: GameResult, agents: tuple[Identity, ...]) -> None:
        for seat in (seat for rotation in result.rotations for seat in rotation.seats):
            name = agents[seat.agent].name
            self._moves[name] += seat.moves
            for forfeit in seat.forfeits:
                self._forfeits[name] += 1
                self._first.setdefault(name, forfeit)
                if forfeit.traceback and name not in self._shown:
                    self._shown.add(name)
                    where = f"{name} raised an error in game {result.game}:"
                    self._show("\n".join([where, *forfeit.traceback]))
        self._judge(_MOVES_TO_JUDGE_EARLY)

    def finish(self) -> None:
        self._judge(0)

    def _judge(self, fewest_moves: int) -> None:
        for name, forfeits in self._forfeits.items():
            moves, first = self._moves[name], self._first[name]
            if moves >= fewest_moves and 100 * forfeits > self._most_percent * moves:
                raise ArenaError(
                    f"{name} forfeited {forfeits:,} of {moves:,} moves, which is over "
                    f"{self._most_percent:g}%, so there is no result (--max-forfeits 100 allows "
                    f"any number). The first was, as {first.fault}: {first.reason}"
                )
