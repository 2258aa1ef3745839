"""Seeded duplicate games, with margins wide enough that only a weaker bot fails them."""

import functools
import statistics

import pytest

from cardbots.agents import Roster
from cardbots.rules.table import TableSetup

ROSTER = Roster()
WHIST = TableSetup.of("whist", {"roundSizes": [3, 5]}, 3)
WHOT = TableSetup.of("whot", {"match": "single"})
FOREHEAD = TableSetup.of(
    "whist", {"roundSizes": [1], "oneCardRounds": "forehead", "hook": False}, 3
)


def played(table, agent, field, games):
    """Each finished game with the agent's seat, which goes round the table on the same cards."""
    for deal in range(games):
        for seat in range(table.players):
            game = table.deal(f"strength {deal}")
            while not game.is_over:
                mover = agent if game.to_move == seat else field
                game.play(mover.decide(game.view(), seed=deal).move)
            yield game, seat


def lead(agent, field, games, table=WHIST):
    """Points a match above the mean of the table."""
    finished = played(table, agent, field, games)
    return statistics.mean(g.scores[seat] - statistics.mean(g.scores) for g, seat in finished)


def share_won(agent, field, games):
    return statistics.mean(s in g.outcome.winners for g, s in played(WHOT, agent, field, games))


@functools.cache
def level(name, **changes):
    """On at most 150 iterations, to keep this quick."""
    agent = ROSTER[name].without_time_cap()
    budgets = {
        game: {"iterations": min(150, agent.settings(game)["iterations"])}
        for game in ("whist", "whot")
    }
    return agent.configured(**budgets).configured(**changes)


@pytest.mark.parametrize(
    ("name", "points", "share"),
    [
        ("beginner", 10, 0.56),
        ("easy", 25, 0.6),
        ("medium", 30, 0.66),
        ("hard", 30, 0.72),
    ],
)
def test_each_level_beats_random_by_a_wide_margin(name, points, share):
    assert lead(level(name), ROSTER["random"], 25) > points
    assert share_won(level(name), ROSTER["random"], 300 if name == "beginner" else 75) > share


def test_the_networks_are_worth_much():
    def against_rules_of_thumb(**changes):
        agent = level("hard", iterations=40, personality="ruthless", **changes)
        return share_won(agent, ROSTER["heuristic"], 50)

    assert against_rules_of_thumb() > against_rules_of_thumb(networks=False) + 0.05


def test_inference_is_worth_points():
    """With a card on one's forehead, the others' bids tell what it is."""

    def against_rules_of_thumb(**changes):
        agent = ROSTER["hard"].configured(match_play=0, **changes)
        return lead(agent, ROSTER["heuristic"], 200, FOREHEAD)

    assert against_rules_of_thumb() > against_rules_of_thumb(inference=0) + 2
