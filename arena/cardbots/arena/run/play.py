"""Plays games. This is all that a worker runs."""

import hashlib
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardbots.agents import Roster
from cardbots.arena.errors import ForfeitError
from cardbots.arena.games import SPECS
from cardbots.arena.games.spec import add_tallies
from cardbots.arena.results.lines import line_of
from cardbots.arena.results.schedule import Lineup
from cardbots.arena.results.schema import Forfeit, GameResult, Rotation, SeatResult
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.players import Player, players_for
from cardbots.rules import Game, IllegalMoveError, Move, UnreadableError
from cardbots.rules.move import as_move
from cardbots.rules.registry import GAMES

# Long enough to hide the cost of sending a batch; short enough that a crash loses little.
BATCH_SECONDS = 0.2

_STAND_IN = Roster()["random"]
_RECORDS = {"rotations": {"__all__": {"record"}}}


class Batch(NamedTuple):
    results: list[GameResult]
    """Without their records."""
    lines: bytes
    """For the results file, if there is one."""
    seconds: float
    unplayed: Sequence[int]


def play_batch(plan: Plan, games: Sequence[int], session: str, recorded: bool) -> Batch:
    """One pairing's games may take a thousand times another's, so a slow batch returns early."""
    players = players_for(plan, session)
    started = time.perf_counter()
    results, lines = [], []
    for number in games:
        result = play_game(plan, number, players, recorded=recorded)
        if recorded:
            lines.append(line_of(result))
            result = GameResult.model_validate(result.model_dump(exclude=_RECORDS))
        results.append(result)
        if time.perf_counter() - started > 2 * BATCH_SECONDS:
            break
    seconds = time.perf_counter() - started
    return Batch(results, b"".join(lines), seconds, games[len(results) :])


def play_game(plan: Plan, number: int, players: Sequence[Player], *, recorded: bool) -> GameResult:
    cards = f"{plan.seed}/{plan.schedule.cards(number)}"
    rotations = []
    for lineup in plan.schedule.lineups(number):
        game = plan.table.deal(cards)
        seats = [_Seat(players[entrant]) for entrant in lineup]
        _play_out(game, seats, cards, snapshots=plan.snapshots)
        rotations.append(_rotation(game, lineup, seats, recorded=recorded))
    return GameResult(game=number, rotations=tuple(rotations))


def decision_seed(cards: str, deal: int, seat: int, turn: int) -> int:
    """The seed for a seat's `turn`-th move of a deal, whoever sits there.

    These are common random numbers: agents that are alike play alike in every rotation, so only
    their differences add noise, and one changed move leaves the seeds of later deals as they were.
    """
    label = f"{cards}/{deal}/{seat}/{turn}".encode()
    return int.from_bytes(hashlib.blake2s(label, digest_size=4).digest())


@dataclass(slots=True)
class _Seat:
    player: Player
    moves: int = 0
    forced_moves: int = 0
    seconds: float = 0.0
    forfeits: list[Forfeit] = field(default_factory=list)
    style: Counter[str] = field(default_factory=Counter)


def _play_out(game: Game, seats: Sequence[_Seat], cards: str, *, snapshots: bool) -> None:
    while not game.is_over:
        deal, turns = len(game.results), [0] * len(seats)
        while len(game.results) == deal:
            mover = game.to_move
            seat = seats[mover]
            turns[mover] += 1
            legal = game.legal_moves()
            if len(legal) == 1:
                seat.forced_moves += 1
                _play(game, seat, legal, legal[0])
                continue

            seat.moves += 1
            seed = decision_seed(cards, deal, mover, turns[mover])
            view = GAMES[game.name].snapshot(game.view()) if snapshots else game.view()
            started = time.perf_counter()
            try:
                try:
                    move = seat.player.choose(view, seed)
                finally:
                    seat.seconds += time.perf_counter() - started
                _play(game, seat, legal, move)
            except ForfeitError as forfeit:
                _forfeit(game, seats, seed, forfeit)
            except (IllegalMoveError, UnreadableError) as error:
                _forfeit(game, seats, seed, ForfeitError("illegal", error.cause))


def _play(game: Game, seat: _Seat, legal: Sequence[Move], move: Move | str) -> None:
    tallies = SPECS[game.name].note_move(game, legal, as_move(move))
    game.play(move)
    add_tallies(seat.style, tallies)


def _forfeit(game: Game, seats: Sequence[_Seat], seed: int, forfeit: ForfeitError) -> None:
    number = sum(seat.moves + seat.forced_moves for seat in seats)
    earlier = seats[game.to_move].forfeits
    lines = () if any(each.traceback for each in earlier) else forfeit.traceback
    earlier.append(
        Forfeit(move=number, fault=forfeit.fault, reason=forfeit.reason, traceback=lines)
    )
    game.play(_STAND_IN.decide(game.view(), seed=seed).move)


def _rotation(game: Game, lineup: Lineup, seats: Sequence[_Seat], *, recorded: bool) -> Rotation:
    results = []
    for index, seat in enumerate(seats):
        successes = SPECS[game.name].successes(game, index)
        add_tallies(seat.style, SPECS[game.name].note_match(game, index))
        results.append(
            SeatResult(
                agent=lineup[index],
                place=game.outcome.places[index],
                score=game.scores[index],
                deals=len(successes),
                successes=sum(successes),
                moves=seat.moves,
                forced_moves=seat.forced_moves,
                seconds=round(seat.seconds, 6),
                forfeits=tuple(seat.forfeits),
                style=seat.style,
            )
        )
    lengths = SPECS[game.name].deal_lengths(game)
    return Rotation(
        seats=tuple(results),
        turns=tuple(turns for turns, _ in lengths),
        max_turns_reached=sum(was_cut_short for _, was_cut_short in lengths),
        record=game.record() if recorded else None,
    )
