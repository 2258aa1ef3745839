"""Generates the conformance vectors."""

import itertools
import json
from collections.abc import Iterator

from cardbots.rules._game import Json
from cardbots.rules._move import Move
from cardbots.rules._playthrough import playthrough
from cardbots.rules._record import Game
from cardbots.rules._shuffle import Shuffler
from cardbots.rules._vector_cases import WHIST_CASES, WHOT_CASES, Case
from cardbots.rules._whist_game import WhistGame
from cardbots.rules._whist_rules import WhistRules
from cardbots.rules._whot_game import WhotGame
from cardbots.rules._whot_rules import WhotRules

VECTOR_FORMAT = "cardbots-conformance"
VECTOR_VERSION = 1
_MOST_SEEDS = 5000
_SHORT_WHOT_DEAL = 45


def vector_files() -> dict[str, str]:
    """The text of each file, by its path within the conformance folder."""
    return {
        f"{game}/{name}.json": _lay_out(_vector(game, name, case)) + "\n"
        for game, cases in (("whist", WHIST_CASES), ("whot", WHOT_CASES))
        for name, case in cases.items()
    }


def _vector(game: str, name: str, case: Case) -> Json:
    """The first match that is short enough to read, and that each contrast would change."""
    rules = {"preset": "standard"} | case.rules
    for attempt in range(_MOST_SEEDS):
        seed = f"{name} {attempt}"
        match = _match(rules, case.players, seed)
        if game == "whot" and not (_is_short(match) and case.shows(match["deals"][0])):
            continue
        others = (rules | {option: value} for option, value in case.contrasts.items())
        if all(_match(other, case.players, seed) != match for other in others):
            header = {"format": VECTOR_FORMAT, "version": VECTOR_VERSION, "game": game}
            return header | {"why": case.why, "rules": rules, "contrasts": case.contrasts} | match
    raise AssertionError(f"no match shows what {game}/{name} is meant to")


def _is_short(match: Json) -> bool:
    deals = match["deals"]
    return sum(len(deal["steps"]) for deal in deals) <= _SHORT_WHOT_DEAL * len(deals)


def _match(rules: Json, whot_players: int | None, seed: str) -> Json:
    game: Game
    if whot_players is None:
        game = WhistGame(WhistRules.from_options(rules), seed=seed)
    else:
        game = WhotGame(WhotRules.from_options(rules), players=whot_players, seed=seed)
    return playthrough(game, _plausible_moves(game, Shuffler(seed)))


def _plausible_moves(game: Game, shuffler: Shuffler) -> Iterator[Move]:
    """Random moves, except that bids are near a fair share and nobody draws much by choice."""
    for turn in itertools.count():
        legal = game.legal_moves()
        order = [legal[i] for i in shuffler.shuffle(range(len(legal)), f"move {turn}")]
        if isinstance(game, WhistGame):
            share = game.view().cards_per_player / game.players
            yield min(order, key=lambda move: move.bid is not None and abs(move.bid - share) > 1)
        else:
            yield order[0] if turn % 8 == 7 else min(order, key=lambda move: move.draw)


def _lay_out(value: object, indent: str = "") -> str:
    """JSON with each step on a line of its own, so that a file reads and diffs as a playthrough."""
    inner = indent + " "
    if isinstance(value, dict) and ("deals" in value or "steps" in value):
        lines = [f'{inner}"{key}": {_lay_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, separators=(",", ":"))
