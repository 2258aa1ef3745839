"""Refuses a match whose record would outgrow the limit on a request, and so could never end."""

import functools
import itertools
import json
import random

from cardbots.rules import Game, InputError
from cardbots.rules.table import TableSetup

# No bound is of use, since even the standard rules allow a match of megabytes. So one is played
# out, and this much of the limit is left for longer ones.
_SPARE = 0.5
_FIRST_LOOK = 256  # Moves.
_LOOKS_APART = 1.25
_CACHED_TABLES = 256


def record_text(game: Game) -> str:
    return json.dumps(game.record(), separators=(",", ":"))


def check_can_finish(game: Game, most_request_bytes: int) -> None:
    if not _fits(TableSetup(game.name, game.rules, game.players), int(most_request_bytes * _SPARE)):
        cause = (
            "a match this long would have a record too large to send back, given this server's "
            f"limit of {most_request_bytes} bytes (max_request_bytes); shorten it"
        )
        raise InputError(f"{game.name}.rules", cause)


@functools.lru_cache(maxsize=_CACHED_TABLES)
def _fits(table: TableSetup, most_bytes: int) -> bool:
    """Between players who pick any card, and draw only when they must."""
    game, rng, look = table.deal("trial"), random.Random(0), float(_FIRST_LOOK)
    for turn in itertools.count():
        if game.is_over or turn >= look:
            look *= _LOOKS_APART
            if len(record_text(game)) > most_bytes:
                return False
        if game.is_over:
            break
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if not move.draw] or moves))
    return True
