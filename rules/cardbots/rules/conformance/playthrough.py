"""Writes a match down step by step, in the format that conformance/README.md describes."""

from collections.abc import Iterator
from typing import Any

from cardbots.rules._dealt import Json
from cardbots.rules.conformance.case import Notation
from cardbots.rules.conformance.whist import WhistNotation
from cardbots.rules.conformance.whot import WhotNotation
from cardbots.rules.move import Move
from cardbots.rules.registry import Game

NOTATIONS: dict[str, Notation[Any]] = {"whist": WhistNotation(), "whot": WhotNotation()}


def playthrough(game: Game, moves: Iterator[Move]) -> Json:
    """Play a new game to its end. Each move is asked for once the one before has been played."""
    deals = []
    while not game.is_over:
        deals.append(_play_deal(game, moves))
    return {
        "players": game.players,
        "deals": deals,
        "outcome": {"places": list(game.outcome.places), "scores": list(game.scores)},
    }


def _play_deal(game: Game, moves: Iterator[Move]) -> Json:
    index, notation = len(game.results), NOTATIONS[game.name]
    deal = notation.dealt(game) | {"position": (position := _position(game))}
    steps: list[Json] = []
    while len(game.results) == index:
        legal, move = game.legal_moves(), next(moves)
        steps.append({"legal": list(map(str, legal)), "move": str(move)})
        game.play(move)
        if len(game.results) == index:
            before, position = position, _position(game)
            steps[-1]["next"] = _changes(before, position)
    result = notation.result(game) | {"scores": list(game.scores)}
    return deal | notation.redealt(game) | {"steps": steps, "result": result}


def _position(game: Game) -> Json:
    hands = {str(seat): list(game._hand(seat)) for seat in range(game.players)}
    return {"toMove": game.to_move, **NOTATIONS[game.name].position(game), "hands": hands}


def _changes(before: Json, after: Json) -> Json:
    return {
        key: _changes(before[key], value) if isinstance(value, dict) else value
        for key, value in after.items()
        if value != before.get(key)
    }
