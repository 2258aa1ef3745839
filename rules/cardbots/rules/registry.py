"""The games. Code outside a game's folder asks here, and never branches on a game's name."""

from cardbots.rules import whist, whot
from cardbots.rules.errors import InputError, quote
from cardbots.rules.position import POSITIONS, UNDEALT_GAMES
from cardbots.rules.spec import GameSpec

GAMES = {spec.name: spec for spec in (whist.WHIST, whot.WHOT)}

# For callers' type checkers.
Game = whist.WhistGame | whot.WhotGame
Rules = whist.WhistRules | whot.WhotRules
View = whist.WhistView | whot.WhotView

for _spec in GAMES.values():
    POSITIONS[_spec.view] = _spec.position
    UNDEALT_GAMES[_spec.name] = _spec.game._at


def game_named(name: str) -> GameSpec:
    if (spec := GAMES.get(str(name).strip().casefold())) is None:
        raise InputError("GAME", f"must be {' or '.join(GAMES)}, not {quote(name)}")
    return spec


def game_of(view: object) -> GameSpec:
    for spec in GAMES.values():
        if isinstance(view, spec.view):
            return spec
    views = " or a ".join(spec.view.__name__ for spec in GAMES.values())
    raise InputError("view", f"must be a {views}, not {quote(view)}")
