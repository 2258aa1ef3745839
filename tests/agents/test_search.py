"""Budgets, stopping and threads, which both searches must honour."""

import signal
import threading
import time

import pytest

from cardbots.agents import Roster, StopFlag
from cardbots.rules import InputError, Limit, WhistGame, WhistRules, WhistView, WhotGame, WhotView
from tests.ext import searchers

ENDLESS = Limit(iterations=10_000_000)
VIEWS = {
    "whist": WhistGame(WhistRules(round_sizes=(7,)), seed=1).view(),
    "whot": WhotGame(seed=1).view(),
}


@pytest.fixture(params=["ismcts", "hard"])
def agent(request):
    return Roster()[request.param]


@pytest.fixture(params=VIEWS)
def view(request):
    return VIEWS[request.param]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("iterations", [1, 2, 7, 501])
def test_the_iterations_asked_for_are_done(agent, view, iterations, threads):
    limit = Limit(iterations=iterations)
    decision = agent.configured(threads=threads).decide(view, limit=limit, explain=True)
    assert (decision.stats.iterations, decision.stats.cut_short) == (iterations, False)
    assert sum(candidate.visits for candidate in decision.candidates) == iterations
    assert {candidate.move for candidate in decision.candidates} == set(view.legal_moves())


def test_a_time_cap_cuts_a_long_search_short(agent, view):
    decision = agent.decide(view, limit=Limit(iterations=10_000_000, time_ms=5))
    assert decision.stats.cut_short
    assert decision.move in view.legal_moves()


def test_a_time_cap_that_is_not_reached_changes_nothing(agent, view):
    def candidates(limit):
        return agent.without_time_cap().decide(view, seed=3, limit=limit, explain=True).candidates

    assert candidates(Limit(time_ms=60_000)) == candidates(Limit())


def test_another_thread_runs_during_a_search_and_can_stop_it(agent, view):
    stop = StopFlag()
    threading.Timer(0.02, stop.set).start()
    decision = agent.configured(threads=2).decide(view, limit=ENDLESS, stop=stop)
    assert decision.stats.cut_short
    assert decision.move in view.legal_moves()


def test_a_search_stopped_before_it_starts_still_moves(agent, view):
    stop = StopFlag()
    stop.set()
    decision = agent.decide(view, limit=ENDLESS, stop=stop, explain=True)
    assert 0 < decision.stats.iterations <= 16
    assert decision.move in view.legal_moves()


def test_a_forced_move_needs_no_search(agent):
    view = WhotView(seat=0, hand=["star-1", "star-2"], hand_sizes=[2, 2], top_card="circle-7")
    decision = agent.decide(view, limit=ENDLESS)
    assert (decision.move.draw, decision.draw_count, decision.stats.iterations) == (True, 1, 0)


def test_a_search_goes_on_when_its_tree_is_full(agent, view):
    search = searchers.search(view, agent.configured(iterations=3000))
    search.searcher.limit_trees(1 << 14)
    assert search.pick().iterations == 3000


def test_a_fresh_seed_is_reported_and_repeats_the_search(agent, view):
    first = agent.decide(view, limit=Limit(iterations=100), explain=True)
    again = agent.decide(view, limit=Limit(iterations=100), explain=True, seed=first.stats.seed)
    assert again.candidates == first.candidates


@pytest.mark.parametrize("seed", [-1, 2**32, "7", 1.0])
def test_a_seed_outside_32_bits_is_refused(seed):
    with pytest.raises(InputError, match=r"^seed: must be a whole number from 0 to 4294967295"):
        Roster()["random"].decide(VIEWS["whot"], seed=seed)


def test_random_draws_only_when_it_must_and_counts_each_call():
    view = WhotView(seat=0, hand=["whot", "star-1"], hand_sizes=[2, 2], top_card="star-7")
    moves = [Roster()["random"].decide(view, seed=seed).move for seed in range(1200)]
    assert set(moves) == {move for move in view.legal_moves() if not move.draw}
    assert 150 < sum(move.card == "star-1" for move in moves) < 250


def test_one_seed_sent_with_every_move_rolls_fresh_dice_each_time():
    views = [WhistGame(WhistRules(round_sizes=(5,)), seed=seed).view() for seed in range(120)]
    for seed in 1, 2:
        assert {Roster()["random"].decide(view, seed=seed).move.bid for view in views} == {
            *range(6)
        }

    careless, careful = (Roster()["medium"].configured(carelessness=each) for each in (0.2, 0))

    def slips(seed):
        moves = ((a.decide(v, seed=seed).move for a in (careless, careful)) for v in views)
        return sum(own != best for own, best in moves)

    counts = [slips(seed) for seed in range(6)]
    assert max(counts) < 1.7 * min(counts)


def test_fresh_seeds_do_not_repeat():
    seeds = [Roster()["random"].decide(VIEWS["whot"]).stats.seed for _ in range(2100)]
    assert len(set(seeds)) > 2090
    assert 2**31 < max(seeds) < 2**32


class TestThrift:
    HARD = Roster()["hard"].without_time_cap()
    PLAIN = WhistView(seat=0, starter=0, cards_per_player=2, trump_card="9S", hand=["AS", "KS"])

    def spent(self, agent=HARD, view=PLAIN, **asked):
        stats = agent.decide(view, seed=1, **asked).stats
        assert not stats.cut_short
        return stats.iterations

    def test_a_plain_choice_takes_little_of_the_budget_and_a_close_one_much(self):
        rules = WhistRules(round_sizes=(5,) * 3)
        closest = max(self.spent(view=WhistGame(rules, seed=seed).view()) for seed in range(10))
        assert 20 * self.spent() < closest

    def test_iterations_that_are_named_are_spent(self):
        assert self.spent(limit=Limit(iterations=900)) == 900
        assert self.spent(self.HARD.configured(iterations=900)) == 900
        assert self.spent(self.HARD.configured(iterations=900, thrift=5)) < 900

    def test_a_hint_is_for_the_same_move(self, view):
        plain, hint = (self.HARD.decide(view, seed=2, explain=each) for each in (False, True))
        assert plain.move == hint.move


def test_the_tree_mends_our_later_moves():
    """With the rules of thumb for a policy, there is much to mend."""
    agent = Roster()["hard"].without_time_cap().configured(networks=False, prior_weight=5)
    rules = WhistRules(players=2, round_sizes=(4,) * 3)
    views = [WhistGame(rules, seed=seed).view() for seed in range(6)]

    def worth(exploration):
        searcher = agent.configured(exploration=exploration, iterations=6000)
        return sum(searcher.decide(v, seed=1, explain=True).candidates[0].value for v in views)

    assert worth(1) > worth(0) + 6


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer's signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_search_and_all_its_threads(agent, threads):
    agent, view = agent.configured(threads=threads), WhotGame(players=6, seed=1).view()
    running, spent, stop = threading.active_count(), time.process_time(), StopFlag()
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt):
            agent.decide(view, limit=ENDLESS, stop=stop)
    finally:
        signal.signal(signal.SIGALRM, usual)
    assert time.process_time() - spent < 5  # The whole search takes a minute or so.
    assert threading.active_count() <= running
    assert not stop.is_set()
