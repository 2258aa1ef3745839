"""The HTML reports: each one file, with no scripts and nothing to fetch."""

from collections.abc import Iterator
from typing import Any

import jinja2

from cardbots.arena.losses.summary import LossSummary, Split
from cardbots.arena.report import loss_wording, wording
from cardbots.arena.report.charts import Axis, place_labels
from cardbots.arena.stats.intervals import Estimate
from cardbots.arena.stats.match import MatchScore
from cardbots.arena.stats.scoreboard import Scoreboard
from cardbots.arena.stats.tournament import TournamentSummary

_QUICKEST_MS = 0.001
_TREND_SPAN = 30  # The first games' intervals are so wide that they would flatten the rest.

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("cardbots.arena.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def html_report(board: Scoreboard) -> str:
    score, summary, rated = board.score, board.summary(), board.ratings.summary()
    return _templates.get_template("report.html").render(
        wording=wording,
        summary=summary,
        rated=rated,
        trend=_trend(score) if isinstance(score, MatchScore) else None,
        **_rating_charts(rated),
    )


def losses_report(summary: LossSummary) -> str:
    template = _templates.get_template("losses.html")
    return template.render(words=loss_wording, summary=summary, charts=_split_charts)


def _split_charts(split: Split) -> Iterator[tuple[str, list[tuple[str, Estimate]], Axis]]:
    points = [(row.name, row.points) for row in split.rows if row.points]
    losses = [(row.name, row.loss) for row in split.rows if row.loss]
    for caption, rows in (("Points", points), ("Loss", losses)):
        if rows:
            yield caption, rows, Axis.linear([0, *(end for _, each in rows for end in each.ci95)])


def _rating_charts(rated: TournamentSummary) -> dict[str, Any]:
    elo = Axis.linear(end for rating in rated.ratings for end in rating.ci95)
    by_name = {agent.name: agent for agent in rated.agents}
    agents = [by_name[rating.name] for rating in rated.ratings]
    times = [max(agent.ms_per_move, _QUICKEST_MS) for agent in agents]
    time = Axis.logarithmic(times)
    points = [(time.at(ms), elo.at(r.mean)) for ms, r in zip(times, rated.ratings, strict=True)]
    return {
        "elo": elo,
        "time": time,
        "ranked_agents": agents,
        "points": points,
        "labels": place_labels(points, [agent.name for agent in agents]),
    }


def _trend(score: MatchScore) -> dict[str, Any]:
    shown = {n: estimate for n, estimate in score.trend().items() if n * _TREND_SPAN >= score.games}
    shown = {n: estimate for n, estimate in shown.items() if n >= min(3, score.games)}
    ends = [end for estimate in shown.values() for end in estimate.ci95]
    x, y = Axis.linear([0, max(5, score.games)]), Axis.linear([*ends, score.summary().even])

    def path(values: list[float]) -> list[str]:
        return [
            f"{x.at(n)},{100 - y.at(value):.2f}" for n, value in zip(shown, values, strict=True)
        ]

    lows, highs = (path([estimate.ci95[end] for estimate in shown.values()]) for end in (0, 1))
    means = path([estimate.mean for estimate in shown.values()])
    return {"x": x, "y": y, "line": " ".join(means), "band": " ".join(lows + highs[::-1])}
