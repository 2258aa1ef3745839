"""The request and the reply of `ReviewGame`."""

from collections.abc import Iterator

from cardbots.rules import InputError
from cardbots.rules.review import FAULTS, Choice, Judgement, Review, check_count, choices_in
from cardbots.v1.bot_service_pb2 import PlayedDecision, ReviewGameRequest, ReviewGameResponse
from cardbots.wire._decisions import allowed_from_proto, reason_fields
from cardbots.wire._fields import Fields, given, move_from_proto, move_to_proto
from cardbots.wire._games import record_from_text
from cardbots.wire._views import lenient_view_from_proto, view_fields, view_from_proto

_DIGITS = 4


def choices_from_proto(request: ReviewGameRequest) -> Iterator[Choice]:
    if bool(request.record) == bool(request.decisions):
        raise InputError("", "the request needs either record and seat, or decisions")
    if request.record:
        if request.lenient:
            raise InputError("lenient", "goes with decisions: a record follows our own rules")
        yield from choices_in(record_from_text(request.record), given(request, "seat"))
        return
    check_count(len(request.decisions), "decisions")
    for index, decision in enumerate(request.decisions):
        try:
            yield _choice(decision, request)
        except InputError as error:
            raise error.within(f"decisions[{index}]") from None


def _choice(decision: PlayedDecision, request: ReviewGameRequest) -> Choice:
    view = lenient_view_from_proto(decision)[0] if request.lenient else view_from_proto(decision)
    if given(request, "seat") not in (None, view.seat):
        raise InputError("", f"is a view of seat {view.seat}, but seat is {request.seat}")
    return Choice(view, move_from_proto(decision.move), allowed_from_proto(decision.allowed_moves))


def review_to_proto(review: Review) -> ReviewGameResponse:
    fields: Fields = {
        "decisions": list(map(_judgement_fields, review.judgements)),
        "summary": {
            "choices": len(review.losses),
            "mean_loss": round(review.mean_loss, _DIGITS),
            "strength": review.estimate.strength,
            "strength_low": review.estimate.low,
            "strength_high": review.estimate.high,
            "seed": review.seed,
            "cut_short": review.cut_short,
        },
    }
    return ReviewGameResponse(
        value_unit=review.value_unit, outlook_unit=review.outlook_unit, **fields
    )


def _judgement_fields(judgement: Judgement) -> Fields:
    choice, outlook = judgement.choice, judgement.outlook
    fields = reason_fields(judgement.best) | {
        "move": move_to_proto(judgement.played.move),
        "best": move_to_proto(judgement.best.move),
        "loss": round(judgement.loss, _DIGITS),
        "grade": judgement.grade,
        "outlook": outlook and round(outlook, _DIGITS),
        "deal": choice.deal,
    }
    if judgement.played.move != judgement.best.move:
        fields |= {f"move_{key}": value for key, value in reason_fields(judgement.played).items()}
    if choice.deal and judgement.grade in FAULTS:
        fields["view"] = view_fields(choice.view)
    return fields
