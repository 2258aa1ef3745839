"""The tables that self-play sits at: one set of house rules, or a mix of everything."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

from cardbots.ext.whist import WhistOptions
from cardbots.ext.whot import WhotOptions
from cardbots.rules import RulesError, WhistRules, WhotRules

_T = TypeVar("_T")

_TABLES_IN_THE_MIX = 2000
_HOUSE_RULE_SHARE = 0.15  # Of tables, that change some options of their preset.
_OPTION_CHANGE_CHANCE = 0.3

_WHIST_PRESETS = {"standard": 0.8, "oh-hell": 0.2}  # Romanian points are standard ones over ten.
_WHIST_PLAYERS = {3: 0.15, 4: 0.6, 5: 0.1, 6: 0.15}
_WHIST_OPTIONS: Mapping[str, Sequence[object]] = {
    "deck": ("full",),
    "must_trump": (True, False),
    "hook": (True, False),
    "miss_scoring": ("tricks-off", "tricks-won"),
    "exact_step": (0, 2, 20),
    "miss_step": (0, 2, 20),
    "round_sizes": ((9, 11, 13), (12, 15, 17)),
}

_WHOT_PRESETS = {"standard": 0.65, "british": 0.05, "nigerian": 0.3}
_WHOT_PLAYERS = {2: 0.58, 3: 0.08, 4: 0.24, 5: 0.03, 6: 0.03, 7: 0.02, 8: 0.02}
_WHOT_SINGLE_DEALS = 0.7
_WHOT_SWITCHES = (
    "hold_on",
    "pick_two",
    "pick_three",
    "whot_blocks_pick",
    "suspension",
    "star_eight_skips_two",
    "general_market",
    "finish_on_action",
    "voluntary_draw",
)
_WHOT_OPTIONS: Mapping[str, Sequence[object]] = {
    "whots": range(6),
    "hand_size": range(3, 9),
    "opening": ("lead", "turn-up"),
    "defence": ("stack", "none", "cancel"),
    "play_again": ("matching", "any"),
    "empty_market": ("reshuffle", "count"),
} | dict.fromkeys(_WHOT_SWITCHES, (True, False))


def whist_tables(rules: WhistRules | None, rng: random.Random) -> list[tuple[WhistOptions, int]]:
    if rules is not None:
        return [(rules._compiled, size) for size in rules.rounds]
    tables: list[tuple[WhistOptions, int]] = []
    while len(tables) < _TABLES_IN_THE_MIX:
        changes = {"players": _pick(_WHIST_PLAYERS, rng)} | _house_rules(_WHIST_OPTIONS, rng)
        try:
            rules = WhistRules.preset(_pick(_WHIST_PRESETS, rng), **changes)
        except RulesError:
            continue
        tables.append((rules._compiled, rng.choice(rules.rounds)))
    return tables


def whot_tables(
    rules: WhotRules | None, players: int | None, rng: random.Random
) -> list[tuple[WhotOptions, int]]:
    if rules is not None and players is not None:
        rules._check_table(players)
    tables: list[tuple[WhotOptions, int]] = []
    while len(tables) < _TABLES_IN_THE_MIX:
        seats = players or _pick(_WHOT_PLAYERS, rng)
        match = "single" if rng.random() < _WHOT_SINGLE_DEALS else "elimination"
        changes = {"match": match} | _house_rules(_WHOT_OPTIONS, rng)
        try:
            table = rules or WhotRules.preset(_pick(_WHOT_PRESETS, rng), **changes)
            table._check_table(seats)
        except RulesError:
            continue
        tables.append((table._compiled, seats))
    return tables


def _pick(odds: Mapping[_T, float], rng: random.Random) -> _T:
    return rng.choices(list(odds), list(odds.values()))[0]


def _house_rules(options: Mapping[str, Sequence[object]], rng: random.Random) -> dict[str, object]:
    if rng.random() >= _HOUSE_RULE_SHARE:
        return {}
    changed = [name for name in options if rng.random() < _OPTION_CHANGE_CHANCE]
    return {name: rng.choice(options[name]) for name in changed}
