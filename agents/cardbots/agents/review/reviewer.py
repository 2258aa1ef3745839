"""A whole review: each choice is checked, given its share of the time, and judged."""

import math
import random
import secrets
import time
from collections.abc import Sequence
from typing import Any

from cardbots.agents._builtin import built_in_strategy
from cardbots.agents.registry import SPECS
from cardbots.agents.review.estimate import estimate_strength
from cardbots.agents.review.judge import judge
from cardbots.ext.base.control import StopFlag
from cardbots.rules import CardbotsError, IllegalMoveError, InputError, Limit
from cardbots.rules.decision import MOST_SEED, MOST_TIME_MS, NO_LIMIT, ValueUnit
from cardbots.rules.errors import in_range, quote
from cardbots.rules.position import Position
from cardbots.rules.reading import lenient_position, strict_position
from cardbots.rules.review import Choice, Judgement, Review

_JUDGE = "hard"
# Seconds. While there is time, each choice may use all but this much for each later one.
_KEPT_FOR_A_CHOICE = 0.03
_SHORTEST_CHOICE = 0.0005


class ReviewStoppedError(CardbotsError):
    """The time ran out, or the review was stopped, before every choice had been looked at."""


def review(
    choices: Sequence[Choice],
    *,
    limit: Limit = NO_LIMIT,
    seed: int | None = None,
    lenient: bool = False,
    stop: StopFlag | None = None,
    grace: float = math.inf,
) -> Review:
    """`limit.time_ms` is for the whole review, which gives up `grace` seconds after that."""
    deadline = time.perf_counter() + (limit.time_ms or MOST_TIME_MS) / 1000
    seed = (
        secrets.randbits(32) if seed is None else in_range("seed", seed, 0, MOST_SEED, InputError)
    )

    def time_left() -> float:
        if (left := deadline - time.perf_counter()) < -grace or (stop and stop.is_set()):
            raise ReviewStoppedError(f"the time ran out: {len(choices)} decisions need more")
        return left

    positions: list[tuple[Position[Any], int]] = []
    for index, choice in enumerate(choices):
        time_left()
        try:
            positions.append(_read(choice, lenient=lenient))
            if (game := positions[0][0].game) != positions[-1][0].game:
                raise InputError("", f"is not {game}, as the first is: a review is of one game")
        except InputError as error:
            raise error.within(f"decisions[{index}]") from None

    spec, strategy, seeds = SPECS[game], built_in_strategy(_JUDGE, game), random.Random(seed)
    open_choices = sum(position.legal != 1 << move for position, move in positions)
    judgements, losses, cut_short = [], [], False
    outlook_unit: ValueUnit = spec.search.value_unit
    for choice, (position, move) in zip(choices, positions, strict=True):
        own_limit = Limit(iterations=limit.iterations, time_ms=_share(time_left(), open_choices))
        open_choices -= position.legal != 1 << move
        search = spec.search(
            position, strategy, own_limit, seeds.getrandbits(32), stop, True, time.perf_counter()
        )
        verdict = judge(search, move, spec.standards)
        cut_short |= verdict.cut_short
        if verdict.loss is not None:
            losses.append(verdict.loss)
        if search.forecast_unit != search.value_unit:
            outlook_unit = search.forecast_unit
        judgements.append(
            Judgement(
                choice=choice,
                played=verdict.played,
                best=verdict.best,
                grade=verdict.grade,
                loss=search.in_value_unit(verdict.loss) if verdict.loss else 0.0,
                outlook=None if verdict.forecast is None else search.standing + verdict.forecast,
            )
        )
    return Review(
        game=game,
        judgements=judgements,
        losses=losses,
        mean_loss=math.fsum(each.loss for each in judgements) / max(len(losses), 1),
        estimate=estimate_strength(spec.standards.forms, losses),
        value_unit=spec.search.value_unit,
        outlook_unit=outlook_unit,
        seed=seed,
        cut_short=cut_short,
    )


def _share(seconds: float, choices: int) -> float:
    """In milliseconds, for the first of these choices."""
    later = max(choices - 1, 0)
    return 1000 * max(seconds - later * _KEPT_FOR_A_CHOICE, seconds / (later + 1), _SHORTEST_CHOICE)


def _read(choice: Choice, *, lenient: bool) -> tuple[Position[Any], int]:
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
