"""The request and the reply of `ReviewGame`."""

import itertools
from collections.abc import Iterator

from cardbots.rules import InputError, MoveWarning
from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import in_range
from cardbots.rules.registry import game_of
from cardbots.rules.review import FAULTS, Judgement, PlayedMove, Review, Totals, choices_in
from cardbots.v1.bot_service_pb2 import PlayedDecision, ReviewGameRequest, ReviewGameResponse
from cardbots.wire import _warnings
from cardbots.wire._decisions import allowed_from_proto, reason_fields
from cardbots.wire._fields import Fields, given, move_from_proto, move_to_proto
from cardbots.wire._games import record_from_text
from cardbots.wire._registry import SPECS
from cardbots.wire._views import lenient_view_from_proto, view_fields, view_from_proto

MOST_DECISIONS = 2000
"""In one reply."""
_DIGITS = 4


def read_choices(
    request: ReviewGameRequest, dropped: _warnings.Dropped
) -> tuple[list[PlayedMove], list[MoveWarning]]:
    """From `start` on, with what they lost in decoding and here.

    One more choice than a reply holds shows that there is another part.
    """
    choices, warnings = [], []
    for choice, lost in itertools.islice(_choices(request, dropped), MOST_DECISIONS + 1):
        checkpoint()
        choices.append(choice)
        warnings += lost
    return choices, _warnings.distinct(warnings)


def _choices(
    request: ReviewGameRequest, dropped: _warnings.Dropped
) -> Iterator[tuple[PlayedMove, list[MoveWarning]]]:
    if bool(request.record) == bool(request.decisions):
        raise InputError("", "the request needs either record and seat, or decisions")
    if request.record:
        if request.lenient:
            raise InputError("lenient", "goes with decisions: a record follows our own rules")
        if request.start < 0:
            raise InputError("start", f"must be 0 or more, not {request.start}")
        record = record_from_text(request.record)
        for choice in choices_in(record, given(request, "seat"), request.start):
            yield choice, []
        return
    start = in_range("start", request.start, 0, len(request.decisions) - 1, InputError)
    for index, decision in enumerate(request.decisions[start:], start):
        path = f"decisions[{index}]"
        try:
            choice, warnings = _choice(decision, request)
        except InputError as error:
            raise error.within(path) from None
        lost = (*dropped.get(path, ()), *warnings)
        yield choice, [MoveWarning(f"{path}.{each.field}", each.message) for each in lost]


def _choice(
    decision: PlayedDecision, request: ReviewGameRequest
) -> tuple[PlayedMove, list[MoveWarning]]:
    if request.lenient:
        view, warnings = lenient_view_from_proto(decision)
    else:
        view, warnings = view_from_proto(decision), []
    if given(request, "seat") not in (None, view.seat):
        raise InputError("", f"is a view of seat {view.seat}, but seat is {request.seat}")
    allowed = allowed_from_proto(decision.allowed_moves)
    return PlayedMove(view, move_from_proto(decision.move), allowed), warnings


def earlier_from_proto(request: ReviewGameRequest) -> Totals | None:
    if not request.HasField("earlier"):
        return None
    sums = request.earlier.totals
    return Totals(sums.game, sums.choices, sums.loss, sums.scaled_loss, tuple(sums.level_losses))


def review_to_proto(review: Review, start: int = 0) -> ReviewGameResponse:
    judged = list(map(_judgement_fields, review.judgements))
    waiting = [
        {"move": move_to_proto(each.move), "deal": each.deal}
        for each in review.unjudged[: MOST_DECISIONS - len(judged)]
    ]
    fields: Fields = {
        "decisions": judged + waiting,
        "summary": {
            "choices": review.totals.choices,
            "mean_loss": round(review.totals.mean_loss, _DIGITS),
            "strength": review.estimate.strength,
            "strength_low": review.estimate.low,
            "strength_high": review.estimate.high,
            "seed": review.seed,
            "cut_short": bool(review.unjudged),
            "totals": review.totals._asdict(),
        },
    }
    return ReviewGameResponse(
        value_unit=review.value_unit,
        outlook_unit=review.outlook_unit,
        next_start=start + len(judged) if review.unjudged else None,
        warnings=_warnings.to_protos(review.warnings),
        **fields,
    )


def _judgement_fields(judgement: Judgement) -> Fields:
    choice, outlook = judgement.choice, judgement.outlook
    fields = reason_fields(judgement.best) | {
        "move": move_to_proto(judgement.played.move),
        "best": move_to_proto(judgement.best.move),
        "loss": round(judgement.loss, _DIGITS),
        "match_loss": judgement.match_loss and round(judgement.match_loss, _DIGITS),
        "grade": judgement.grade,
        "outlook": outlook and round(outlook, _DIGITS),
        "deal": choice.deal,
    }
    if judgement.played.move != judgement.best.move:
        fields |= {f"move_{key}": value for key, value in reason_fields(judgement.played).items()}
    if choice.deal and judgement.grade in FAULTS:
        fields["view"] = view_fields(SPECS[game_of(choice.view).name].for_a_review(choice.view))
    return fields
