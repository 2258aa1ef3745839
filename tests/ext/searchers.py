"""Reaches into the kernel from a view."""

from cardbots.agents.analysis import Analysis
from cardbots.agents.search import Search
from cardbots.rules import Limit
from cardbots.rules.position import position_of


def state(view):
    return position_of(view).state


def search(view, agent):
    position, strategies = position_of(view), agent.without_time_cap()._strategies
    return Search.start(position, strategies[position.game], Limit(), 0)


def searcher(view, agent):
    return search(view, agent).searcher


def _analysis(view, agent, iterations, most_enumeration):
    own = search(view, agent)
    own.searcher.analyse(own.position.legal, iterations, most_enumeration)
    return Analysis(own)


def _by_name(view, analysis):
    moves = position_of(view).moves
    return {str(moves[code]): finding for code, finding in analysis.findings.items()}


def exact(view, agent, most_work=1_000_000):
    analysis = _analysis(view, agent, 1, most_work)
    return _by_name(view, analysis) if analysis.is_exact else None


def sampled(view, agent, iterations):
    analysis = _analysis(view, agent, iterations, 0)
    while analysis.can_go_on:
        analysis.extend(analysis.running)
    return _by_name(view, analysis)
