"""What is counted in any run: each agent's totals, and the pace of Whot deals."""

import bisect
import itertools
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, get_args

from cardbots.arena.errors import Fault
from cardbots.arena.games import SPECS
from cardbots.arena.games.spec import add_tallies
from cardbots.arena.results.schedule import schedule_of, table_of
from cardbots.arena.results.schema import GameResult, Header, Identity, JsonModel, SeatResult
from cardbots.arena.results.stored_games import Missing


class Style(JsonModel):
    """How an agent plays, apart from how well. Rates are percentages."""

    mean_bid: float | None = None
    over_bid_rate: float | None = None
    under_bid_rate: float | None = None
    throw_high_rate: float | None = None
    higher_of_equals_rate: float | None = None
    take_last_rate: float | None = None
    needed_trump_rate: float | None = None
    needless_trump_rate: float | None = None
    draw_by_choice_rate: float | None = None
    pick_defence_rate: float | None = None
    unheld_call_rate: float | None = None
    largest_hand: int | None = None
    largest_hand_drawn_from: int | None = None


class AgentReport(Identity):
    """Rates are percentages. Each game fills in its own."""

    moves: int
    forced_moves: int
    ms_per_move: float
    points_per_match: float | None = None
    exact_bid_rate: float | None = None
    penalty_points_per_deal: float | None = None
    deal_win_rate: float | None = None
    forfeits: dict[Fault, int]
    first_forfeit: str | None = None
    style: Style | None = None


class Pace(JsonModel):
    deals: int
    median_turns: float
    mean_turns: float
    max_turns_reached: int
    max_turns_rate: float


class Summary(JsonModel):
    """The part of a report that matches and tournaments share."""

    kind: str
    game: str
    rules: dict[str, object]
    players: int
    table: str
    seed: int
    other_seeds: tuple[int, ...] | None = None
    snapshots: bool
    games: int
    rotations: int
    agents: tuple[AgentReport, ...]
    pace: Pace | None
    missing: Missing | None = None


@dataclass
class _AgentTotals:
    matches: int = 0
    score: int = 0
    deals: int = 0
    successes: int = 0
    moves: int = 0
    forced_moves: int = 0
    seconds: float = 0.0
    forfeits: Counter[Fault] = field(default_factory=Counter)
    first_forfeit: str | None = None
    style: Counter[str] = field(default_factory=Counter)

    def add(self, seat: SeatResult, game: int) -> None:
        self.matches += 1
        self.score += seat.score
        self.deals += seat.deals
        self.successes += seat.successes
        self.moves += seat.moves
        self.forced_moves += seat.forced_moves
        self.seconds += seat.seconds
        add_tallies(self.style, seat.style)
        for forfeit in seat.forfeits:
            self.forfeits[forfeit.fault] += 1
            self.first_forfeit = self.first_forfeit or f"game {game}: {forfeit.reason}"

    def report(self, identity: Identity, game: str) -> AgentReport:
        rates = SPECS[game].rates(
            successes=100 * _ratio(self.successes, self.deals),
            per_match=_ratio(self.score, self.matches),
            per_deal=_ratio(self.score, self.deals),
        )
        fields: dict[str, Any] = dict(identity) | rates | {"code": None}
        return AgentReport(
            **fields,
            moves=self.moves,
            forced_moves=self.forced_moves,
            ms_per_move=1000 * _ratio(self.seconds, self.moves),
            forfeits={fault: self.forfeits[fault] for fault in get_args(Fault)},
            first_forfeit=self.first_forfeit,
            style=Style.model_validate(SPECS[game].style(self.style)) if self.style else None,
        )


class Tallies:
    """Its memory does not grow with the number of games."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._totals = [_AgentTotals() for _ in header.agents]
        self._deals_by_turns: Counter[int] = Counter()
        self._max_turns_reached = 0

    def add(self, result: GameResult) -> None:
        for rotation in result.rotations:
            self._deals_by_turns.update(rotation.turns)
            self._max_turns_reached += rotation.max_turns_reached
            for seat in rotation.seats:
                self._totals[seat.agent].add(seat, result.game)

    def summary(self, games: int) -> Summary:
        header, table = self._header, table_of(self._header)
        return Summary(
            kind=header.kind,
            game=header.game,
            rules=dict(table.rules.options()),
            players=header.players,
            table=str(table),
            seed=header.seed,
            other_seeds=header.other_seeds or None,
            snapshots=header.snapshots,
            games=games,
            rotations=len(schedule_of(header).lineups(1)),
            agents=tuple(
                totals.report(identity, header.game)
                for totals, identity in zip(self._totals, header.agents, strict=True)
            ),
            pace=self._pace(),
        )

    def _pace(self) -> Pace | None:
        if not (deals := self._deals_by_turns.total()):
            return None
        lengths = sorted(self._deals_by_turns)
        at_most = list(itertools.accumulate(self._deals_by_turns[turns] for turns in lengths))
        middle = [lengths[bisect.bisect(at_most, rank)] for rank in ((deals - 1) // 2, deals // 2)]
        return Pace(
            deals=deals,
            median_turns=sum(middle) / 2,
            mean_turns=sum(turns * count for turns, count in self._deals_by_turns.items()) / deals,
            max_turns_reached=self._max_turns_reached,
            max_turns_rate=100 * self._max_turns_reached / deals,
        )


def _ratio(total: float, count: int) -> float:
    return total / count if count else 0.0
