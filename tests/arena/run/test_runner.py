"""The runner, with make-believe workers that finish in the worst order."""

from concurrent.futures import Future
from queue import SimpleQueue

import pytest

from cardbots.agents import Roster
from cardbots.arena.entrants.entrant import read_entrant
from cardbots.arena.results.schema import GameResult
from cardbots.arena.run import play, runner
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.workers import GameWorkers
from cardbots.rules.table import TableSetup

RANDOM = read_entrant("random", "whist", Roster())
PLAN = Plan("match", TableSetup.of("whist", {"roundSizes": [1]}), (RANDOM, RANDOM), 1)


class NewestFirst(GameWorkers):
    """The oldest batch lags for as long as the runner lets it."""

    def __init__(self, most_a_batch):
        self.most_a_batch = most_a_batch
        self.batches, self.played = [], []

    def capacity(self):
        return 3

    def submit(self, _plan, games, **_):
        self.batches.append((Future(), games))
        return self.batches[-1][0]

    def finish_one(self):
        future, games = self.batches.pop()
        played, unplayed = games[: self.most_a_batch], games[self.most_a_batch :]
        self.played += played
        results = [GameResult(game=game, rotations=()) for game in played]
        future.set_result(play.Batch(results, b"", 0.001, unplayed))

    def close(self):
        pass


@pytest.mark.parametrize("most_a_batch", [7, 1000])
def test_games_come_back_once_and_in_order_with_a_bounded_backlog(monkeypatch, most_a_batch):
    workers = NewestFirst(most_a_batch)

    class FilledWhenRead(SimpleQueue):
        def get(self):
            workers.finish_one()
            return super().get_nowait()

    monkeypatch.setattr(runner, "SimpleQueue", FilledWhenRead)
    numbers, backlog = [], 0
    for result in runner.run(PLAN, 10_000, workers):
        numbers.append(result.game)
        backlog = max(backlog, len(workers.played) - len(numbers))
    assert numbers == sorted(workers.played) == list(range(1, 10_001))
    assert 100 < backlog < 2000


def test_a_slow_batch_hands_back_its_other_games(monkeypatch):
    monkeypatch.setattr(play, "BATCH_SECONDS", 0)
    batch = play.play_batch(PLAN, [4, 5, 6], "", False)
    assert ([result.game for result in batch.results], batch.unplayed) == ([4], [5, 6])
