"""Reads game records. One replays from the cards in it; its seed deals only what comes after."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from cardbots.rules._dealt import member
from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import RecordError, shown
from cardbots.rules.game import RECORD_FORMAT, RECORD_VERSION, BaseGame
from cardbots.rules.move import Move
from cardbots.rules.registry import GAMES, Game


def load_game(record: Mapping[str, Any]) -> Game:
    """The game that `record()` described, ready to go on. Every card and move is checked.

    >>> from cardbots.rules import WhistGame
    >>> game = WhistGame(seed=1)
    >>> game.play("bid 1")
    >>> load_game(game.record()).view() == game.view()
    True
    """
    *_, (game, _) = replay(record)
    return game


def replay(record: Mapping[str, Any]) -> Iterator[tuple[Game, Move | None]]:
    """Yield the game before each recorded move, with that move; then after the last, with `None`.

    It is one game object throughout, and it moves on when the next item is asked for.
    """
    try:
        kind = _kind_of(record)
    except RecordError as error:
        raise error.within("record") from None
    for game, move in kind._replay(dict(record)):
        checkpoint()
        yield cast(Game, game), move


def _kind_of(record: Mapping[str, Any]) -> type[BaseGame]:
    if not isinstance(record, Mapping) or record.get("format") != RECORD_FORMAT:
        raise RecordError("format", f'must be "{RECORD_FORMAT}": this is not a game record')
    record = dict(record)
    if (version := member(record, "version", int)) != RECORD_VERSION:
        advice = ": upgrade cardbots" * (version > RECORD_VERSION)
        cause = f"is {shown(version)}, but this release reads {RECORD_VERSION}{advice}"
        raise RecordError("version", cause)
    if not member(record, "deals", list):
        raise RecordError("deals", "is empty, but every game has a first deal")
    for name, spec in GAMES.items():
        if record.get("game") == name:
            return spec.game
    raise RecordError("game", f"must be {' or '.join(map(shown, GAMES))}")
