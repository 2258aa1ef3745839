"""A review as a table, and as one page with no scripts and nothing to fetch."""

from collections import Counter
from typing import Any, get_args

import jinja2
from rich import box
from rich.table import Table

from cardbots.agents.explainer import MATCH_UNIT
from cardbots.agents.registry import SPECS
from cardbots.arena.report.charts import Axis
from cardbots.cli.arena_display import console
from cardbots.rules.decision import ValueUnit
from cardbots.rules.review import FAULTS, Grade, Judgement, Review

_UNITS = {"points": "points above the mean of the others"}


def print_table(review: Review, seat: int, *, every_move: bool) -> None:
    table = Table("Deal", "Played", "Grade", "Loss", "Best", "Why", box=box.SIMPLE_HEAD)
    name = SPECS[review.game].explainer.english.move_name
    for each in review.judgements:
        if every_move or each.grade in FAULTS:
            is_best = each.best.move == each.played.move
            loss, best = ("", "") if is_best else (_loss(review, each), name(each.best.move))
            deal, played = str(each.choice.deal), name(each.played.move)
            table.add_row(deal, played, each.grade, loss, best, each.best.reason)
    out = console()
    if table.rows:
        out.print(table)
    for line in _summary(review, seat):
        out.print(line)


def page(review: Review, seat: int) -> str:
    loaders = [jinja2.PackageLoader(name) for name in ("cardbots.cli", "cardbots.arena.report")]
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders), autoescape=True, undefined=jinja2.StrictUndefined
    )
    return templates.get_template("review.html").render(
        review=review,
        seat=seat,
        summary=_summary(review, seat),
        faults=[(n, each) for n, each in enumerate(review.judgements, 1) if each.grade in FAULTS],
        situation=SPECS[review.game].standards.situation,
        name=SPECS[review.game].explainer.english.move_name,
        loss=lambda judgement: _loss(review, judgement),
        **_chart(review),
    )


def _loss(review: Review, judgement: Judgement) -> str:
    if judgement.match_loss is None:
        return _amount(judgement.loss, review.value_unit)
    return _amount(judgement.match_loss, MATCH_UNIT)


def _amount(value: float, unit: ValueUnit) -> str:
    return f"{value:.3g} points" if unit == "points" else f"{value:.1%} {unit}"


def _summary(review: Review, seat: int) -> list[str]:
    grades, (strength, low, high) = (
        Counter(each.grade for each in review.judgements),
        review.estimate,
    )
    counts = ", ".join(f"{grade} {grades[grade]}" for grade in get_args(Grade))
    if strength is None:
        return [f"Seat {seat} had no real choice to make."]
    totals = review.totals
    return [
        f"Seat {seat}'s moves: {counts}.",
        f"Mean loss over {totals.choices} choices: {_amount(totals.mean_loss, review.value_unit)}.",
        f"It played like a bot of strength {strength:g} ({low:g} to {high:g}). "
        "The scale is calibrated on bots, not on people.",
    ]


def _chart(review: Review) -> dict[str, Any]:
    is_points = review.outlook_unit == "points"
    outlooks = {
        number: each.outlook * (1 if is_points else 100)
        for number, each in enumerate(review.judgements, 1)
        if each.outlook is not None
    }
    x = Axis.linear([0, max(len(review.judgements), 5)])
    y = Axis.linear([0, *outlooks.values()] if is_points else [0, 100])
    return {
        "x": x,
        "y": y,
        "y_title": _UNITS.get(review.outlook_unit, f"{review.outlook_unit}, %").capitalize(),
        "heights": {number: y.at(outlook) for number, outlook in outlooks.items()},
    }
