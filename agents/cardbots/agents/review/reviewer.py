"""A whole review: each choice is checked, and then judged in full for as long as there is time."""

import math
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardbots.agents.dial import COACH, LEVELS
from cardbots.agents.overrides import built_in_strategy
from cardbots.agents.registry import SPECS
from cardbots.agents.review.estimate import estimate_strength, usual_loss
from cardbots.agents.review.judge import judge
from cardbots.agents.search import Search
from cardbots.ext.base.control import StopFlag
from cardbots.rules import IllegalMoveError, InputError, Limit, MoveWarning
from cardbots.rules.decision import MOST_SEED, NO_LIMIT
from cardbots.rules.errors import in_range, quote
from cardbots.rules.position import Position
from cardbots.rules.reading import lenient_position, strict_position
from cardbots.rules.review import Judgement, PlayedMove, Review, Totals

_READING_SHARE = 0.25  # Of the time. Mending lenient views could take it all.
_MOST_WARNINGS = 20


def review(
    choices: Sequence[PlayedMove],
    *,
    limit: Limit = NO_LIMIT,
    seed: int | None = None,
    lenient: bool = False,
    stop: StopFlag | None = None,
    start: int = 0,
    earlier: Totals | None = None,
) -> Review:
    """`limit.time_ms` is for the whole review. Errors number the choices from `start`."""
    started, seconds = time.perf_counter(), (limit.time_ms or math.inf) / 1000
    seed = (
        secrets.randbits(32) if seed is None else in_range("seed", seed, 0, MOST_SEED, InputError)
    )
    stop = stop or StopFlag()

    positions: list[tuple[Position[Any], int]] = []
    for index, choice in enumerate(choices, start):
        try:
            positions.append(_read(choice, lenient=lenient))
            if (game := positions[0][0].game) != positions[-1][0].game:
                raise InputError("", f"is not {game}, as the first is: a review is of one game")
        except InputError as error:
            raise error.within(f"decisions[{index}]") from None
        if stop.is_set() or time.perf_counter() > started + seconds * _READING_SHARE:
            break

    spec, strategy = SPECS[game], built_in_strategy(COACH, game)
    strategy = strategy.changed(replace(strategy.settings, time_ms=0.0))
    standards, totals, judgements = spec.standards, _totals_so_far(game, earlier), []
    outlook_unit = spec.explainer.deal_unit
    for choice, (position, move) in zip(choices, positions, strict=False):
        search = Search.start(position, strategy, limit, seed, stop=stop, started=started)
        if (verdict := judge(search, move, spec)) is None:
            break
        if verdict.gaps:
            usual = tuple(
                usual_loss(verdict.gaps, form.slack, standards.least_blunder)
                for form in standards.forms.values()
            )
            totals = totals.plus(Totals(game, 1, verdict.loss, verdict.own_gap, usual))
        if search.unit != spec.explainer.deal_unit:
            outlook_unit = search.unit
        value = verdict.played.value
        judgements.append(
            Judgement(
                choice=choice,
                played=verdict.played,
                best=verdict.best,
                grade=verdict.grade,
                loss=verdict.loss,
                match_loss=verdict.match_loss,
                outlook=None if value is None else standards.standing(position.view) + value,
            )
        )
    return Review(
        game=game,
        judgements=judgements,
        unjudged=choices[len(judgements) :],
        totals=totals,
        estimate=estimate_strength(standards.forms, totals),
        value_unit=spec.explainer.deal_unit,
        outlook_unit=outlook_unit,
        seed=seed,
        warnings=_warnings([position for position, _ in positions[: len(judgements)]], start),
    )


def _totals_so_far(game: str, earlier: Totals | None) -> Totals:
    if earlier is None:
        return Totals(game, 0, 0.0, 0.0, (0.0,) * len(LEVELS))
    sums = earlier.loss, earlier.scaled_loss, *earlier.level_losses
    is_whole = len(earlier.level_losses) == len(LEVELS) and 0 <= earlier.choices < 2**30
    if earlier.game != game or not is_whole or not all(0 <= each < 2**60 for each in sums):
        raise InputError("earlier", f"must be the whole summary of a review of {game}, unchanged")
    return earlier


def _warnings(positions: Sequence[Position[Any]], start: int) -> list[MoveWarning]:
    """What many decisions repeat is told of the first."""
    first: dict[MoveWarning, int] = {}
    for index, position in enumerate(positions, start):
        for warning in position.warnings:
            first.setdefault(warning, index)
    told = [MoveWarning(f"decisions[{n}].{each.field}", each.message) for each, n in first.items()]
    return told[:_MOST_WARNINGS]


def _read(choice: PlayedMove, *, lenient: bool) -> tuple[Position[Any], int]:
    position = (lenient_position if lenient else strict_position)(choice.view, choice.allowed_moves)
    for code, move in position.moves.items():
        if position.legal >> code & 1 and move == choice.move:
            return position, code
    try:  # It may be spelt another way.
        codes = position.legal ^ position.compare([choice.move]).unlisted
    except InputError as error:
        raise type(error)("move", error.cause) from None
    if codes.bit_count() != 1:
        moves = ", ".join(map(str, position.legal_moves())) or "none that can be judged"
        raise IllegalMoveError("move", f"{quote(choice.move)} is not among the moves: {moves}")
    return position, codes.bit_length() - 1
