"""Numbers the games of a run, and says who sits where in each."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cardbots.arena.results.schema import GameResult, Header
from cardbots.rules.table import TableSetup

RunKind = Literal["match", "tournament"]
Lineup = tuple[int, ...]
"""By seat, an index into the entrants."""


@dataclass(frozen=True)
class Schedule:
    """Games count from 1. Every pairing plays one set of cards before any plays the next."""

    kind: RunKind
    entrants: int
    players: int

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(self.entrants), 2))

    def cards(self, game: int) -> int:
        """Which set of cards the game is played with."""
        return (game - 1) // len(self.pairings) + 1

    def pairing(self, game: int) -> tuple[int, int]:
        return self.pairings[(game - 1) % len(self.pairings)]

    def number(self, cards: int, pairing: tuple[int, int]) -> int:
        return (cards - 1) * len(self.pairings) + self.pairings.index(pairing) + 1

    def lineups(self, game: int) -> list[Lineup]:
        """Over these rotations, the pairing's first entrant holds every hand exactly once."""
        first, second = pair = self.pairing(game)
        seats = range(self.players)
        if self.kind == "match":
            return [tuple(first if seat == own else second for seat in seats) for own in seats]
        return [tuple(pair[(seat + swap) % 2] for seat in seats) for swap in (0, 1)]

    def flaw_in(self, result: GameResult) -> str:
        """Why a stored game cannot be counted, or nothing."""
        lineups = [tuple(seat.agent for seat in rotation.seats) for rotation in result.rotations]
        if lineups != self.lineups(result.game):
            return f"game {result.game} is not seated as this run seats it"
        if any(all(seat.place != 1 for seat in rotation.seats) for rotation in result.rotations):
            return f"game {result.game} has no winner"
        return ""


def table_of(header: Header) -> TableSetup:
    return TableSetup.of(header.game, header.rules, header.players)


def schedule_of(header: Header) -> Schedule:
    return Schedule(header.kind, len(header.agents), header.players)
