import pytest

from cardbots.arena.run import play


@pytest.fixture
def played(monkeypatch):
    """The games played so far. The one at `limit` is interrupted."""

    class Played(list):
        limit = None

    def counting(plan, number, *args, **options):
        if len(games) == games.limit:
            raise KeyboardInterrupt
        games.append({plan.entrants[index].name for index in plan.schedule.pairing(number)})
        return play_game(plan, number, *args, **options)

    games, play_game = Played(), play.play_game
    monkeypatch.setattr(play, "play_game", counting)
    return games
