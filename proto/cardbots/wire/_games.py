"""Whole matches, as `RulesService` starts and shows them."""

from typing import Any

from cardbots.rules import Game, InputError, RecordError
from cardbots.v1.rules_service_pb2 import GameState, StartGameRequest
from cardbots.wire._fields import Fields, all_options, given, move_to_proto
from cardbots.wire._json import parse_json
from cardbots.wire._registry import SPECS
from cardbots.wire._views import view_fields


def game_from_setup(request: StartGameRequest) -> Game:
    if (name := request.WhichOneof("game")) is None:
        cause = f'the request needs a game: give {" or ".join(SPECS)}, as in {{"whot": {{}}}}'
        raise InputError("", cause)
    try:
        return SPECS[name].start(getattr(request, name), given(request, "seed"))
    except InputError as error:
        raise error.within(name) from None


def record_from_text(record: str) -> Any:  # noqa: ANN401
    if not record:
        raise RecordError("record", "is required: send the one from StartGame or ApplyMove")
    try:
        return parse_json(record.encode())
    except ValueError as error:
        raise RecordError("record", f"is not valid JSON: {error}") from None


def game_to_proto(game: Game, record: str, *, moves_from: int) -> GameState:
    """Finished rounds or deals list their moves from the index `moves_from` on."""
    sheet = {"rules": all_options(game.rules)} | SPECS[game.name].sheet(game, moves_from)
    table: Fields = {"players": game.players, "scores": game.scores, game.name: sheet}
    state: Fields = {"record": record, "table": table}
    if game.is_over:
        table["outcome"] = {"places": game.outcome.places, "winners": game.outcome.winners}
    else:
        table["to_move"] = game.to_move
        state["view"] = view_fields(game.view())
        state["legal_moves"] = [move_to_proto(move) for move in game.legal_moves()]
    return GameState(**state)
