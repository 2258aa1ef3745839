"""The methods that an agent can choose a move by. The levels' own is `Chooser.pick`."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from cardbots.agents.chooser import Chooser, Pick
from cardbots.agents.registry import SPECS
from cardbots.agents.search import Search
from cardbots.agents.settings import Method, Settings
from cardbots.agents.strategy import Strategy


def pick_move(chooser: Chooser[Any, Any]) -> Pick:
    moves, method = chooser.search.position.legal, chooser.search.settings.method
    if moves.bit_count() == 1:
        return Pick(moves.bit_length() - 1)
    return _METHODS["heuristic" if chooser.leaves_to_rules_of_thumb else method](chooser)


def _at_random(chooser: Chooser[Any, Any]) -> Pick:
    search = chooser.search
    return Pick(search.strategy.kernel.random_move(chooser.random_moves(), search.seed))


@functools.cache
def rules_of_thumb(game: str) -> Strategy[Settings]:
    # They read the history, but a search with no inference is not shown it.
    return Strategy(game, SPECS[game].settings(method="heuristic", inference=0.5))


def ranked_by_rules_of_thumb(search: Search[Any, Any]) -> list[int]:
    searcher = rules_of_thumb(search.strategy.game).searcher(search.position.state, 0)
    values = searcher.advantages(search.position.legal)
    return sorted(values, key=lambda move: -values[move])


def _by_ismcts(chooser: Chooser[Any, Any]) -> Pick:
    search, moves, most = chooser.search, chooser.search.position.legal, chooser.search.iterations
    visits: Counter[int] = Counter()
    totals: defaultdict[int, float] = defaultdict(float)
    for found in search.run(search.searchers(most), most, lambda s, seed: s.ismcts(moves, seed)):
        for move, (count, total) in found.items():
            visits[move] += count
            totals[move] += total
    best = max(visits, key=lambda move: (visits[move], totals[move]))
    return Pick(best, visits, cut_short=visits.total() < most)


_METHODS: Mapping[Method, Callable[[Chooser[Any, Any]], Pick]] = {
    "random": _at_random,
    "heuristic": lambda chooser: Pick(ranked_by_rules_of_thumb(chooser.search)[0]),
    "ismcts": _by_ismcts,
    "guided": Chooser.pick,
}
