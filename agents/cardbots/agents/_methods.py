"""The methods that an agent can choose a move by. The levels' own is in `_guided`."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from cardbots.agents._guided import by_guided_search
from cardbots.agents.registry import SPECS
from cardbots.agents.search import Result, Search
from cardbots.agents.settings import Method, Settings
from cardbots.agents.strategy import Strategy
from cardbots.rules.cards import members


def find_move(search: Search[Any, Any]) -> Result:
    moves, method = search.position.legal, search.settings.method
    # A forced bid that is to be explained still has odds worth finding.
    if moves.bit_count() == 1 and not (search.explain and search.is_bid):
        move = moves.bit_length() - 1
        return Result(move, candidates=(search.candidate(move),) if search.explain else ())
    return _METHODS["heuristic" if search.leaves_to_rules_of_thumb else method](search)


def _at_random(search: Search[Any, Any]) -> Result:
    move = search.strategy.kernel.random_move(search.random_moves(), search.seed)
    if not search.explain:
        return Result(move)
    ranked = sorted(members(search.position.legal), key=lambda other: other != move)
    return _explained(search, Result(move), ranked)


@functools.cache
def rules_of_thumb(game: str) -> Strategy[Settings]:
    # They read the history, but a search with no inference is not shown it.
    return Strategy(game, SPECS[game].settings(method="heuristic", inference=0.5))


def _by_rules_of_thumb(search: Search[Any, Any]) -> Result:
    strategy = rules_of_thumb(search.strategy.game)
    searcher = strategy.searcher(search.position.state, search.seed)
    values = searcher.advantages(search.position.legal)
    ranked = sorted(values, key=lambda move: -values[move])
    if not search.explain:
        return Result(ranked[0])
    if not search.is_bid:
        return _explained(search, Result(ranked[0]), ranked)
    points = {bid: value * searcher.value_per_utility for bid, value in values.items()}
    return _explained(search, Result(ranked[0], value_unit="points"), ranked, points)


def _by_ismcts(search: Search[Any, Any]) -> Result:
    visits: Counter[int] = Counter()
    totals: defaultdict[int, float] = defaultdict(float)
    for results in search.run(search.strategy.kernel.Searcher.ismcts, search.position.legal):
        for move, (count, total) in results.items():
            visits[move] += count
            totals[move] += total
    ranked = sorted(visits, key=lambda move: (visits[move], totals[move]), reverse=True)
    done = visits.total()
    result = Result(ranked[0], done, cut_short=done < search.iterations)
    if not search.explain:
        return result
    means = {move: totals[move] / visits[move] for move in ranked}
    ranked[1:] = sorted(ranked[1:], key=lambda move: -means[move])
    ranked += [move for move in members(search.position.legal) if move not in visits]
    result = result._replace(value_unit=search.value_unit)
    return _explained(search, result, ranked, means, visits)


def _explained(
    search: Search[Any, Any],
    result: Result,
    ranked: list[int],
    values: dict[int, float] | None = None,
    visits: Counter[int] | None = None,
) -> Result:
    candidates = tuple(
        search.candidate(move, values.get(move) if values else None, visits[move] if visits else 0)
        for move in ranked
    )
    return result._replace(candidates=candidates, trick_odds=search.trick_odds())


_METHODS: Mapping[Method, Callable[[Search[Any, Any]], Result]] = {
    "random": _at_random,
    "heuristic": _by_rules_of_thumb,
    "ismcts": _by_ismcts,
    "guided": by_guided_search,
}
