"""Generates the conformance vectors."""

import itertools
import json
from collections.abc import Iterator

from cardbots.rules._dealt import Json
from cardbots.rules._shuffle import Shuffler
from cardbots.rules.conformance.case import Case
from cardbots.rules.conformance.playthrough import NOTATIONS, playthrough
from cardbots.rules.move import Move
from cardbots.rules.registry import Game
from cardbots.rules.table import TableSetup

VECTOR_FORMAT = "cardbots-conformance"
VECTOR_VERSION = 1
_MOST_SEEDS = 5000


def vector_files() -> dict[str, str]:
    """The text of each file, by its path within the conformance folder."""
    return {
        f"{game}/{name}.json": _lay_out(_vector(game, name, case)) + "\n"
        for game, notation in NOTATIONS.items()
        for name, case in notation.cases.items()
    }


def _vector(game: str, name: str, case: Case) -> Json:
    """The first match that is short enough to read, and that each contrast would change."""
    rules = {"preset": "standard"} | case.rules
    for attempt in range(_MOST_SEEDS):
        seed = f"{name} {attempt}"
        match = _match(game, rules, case.players, seed)
        if not (_is_short(game, match) and case.shows(match["deals"][0])):
            continue
        others = (rules | {option: value} for option, value in case.contrasts.items())
        if all(_match(game, other, case.players, seed) != match for other in others):
            header = {"format": VECTOR_FORMAT, "version": VECTOR_VERSION, "game": game}
            return header | {"why": case.why, "rules": rules, "contrasts": case.contrasts} | match
    raise AssertionError(f"no match shows what {game}/{name} is meant to")


def _is_short(game: str, match: Json) -> bool:
    deals = match["deals"]
    return sum(len(deal["steps"]) for deal in deals) <= NOTATIONS[game].longest_deal * len(deals)


def _match(name: str, rules: Json, players: int | None, seed: str) -> Json:
    game = TableSetup.of(name, rules, players).deal(seed)
    return playthrough(game, _plausible_moves(game, Shuffler(seed)))


def _plausible_moves(game: Game, shuffler: Shuffler) -> Iterator[Move]:
    for turn in itertools.count():
        legal = game.legal_moves()
        shuffled = [legal[i] for i in shuffler.shuffle((1 << len(legal)) - 1, f"move {turn}")]
        yield NOTATIONS[game.name].plausible_move(game, shuffled, turn)


def _lay_out(value: object, indent: str = "") -> str:
    """JSON with each step on a line of its own, so that a file reads and diffs as a playthrough."""
    inner = indent + " "
    if isinstance(value, dict) and ("deals" in value or "steps" in value):
        lines = [f'{inner}"{key}": {_lay_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, separators=(",", ":"))
