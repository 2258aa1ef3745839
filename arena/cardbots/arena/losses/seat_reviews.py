"""An agent's seats in the stored games, and the review of what it chose there."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from cardbots.agents.review import reviewer
from cardbots.arena.games import SPECS
from cardbots.arena.games.spec import Part
from cardbots.arena.results.schema import GameResult, Header, Rotation
from cardbots.arena.results.transcript import moves_of
from cardbots.ext.base.control import StopFlag
from cardbots.rules import Limit, RecordError
from cardbots.rules.registry import GAMES
from cardbots.rules.review import Judgement, PlayedMove

_SEED = 0  # That of `cardbots review`, so that the two agree.


class PlayedSeat(NamedTuple):
    """One seat in one rotation."""

    game: int
    rotation: int
    """From 1."""
    seat: int
    stored: Rotation


class ReviewedMove(NamedTuple):
    move_number: int
    """From 1, through the whole rotation."""
    parts: Sequence[Part]
    judgement: Judgement


def seats_of(agent: int, results: Sequence[GameResult]) -> list[PlayedSeat]:
    return [
        PlayedSeat(result.game, number, seat, rotation)
        for result in results
        for number, rotation in enumerate(result.rotations, start=1)
        for seat, held in enumerate(rotation.seats)
        if held.agent == agent
    ]


@contextmanager
def naming_game(game: int) -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        raise RecordError(f"game {game}: {error.field}", error.cause) from None


def review_all(
    header: Header, seats: Sequence[PlayedSeat], limit: Limit, threads: int
) -> Generator[list[ReviewedMove], None, None]:
    """In order. Searches release the GIL, so threads will do."""
    stop = StopFlag()
    with ThreadPoolExecutor(threads) as pool:
        try:
            yield from pool.map(lambda played: _review(header, played, limit, stop), seats)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _review(header: Header, played: PlayedSeat, limit: Limit, stop: StopFlag) -> list[ReviewedMove]:
    """Of the moves that the agent chose itself, judged on the views that it was given."""
    places, choices = [], []
    with naming_game(played.game):
        for number, (game, move) in enumerate(moves_of(header, played.stored), start=1):
            if move is not None and game.to_move == played.seat:
                view = game.view()
                places.append((number, SPECS[game.name].choice_parts(view)))
                given = GAMES[game.name].snapshot(view) if header.snapshots else view
                choices.append(PlayedMove(given, move, deal=len(game.results) + 1))
    if not choices:
        return []
    forfeited = {forfeit.move for forfeit in played.stored.seats[played.seat].forfeits}
    review = reviewer.review(choices, limit=limit, seed=_SEED, stop=stop)
    return [
        ReviewedMove(number, parts, judgement)
        for (number, parts), judgement in zip(places, review.judgements, strict=True)
        if judgement.grade != "forced" and number not in forfeited
    ]
