"""The limits, names and messages that the library shares with the server."""

import json
import typing
from collections.abc import Iterable

from cardbots.agents import Roster
from cardbots.agents.dial import COACH, LEVELS
from cardbots.agents.personalities import PERSONALITIES
from cardbots.agents.roster import agent_to_answer
from cardbots.rules.decision import MOST_ITERATIONS, ValueUnit
from cardbots.rules.faults import CAUSES, REMEDIES
from cardbots.server.config import ServerConfig
from cardbots.wire import DEEPEST, DISREGARDED, NEAREST, Status
from cardbots.wire.lists import LONGEST_LIST
from native.builder.paths import Files

_CYTHON_TYPES = {int: "const int", str: "const char*", tuple: "const char**"}


def word_files() -> Files:
    header, pxd = ["#pragma once"], ['cdef extern from "constants.h":']
    for name, value in _constants().items():
        if isinstance(value, tuple):
            header.append(f"#define {name} ((const char *[]){{{_texts(value)}}})")
        else:
            header.append(f"#define {name} {json.dumps(value)}")
        pxd.append(f"    {_CYTHON_TYPES[type(value)]} {name}")
    causes = [
        (code, cause.text, Status.of(cause.error("", "")).reason if cause.error else "")
        for code, cause in CAUSES.items()
    ]
    remedies = [(code, text, "") for code, text in REMEDIES.items()]
    faults = [_table("CAUSES", causes), _table("REMEDIES", remedies)]
    parts = {"constants.h": header, "constants.pxd": pxd, "faults.h": faults}
    return {name: "\n".join(lines) + "\n" for name, lines in parts.items()}


def _constants() -> dict[str, int | str | tuple[str, ...]]:
    roster, server = Roster(), ServerConfig()
    agents = [agent.name for agent in roster]
    return {
        "MOST_BYTES": server.max_request_bytes,
        "MOST_MS": int(server.max_time_ms),
        "DEEPEST": DEEPEST,
        "LONGEST_LIST": LONGEST_LIST,
        "MOST_ITERATIONS": MOST_ITERATIONS,
        "MOST_STRENGTH": max(LEVELS.values()),
        "AGENTS": ", ".join(agents),
        "LEVELS": sum(1 << agents.index(name) for name in LEVELS),
        "DEFAULT_AGENT": agents.index(roster.default.name),
        "HINT_AGENT": agents.index(agent_to_answer(roster, None, explain=True, strength=None).name),
        "COACH": agents.index(COACH),
        "COACH_STRENGTH": LEVELS[COACH],
        "PERSONALITIES": ", ".join(PERSONALITIES),
        "VALUE_UNITS": typing.get_args(ValueUnit),
        "DISREGARDED": DISREGARDED,
        "NEAREST": NEAREST,
    }


def _texts(texts: Iterable[str]) -> str:
    return ", ".join(map(json.dumps, texts))


def _table(name: str, rows: Iterable[tuple[str, ...]]) -> str:
    """The last row stands for any code that is missing."""
    lines = "".join(f"    {{{_texts(row)}}},\n" for row in rows)
    return f'static const Words {name}[] = {{\n{lines}    {{NULL, "is at fault", ""}},\n}};'
