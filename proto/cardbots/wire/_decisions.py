"""The request and the reply of `GetMove`."""

from collections.abc import Sequence
from typing import cast

from cardbots.rules import (
    Candidate,
    Decision,
    InputError,
    Limit,
    Move,
    MoveRequest,
    MoveWarning,
    Stats,
    View,
)
from cardbots.rules.decision import MOST_SEED, NO_LIMIT, ValueUnit
from cardbots.rules.errors import in_range
from cardbots.rules.move import as_move
from cardbots.v1 import game_pb2
from cardbots.v1.bot_service_pb2 import GetMoveRequest, GetMoveResponse, ReviewGameRequest
from cardbots.wire import _warnings
from cardbots.wire._fields import Fields, given, move_from_proto, move_to_proto
from cardbots.wire._views import lenient_view_from_proto, view_fields, view_from_proto
from cardbots.wire.lists import entries


def read_request(
    request: GetMoveRequest, dropped: Sequence[MoveWarning] = ()
) -> tuple[MoveRequest, tuple[MoveWarning, ...]]:
    """Also the warnings for its reply: what decoding `dropped`, and what is dropped here."""
    if not request.lenient:
        return _request(request, view_from_proto(request)), ()
    view, warnings = lenient_view_from_proto(request)
    return _request(request, view), (*_warnings.distinct(dropped), *warnings)


def _request(request: GetMoveRequest, view: View) -> MoveRequest:
    return MoveRequest(
        view=view,
        agent=request.agent or None,
        limit=limit_from_proto(request),
        seed=given(request, "seed"),
        explain=request.explain,
        allowed_moves=allowed_from_proto(request.allowed_moves),
        lenient=request.lenient,
        strength=given(request, "strength"),
        personality=request.personality or None,
    )


def allowed_from_proto(moves: Sequence[game_pb2.Move]) -> list[Move]:
    listed = enumerate(entries(moves, "allowedMoves"))
    return [move_from_proto(move, f"allowedMoves[{index}]") for index, move in listed]


def limit_from_proto(request: GetMoveRequest | ReviewGameRequest) -> Limit:
    if not request.HasField("limit"):
        return NO_LIMIT
    limit = request.limit
    return Limit(iterations=given(limit, "iterations"), time_ms=given(limit, "time_ms"))


def request_to_proto(request: MoveRequest) -> GetMoveRequest:
    if request.seed is not None:
        in_range("seed", request.seed, 0, MOST_SEED, InputError)
    try:
        limit = {"iterations": request.limit.iterations, "time_ms": request.limit.time_ms}
        fields: Fields = view_fields(request.view) | {
            "agent": request.agent,
            "limit": None if request.limit == NO_LIMIT else limit,
            "seed": request.seed,
            "explain": request.explain,
            "lenient": request.lenient,
            "strength": request.strength,
            "personality": request.personality,
            "allowed_moves": [move_to_proto(as_move(move)) for move in request.allowed_moves],
        }
        return GetMoveRequest(**fields)
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError("", f"the request holds a value of the wrong type: {error}") from None


def decision_to_proto(decision: Decision) -> GetMoveResponse:
    reply = GetMoveResponse(
        move=move_to_proto(decision.move),
        hand_index=decision.hand_index,
        draw_count=decision.draw_count,
        value_unit=decision.value_unit or "",
        trick_odds=decision.trick_odds or None,
        suggested_pause_ms=decision.suggested_pause_ms or None,
    )
    if decision.warnings:
        reply.warnings.extend(_warnings.to_protos(decision.warnings))
    for each in decision.candidates:
        reply.candidates.add(
            move=move_to_proto(each.move),
            value=each.value,
            value_margin=each.value_margin,
            match_chance=each.match_chance,
            visits=each.visits,
            **reason_fields(each),
        )
    stats, out = decision.stats, reply.stats
    out.iterations = stats.iterations
    out.elapsed_ms = round(stats.elapsed_ms, 3)
    out.seed = stats.seed
    out.cut_short = stats.cut_short
    out.budget_reduced = stats.budget_reduced
    return reply


def reason_fields(candidate: Candidate) -> Fields:
    return {
        "reason": candidate.reason,
        "reason_code": candidate.reason_code,
        "reason_parameters": dict(candidate.reason_parameters) or None,
    }


def decision_from_proto(reply: GetMoveResponse) -> Decision:
    stats = reply.stats
    return Decision(
        move=move_from_proto(reply.move),
        hand_index=given(reply, "hand_index"),
        draw_count=given(reply, "draw_count"),
        candidates=tuple(
            Candidate(
                move=move_from_proto(each.move, f"candidates[{index}].move"),
                value=given(each, "value"),
                value_margin=given(each, "value_margin"),
                match_chance=given(each, "match_chance"),
                visits=each.visits,
                reason=each.reason,
                reason_code=each.reason_code,
                reason_parameters={
                    f.name: value for f, value in each.reason_parameters.ListFields()
                },
            )
            for index, each in enumerate(reply.candidates)
        ),
        value_unit=cast(ValueUnit, reply.value_unit) if reply.value_unit else None,
        trick_odds=tuple(reply.trick_odds),
        stats=Stats(
            iterations=stats.iterations,
            elapsed_ms=stats.elapsed_ms,
            seed=stats.seed,
            cut_short=stats.cut_short,
            budget_reduced=stats.budget_reduced,
        ),
        suggested_pause_ms=reply.suggested_pause_ms,
        warnings=tuple(_warnings.from_protos(reply.warnings)),
    )
