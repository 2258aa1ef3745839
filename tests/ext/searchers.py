"""Reaches into the kernel from a view."""

from cardbots.agents.findings import enumerated, merged
from cardbots.agents.search import Search
from cardbots.rules import Limit
from cardbots.rules.position import position_of


def state(view):
    return position_of(view).state


def search(view, agent):
    position, strategies = position_of(view), agent.without_time_cap()._strategies
    return Search(position, strategies[position.game], Limit(), 0, None, 0)


def searcher(view, agent):
    return search(view, agent).searcher


def _by_name(view, findings):
    moves = position_of(view).moves
    return findings and {str(moves[code]): finding for code, finding in findings.items()}


def exact(view, agent, most_work=1_000_000):
    own = search(view, agent)
    return _by_name(view, enumerated(own, own.position.legal, most_work))


def sampled(view, agent, iterations):
    own = search(view, agent)
    ((found, _),) = own.run(
        own.searchers(iterations), iterations, lambda each, s: each.sample(own.position.legal, s)
    )
    return _by_name(view, merged([found]))
