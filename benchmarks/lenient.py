"""Whether a lenient caller always gets one of its own moves, and how good that move is.

Whole deals are played by the tables of `tests/support/foreign.py`. Each request goes through the
wire's JSON reader, as it would in the server, to one of the built-in agents on a small budget.

For the loss, `hard` plays one seat of each deal against players who take any card that they may.
It plays the deal again with each request put into terms that our rules have, where there are any.

`told_the_preset` is `hard` for the arena, told only the nearest preset of its table.
"""

import itertools
import json
import random
import statistics
import sys
from collections import Counter
from collections.abc import Callable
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
DEALS = 1000
LOSS_ITERATIONS = 64

Json = dict[str, Any]
Player = Callable[[Json, int], Json]


def told_the_preset(view: View, seed: int) -> Move:
    presets: list[Any] = [view.rules.preset(name) for name in view.rules.PRESETS]
    nearest = min(presets, key=lambda preset: len(changes(view.rules, preset)))
    told = replace(view, rules=nearest)
    return HARD.decide(told, seed=seed, allowed_moves=view.legal_moves(), lenient=True).move


def answer(document: Json, agent: str, iterations: int, seed: int, *, explain: bool) -> Json:
    request, _ = wire.read_request(wire.JSON.decode(json.dumps(document), GetMoveRequest)[0])
    decision = ROSTER[agent].decide(
        request.view,
        limit=Limit(iterations=iterations),
        seed=seed,
        explain=explain,
        allowed_moves=request.allowed_moves,
        lenient=True,
    )
    return wire.to_dict(wire.decision_to_proto(decision))


def lenient(request: Json, seed: int) -> Json:
    move: Json = answer(request, "hard", LOSS_ITERATIONS, seed, explain=False)["move"]
    return move


def any_card(request: Json, seed: int) -> Json:
    """It bids its share of the tricks, and draws only when it must."""
    allowed: list[Json] = request["allowedMoves"]
    if "bid" in allowed[0]:
        return allowed[round((len(allowed) - 1) / len(request["whist"]["tricksWon"]))]
    return random.Random(seed).choice([move for move in allowed if "card" in move] or allowed)


def with_its_numbers(request: Json, seed: int) -> Json:
    rules = request["whot"]["rules"] | foreign.OTHER_NUMBERS
    return lenient(request | {"whot": request["whot"] | {"rules": rules}}, seed)


def in_the_order_of_play(request: Json, seed: int) -> Json:
    """It is told which way the turn goes now, but not that a card can turn it."""
    reverses = sum(turn.get("card", "").endswith("-12") for turn in request["whot"]["history"])
    return lenient(foreign.mirrored(request) if reverses % 2 else request, seed)


def with_the_dealers_trump(request: Json, seed: int) -> Json:
    rules = request["whist"]["rules"] | {"trumpFrom": "dealer"}
    return lenient(request | {"whist": request["whist"] | {"rules": rules}}, seed)


TOLD_THE_TRUTH: dict[str, tuple[Player, Json]] = {
    "other action numbers": (with_its_numbers, {}),
    "a reverse card": (in_the_order_of_play, {}),
    "unmentioned penalties": (lenient, {"tells": True}),
    "anticlockwise": (lambda request, seed: lenient(foreign.mirrored(request), seed), {}),
    "the dealer keeps the trump card": (with_the_dealers_trump, {}),
}
"""A player, and what its table does differently."""


def result(name: str, deal: int, player: Player, options: Json) -> float:
    """That of seat 1, which is in every deal. A win at Whot counts 100."""
    game = "whot" if name in foreign.WHOT_TABLES else "whist"
    usual: Any = (foreign.WHOT_TABLES | foreign.WHIST_TABLES)[name]
    start = foreign.foreign_whot if game == "whot" else foreign.foreign_whist
    table, move = start(random.Random(deal), **usual, **options), None
    try:
        for seed in itertools.count(deal * 1000):
            request = table.send(move)
            move = (player if request[game]["seat"] == 1 else any_card)(request, seed)
    except StopIteration as end:
        return float(end.value[1] * (100 if game == "whot" else 1))
    raise AssertionError


def gain(results: list[float], others: list[float]) -> str:
    gains = [one - other for one, other in zip(results, others, strict=True)]
    margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
    return f"{statistics.mean(gains):+.2f} ± {margin:.2f}"


def losses(deals: int) -> None:
    print(f"\nOver {deals:,} deals, in points a round of Whist, and wins in 100 deals of Whot:\n")
    print("| Table | Lenient | Over any card | Over the true rules |\n|---|---|---|---|")
    for name in foreign.WHOT_TABLES | foreign.WHIST_TABLES:
        players = [(lenient, {}), (any_card, {}), *filter(None, [TOLD_THE_TRUTH.get(name)])]
        own, *others = ([result(name, deal, *each) for deal in range(deals)] for each in players)
        gains = [*(gain(own, other) for other in others), "cannot be told"][:2]
        print(f"| {name} | {statistics.mean(own):.2f} | {' | '.join(gains)} |", flush=True)


def answers(count: int) -> None:
    seeds = itertools.count()

    def by_each_agent(document: Json) -> Json:
        seed = next(seeds)
        return answer(document, AGENTS[seed % len(AGENTS)], 20, seed, explain=True)

    calls, warned, outside = Counter[str](), Counter[str](), Counter[str]()
    for name, request, reply in itertools.islice(foreign.calls(by_each_agent, "bench"), count):
        calls[name] += 1
        warned[name] += "warnings" in reply
        allowed = request["allowedMoves"]
        outside[name] += foreign.as_listed(reply["move"], allowed) not in allowed
    print("| Table | Calls | With a warning | Outside `allowedMoves` |\n|---|---|---|---|")
    for name, count in calls.items():
        print(f"| {name} | {count:,} | {warned[name] / count:.0%} | {outside[name]} |")
    print(f"\nNo error in {calls.total():,} calls.")


def run(quick: bool) -> None:
    answers(500 if quick else CALLS)
    losses(2 if quick else DEALS)


if __name__ == "__main__":
    run("--quick" in sys.argv)
