"""Whether a lenient caller always gets one of its own moves, whatever its table's rules.

Whole deals are played by the tables of `tests/support/foreign.py`. Each request goes through the
wire's JSON reader, as it would in the server, to one of the built-in agents on a small budget.

`told_the_preset` is `hard` for the arena, told only the nearest preset of its table.
"""

import itertools
import json
import sys
from collections import Counter
from dataclasses import replace
from typing import Any

from cardbots import wire
from cardbots.agents import Roster
from cardbots.rules import Limit, Move, View
from cardbots.rules.options import changes
from cardbots.v1.bot_service_pb2 import GetMoveRequest
from tests.support import foreign

ROSTER = Roster()
HARD = ROSTER["hard"].without_time_cap()
AGENTS = ("hard", "ismcts", "beginner", "heuristic", "random")
CALLS = 100_000


def told_the_preset(view: View, seed: int) -> Move:
    presets: list[Any] = [view.rules.preset(name) for name in view.rules.PRESETS]
    nearest = min(presets, key=lambda preset: len(changes(view.rules, preset)))
    told = replace(view, rules=nearest)
    return HARD.decide(told, seed=seed, allowed_moves=view.legal_moves(), lenient=True).move


def run(quick: bool) -> None:
    seeds = itertools.count()

    def answer(document: dict[str, Any]) -> dict[str, Any]:
        request, _ = wire.read_request(wire.JSON.decode(json.dumps(document), GetMoveRequest)[0])
        seed = next(seeds)
        decision = ROSTER[AGENTS[seed % len(AGENTS)]].decide(
            request.view,
            limit=Limit(iterations=20),
            seed=seed,
            explain=True,
            allowed_moves=request.allowed_moves,
            lenient=True,
        )
        return wire.to_dict(wire.decision_to_proto(decision))

    calls, warned, outside = Counter[str](), Counter[str](), Counter[str]()
    for name, request, reply in itertools.islice(
        foreign.calls(answer, "bench"), 500 if quick else CALLS
    ):
        calls[name] += 1
        warned[name] += "warnings" in reply
        allowed = request["allowedMoves"]
        outside[name] += foreign.as_listed(reply["move"], allowed) not in allowed
    print("| Table | Calls | With a warning | Outside `allowedMoves` |\n|---|---|---|---|")
    for name, count in calls.items():
        print(f"| {name} | {count:,} | {warned[name] / count:.0%} | {outside[name]} |")
    print(f"\nNo error in {calls.total():,} calls.")


if __name__ == "__main__":
    run("--quick" in sys.argv)
