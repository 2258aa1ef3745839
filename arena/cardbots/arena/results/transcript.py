"""Tells a stored game move by move, by replaying its record through the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardbots.arena.games import SPECS
from cardbots.arena.results.schema import GameResult, Header, Rotation
from cardbots.rules import Game, Move, RecordError, replay
from cardbots.rules.errors import counted
from cardbots.rules.game import hand_of


class TranscriptEntry(NamedTuple):
    deal: int
    """The round or deal that it belongs to, from 1."""
    text: str
    move: int | None = None
    """Its number, if it tells a move."""


def contents(header: Header, result: GameResult) -> Iterator[str]:
    """A line for each rotation: who sat where, and their scores."""
    for number, rotation in enumerate(result.rotations, start=1):
        seats = ", ".join(
            f"{header.agents[seat.agent].name} {seat.score}"
            + (" (won)" if seat.place == 1 else "")
            + (f" ({counted(len(seat.forfeits), 'forfeit')})" if seat.forfeits else "")
            for seat in rotation.seats
        )
        yield f"game {result.game}, rotation {number}: {seats}"


def moves_of(header: Header, rotation: Rotation) -> Iterator[tuple[Game, Move | None]]:
    """As `replay` gives them, from a record that must be of this run's table."""
    for game, move in replay(rotation.record or {}):
        if (game.name, game.players) != (header.game, header.players):
            found, wanted = f"{game.name} for {game.players}", f"{header.game} for {header.players}"
            raise RecordError("record", f"is of {found}, not {wanted}")
        yield game, move


def transcript(header: Header, rotation: Rotation) -> Iterator[TranscriptEntry]:
    names = [f"{seat} {header.agents[held.agent].name}" for seat, held in enumerate(rotation.seats)]
    names = [name.ljust(max(map(len, names))) for name in names]
    forfeits = {forfeit.move: forfeit for seat in rotation.seats for forfeit in seat.forfeits}
    deal = 0
    for number, (game, move) in enumerate(moves_of(header, rotation), start=1):
        if len(game.results) == deal:
            if deal:
                yield TranscriptEntry(deal, _closing(game, names))
            if move is not None:
                deal += 1
                yield TranscriptEntry(deal, _opening(game, deal, names))
        if move is None:
            break
        line = f"{number:>5}  {names[game.to_move]}  {move!s:<14}{_context(game, move)}"
        if forfeit := forfeits.get(number):
            line += f"  FORFEIT ({forfeit.fault}): {forfeit.reason}"
        yield TranscriptEntry(deal, line.rstrip(), number)


def _opening(game: Game, deal: int, names: Sequence[str]) -> str:
    title = SPECS[game.name].opening(game, deal)
    hands = [" ".join(hand_of(game, seat)) or "(out)" for seat in range(game.players)]
    return "\n" + _by_seat(title, names, hands) + "\n"


def _context(game: Game, move: Move) -> str:
    return "forced" if len(game.legal_moves()) == 1 else SPECS[game.name].choice(game, move)


def _closing(game: Game, names: Sequence[str]) -> str:
    title, facts, points = SPECS[game.name].closing(game)
    places = [f"  place {p}" for p in game.outcome.places] if game.is_over else [""] * len(names)
    rows = [
        f"{fact:<14}{gained:>+6}  total {total:>5}{place}"
        for fact, gained, total, place in zip(facts, points, game.scores, places, strict=True)
    ]
    return "\n" + _by_seat(title, names, rows)


def _by_seat(title: str, names: Sequence[str], rows: Sequence[str]) -> str:
    return "\n".join(
        [title, *(f"       {name}  {row}" for name, row in zip(names, rows, strict=True))]
    )
