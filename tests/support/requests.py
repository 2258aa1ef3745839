"""Seeded `GetMove` requests in JSON, and the server's answers, to hold the C library against."""

import functools
import itertools
import json
import random
import re
from collections.abc import Iterator, Sequence
from typing import Any

from cardbots import wire
from cardbots.agents import Roster
from cardbots.agents.dial import LEVELS
from cardbots.agents.personalities import PERSONALITIES
from cardbots.server.embedded import Embedded
from tests.rules import generators
from tests.support import foreign

Json = dict[str, Any]

_AGENTS = [None, *(agent.name for agent in Roster())]
_engine = functools.cache(Embedded)


def served(request: Json | str) -> Json:
    """The server's reply, or its error with `code`, `reason` and `field`."""
    text = request if isinstance(request, str) else json.dumps(request)
    answer = json.loads(_engine().call("cardbots.v1.BotService/GetMove", text))
    return dict(answer.get("reply") or answer["error"])


def shared_part(answer: Json) -> Json:
    """What the library promises to say as the server does."""
    if "code" in answer:
        return {key: answer.get(key, "").lower() for key in ("code", "reason", "field")}
    return {key: value for key, value in answer.items() if key != "trickOdds"} | {
        "stats": {key: value for key, value in answer["stats"].items() if key != "elapsedMs"},
        "warnings": [warning["field"] for warning in answer.get("warnings", ())],
        "candidates": [
            {key: value for key, value in candidate.items() if not key.startswith("reason")}
            for candidate in answer.get("candidates", ())
        ],
    }


def comparable(found: Sequence[Json], expected: Sequence[Json]) -> list[tuple[Json, Json]]:
    """The shared parts of the pairs of answers in which time ended neither search."""
    return [
        (shared_part(ours), shared_part(theirs))
        for ours, theirs in zip(found, expected, strict=True)
        if not any("cutShort" in each.get("stats", ()) for each in (ours, theirs))
    ]


def real_play(count: int, seed: object = "library") -> list[Json]:
    """Positions of both games under random rules, asked about in every way. They are cheap."""
    rng = random.Random(str(seed))
    games = [generators.positions(game, seed, 20 * count, per_game=8) for game in generators.GAMES]
    positions = itertools.chain.from_iterable(zip(*games, strict=True))
    kept = ((view, legal) for view, legal in positions if len(legal) > 1 or rng.random() < 0.1)
    return [
        as_json(view if rng.random() < 0.6 else generators.snapshot(view, rng))
        | _listing(legal, rng)
        | _asking(rng)
        for view, legal in itertools.islice(kept, count)
    ]


def foreign_play(count: int, seed: int = 1) -> list[Json]:
    """Lenient requests from tables whose rules are not ours."""
    rng = random.Random(seed)
    calls = foreign.calls(lambda request: {"move": _any_move(request, rng)}, seed)
    asked = (request | _asking(rng) for _, request, _ in calls if rng.random() < 0.1)
    return list(itertools.islice(asked, count))


def _any_move(request: Json, rng: random.Random) -> Json:
    move = rng.choice(request["allowedMoves"])
    return {"call": "star"} | move if move.get("card") == "whot" else dict(move)


def as_json(view: Any) -> Json:
    return wire.to_dict(wire.view_to_proto(view))


def _listing(legal: Sequence[Any], rng: random.Random) -> Json:
    moves = [wire.to_dict(wire.move_to_proto(move)) for move in legal]
    some = rng.sample(moves, rng.randint(1, len(moves)))
    bare = [{"card": "whot"} if "call" in move else move for move in moves]
    lists = [{}] * 4 + [{"allowedMoves": each} for each in (some, bare)]
    return rng.choice(
        [*lists, *({"allowedMoves": each, "lenient": True} for each in (moves, bare))]
    )


def _asking(rng: random.Random) -> Json:
    agent = rng.choice(_AGENTS)
    request: Json = {"seed": rng.getrandbits(32)} | ({"agent": agent} if agent else {})
    if rng.random() < 0.35:
        request["explain"] = True
    if agent in (None, *LEVELS) and rng.random() < 0.3:
        request["strength"] = rng.choice([0, 100, rng.randint(0, 100), rng.uniform(0, 100)])
    if agent in (None, *LEVELS) and rng.random() < 0.5:
        request["personality"] = rng.choice(list(PERSONALITIES))
    is_costly = "explain" in request or request.get("strength", LEVELS.get(agent or "", 0)) > 70
    if rng.random() < (0.95 if is_costly else 0.3):
        request["limit"] = {"iterations": rng.choice([1, 2, 30, 100, 200]), "timeMs": 9999.5}
    return request


