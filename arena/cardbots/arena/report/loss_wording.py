"""The words and tables of `cardbots losses`, for the terminal and the page alike."""

from collections.abc import Iterator
from typing import NamedTuple

from cardbots.arena.games import SPECS
from cardbots.arena.losses.summary import LossSummary, Row, Split, WorstChoice
from cardbots.arena.report import wording
from cardbots.rules.errors import counted


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def title(summary: LossSummary) -> str:
    return f"Where {summary.agent} loses"


def conditions(summary: LossSummary) -> list[str]:
    reviewed = f"; the first {summary.reviewed_games} reviewed" * bool(summary.reviewed_games)
    against = ", ".join(summary.opponents)
    games = f"{counted(summary.games, 'game')} against {against}{reviewed}"
    return [summary.table, games, *wording.missing_games(summary.missing)]


def legend(summary: LossSummary) -> Iterator[str]:
    if summary.total.points:
        yield "Points: a match, above the opponents who held the same cards."
    if summary.total.loss:
        unit = (
            "points a match"
            if summary.unit == "points"
            else "percentage points of the chance to win a deal"
        )
        yield f"Loss: what the moves of hard would have gained, in {unit}."


def heading(summary: LossSummary, split: Split) -> str:
    return SPECS[summary.game].splits[split.by]


def grid(summary: LossSummary, split: Split) -> Grid:
    """It ends with the total, in the columns that the split has."""
    shown = _cells(split.rows[0])
    rows = [
        [row.name, *(cell for key, cell in _cells(row).items() if key in shown)]
        for row in (*split.rows, summary.total)
    ]
    return Grid([heading(summary, split), *(key.partition("/")[0] for key in shown)], rows)


def _cells(row: Row) -> dict[str, str]:
    """By heading, up to any slash."""
    cells = {}
    if row.points:
        cells["Rounds"] = f"{row.deals:.3g}"
        cells["Points"] = wording.figure(row.points.mean, "points")
        cells["95% interval/points"] = wording.interval(row.points, "points")
    if row.loss:
        cells["Choices"] = f"{row.choices:,}"
        cells["Mistakes"] = f"{row.mistakes:,}"
        cells["Loss"] = f"{row.loss.mean:.1f}"
        cells["95% interval/loss"] = "{:.1f} to {:.1f}".format(*row.loss.ci95)
    return cells


def verdict(summary: LossSummary, choice: WorstChoice) -> str:
    loss = f"{choice.loss:.3g} {'percentage ' * (summary.unit == 'percent')}points"
    if choice.match_loss is not None:
        loss += f"; {choice.match_loss:.3g} percentage points of the chance to win the match"
    return f"Played {choice.move} instead of {choice.best} ({choice.grade}, {loss})"


def situation(choice: WorstChoice) -> str:
    return "; ".join(f"{label}: {text}" for label, text in choice.situation.items())