def retyped(request: Json, rng: random.Random) -> str:
    """The same request, as other programs and people write it."""

    def written(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            names = {name: rng.choice([name, _snake_case(name)]) for name in value}
            pairs = [(names[name], written(each, name)) for name, each in value.items()]
            nulls = [("preset", None)] * (key == "rules")
            return dict(nulls + rng.sample(pairs, len(pairs)))
        if isinstance(value, list):
            return [written(each, key) for each in value]
        if isinstance(value, str):
            gap = rng.choice(["-", "_", " ", "\N{NO-BREAK SPACE}"])
            cased = rng.choice([str.upper, str.title, str])(value.replace("-", gap))
            return rng.choice(["{}", " {}\r\n", "\N{IDEOGRAPHIC SPACE}{}\t"]).format(cased)
        if type(value) is int:
            forms = [value, float(value), f"{value}", f"{value:+03}", f"{value}.", f"{value:_}\n"]
            return rng.choice([*forms, f"{value}0e-1"])
        return rng.choice([value, f" {value}"]) if type(value) is float else value

    text = json.dumps(written(request, ""), ensure_ascii=rng.random() < 0.5, indent=1)
    return rng.choice(["", "\N{BYTE ORDER MARK}"]) + text.replace("\n", "\r\n")


def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


_ODD_VALUES = [
    *(None, True, False, [], {}, [[]], [None], [{}], {"seat": 0}, [1] * 300, 0.5, 1e300),
    *(-(2**31), -1, *range(10), 14, 26, 27, 53, 54, 127, 128, 256, 2**31 - 1, 2**32, 2**64),
    *("", " ", "1", "1 ", "1e", "-", "0x1", "1__0", "NaN", "true", "\0", "%s%n", "é" * 999),
    *("AS", "2c", "whot", "cross-4", "star", "star-8", "spades", "none", "h-ard", "a rd", "full"),
]


def mutated(requests: Sequence[Json], seed: object, changes: int = 1) -> Iterator[Json]:
    """Endless requests, each with some values changed, dropped, repeated or taken from another."""
    rng, texts = random.Random(str(seed)), list(map(json.dumps, requests))
    slots = [slot for request in requests for slot in _slots(request)]
    members = [(key, json.dumps(part[key])) for part, key in slots if isinstance(key, str)]
    by_key: dict[str | int, list[str]] = {}
    for key, text in members:
        by_key.setdefault(key, []).append(text)
    while True:
        request = json.loads(rng.choice(texts))
        for _ in range(rng.randint(1, changes)):
            part, key = _some_slot(request, rng)
            way = rng.randrange(8)
            if way == 0 and len(part) > 1:
                del part[key]
            elif way == 1 and isinstance(part, list):
                part.insert(rng.randint(0, len(part)), json.loads(json.dumps(part[key])))
            elif way == 2 and isinstance(part, dict):
                name = rng.choice(list(by_key))
                part[name] = json.loads(rng.choice(by_key[name]))
            elif way < 5 and key in by_key:
                part[key] = json.loads(rng.choice(by_key[key]))
            elif way < 7 and type(part[key]) is int:
                part[key] += rng.choice([-2, -1, 1, 2])
            else:
                part[key] = json.loads(json.dumps(rng.choice(_ODD_VALUES)))
        yield request


def _slots(part: Any) -> Iterator[tuple[Any, Any]]:
    for key in _keys(part):
        yield part, key
        yield from _slots(part[key])


def _keys(part: Any) -> Sequence[Any]:
    return list(part) if isinstance(part, dict) else range(len(part) if type(part) is list else 0)


def _some_slot(request: Json, rng: random.Random) -> tuple[Any, Any]:
    """Mostly within the view. A long history is no likelier than any other field."""
    views = [game for game in generators.GAMES if game in request]
    part, key = request, rng.choice(views * 15 + list(request))
    while _keys(part[key]) and rng.random() < (0.98 if part is request else 0.75):
        part = part[key]
        key = rng.choice(_keys(part))
    return part, key


def garbled(text: bytes, rng: random.Random) -> bytes:
    """With some bytes cut, doubled or changed, and no zero among them."""
    start = rng.randrange(len(text))
    end = start + rng.choice([0, 1, 1, 5, len(text)])
    noise = bytes(rng.choices(range(1, 256), k=rng.randint(0, 3)))
    marks = rng.choice([b'"', b"\\", b"\\u", b"\\ud800", b"[" * 300, b"e999", b"-", b",", b"}"])
    return text[:start] + rng.choice([noise, marks, text[start:end] * 2]) + text[end:]
