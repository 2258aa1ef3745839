"""What each level must never get wrong, and what each of its settings does."""

import functools
import itertools
from dataclasses import replace

import pytest

from cardbots.agents import Roster
from cardbots.agents.dial import LEVELS
from cardbots.agents.personalities import PERSONALITIES
from cardbots.rules import Bid, Move, Play, WhistGame, WhistRules, WhistView, WhotRules, WhotView
from tests.agents import provable
from tests.rules import generators

ROSTER = Roster()
HARD = ROSTER["hard"].without_time_cap()
RUTHLESS = HARD.configured(personality="ruthless")
positions = functools.cache(provable.positions)


def moves(agent, view, seeds=8):
    return {str(agent.decide(view, seed=seed).move) for seed in range(seeds)}


@pytest.mark.parametrize("kind", provable.KINDS)
@pytest.mark.parametrize(("level", "count"), [("hard", 20), ("expert", 4)])
def test_a_strong_level_finds_a_provable_move(level, count, kind):
    for seed, (view, right) in enumerate(positions(kind, 20)[:count]):
        assert ROSTER[level].without_time_cap().decide(view, seed=seed).move in right, view


@pytest.mark.parametrize(
    "kind", [provable.top_trumps, provable.whot_kept_for_last, provable.run_out]
)
@pytest.mark.parametrize("level", ["beginner", "easy", "medium"])
def test_a_weak_level_never_throws_away_a_plain_win(level, kind):
    for view, right in positions(kind, 20):
        assert moves(ROSTER[level], view, seeds=5) <= set(map(str, right)), view


@pytest.mark.parametrize("level", ["beginner", "easy", "medium"])
def test_a_weak_level_never_bids_the_impossible(level):
    table = {"seat": 1, "starter": 0, "trump_card": "9S", "bids": [Bid(0, 0)]}
    sure_of_two = WhistView(cards_per_player=4, hand=["AS", "KS", "7D", "8H"], **table)
    cannot_win = WhistView(cards_per_player=1, hand=["7D"], **table)
    assert not moves(ROSTER[level], sure_of_two, seeds=100) & {"bid 0", "bid 1"}
    assert moves(ROSTER[level], cannot_win, seeds=100) == {"bid 0"}


def market_ends(rule, hand, sizes, **more):
    rules = WhotRules.preset("nigerian", empty_market=rule, **more.pop("options", {}))
    usual = {"top_card": "circle-4", "market_size": 1}
    return WhotView(rules=rules, seat=0, hand=hand.split(), hand_sizes=sizes, **usual | more)


LONG_HAND = "circle-3 circle-7 circle-10 circle-11 circle-12 circle-13 triangle-3 triangle-7 "
LONG_HAND += "triangle-10 triangle-11 triangle-12 triangle-13"
WINS_AT_THE_MARKETS_END = {
    "the last card": (market_ends("fewest-cards", "circle-13 square-11", [2, 4]), "draw"),
    "from a long hand": (market_ends("fewest-cards", LONG_HAND, [12, 14]), "draw"),
    "on the count": (market_ends("count", "circle-3 square-3", [2, 14]), "draw"),
    "by taking a pick": (
        market_ends(
            "fewest-cards",
            "star-2 square-11 cross-7",
            [3, 6],
            top_card="circle-2",
            pending_pick=2,
            market_size=2,
        ),
        "draw",
    ),
    "after a hold on": (
        market_ends("fewest-cards", "circle-1 circle-13 square-11 star-7", [4, 5]),
        "circle-1",
    ),
    "by sending them": (
        market_ends("fewest-cards", "circle-14 circle-13 star-7", [3, 2]),
        "circle-14",
    ),
}


@pytest.mark.parametrize("case", WINS_AT_THE_MARKETS_END)
def test_every_level_and_personality_takes_a_certain_win_at_the_markets_end(case):
    view, winning = WINS_AT_THE_MARKETS_END[case]
    for level, personality in itertools.product(LEVELS, PERSONALITIES):
        agent = ROSTER[level].configured(personality=personality, iterations=40)
        assert moves(agent, view, seeds=3) == {winning}, (level, personality)


def test_a_deal_is_not_won_on_fewest_cards_at_the_price_of_the_match():
    view = market_ends(
        "fewest-cards", "circle-13 star-7", [2, 4], scores=[80, 0], options={"match": "elimination"}
    )
    assert moves(HARD, view) == {"circle-13"}


def test_the_levels_are_points_on_the_dial():
    for name, strength in LEVELS.items():
        for game in ("whist", "whot"):
            assert ROSTER["hard"].configured(strength=strength).settings(game) == (
                ROSTER[name].settings(game)
            )
    assert ROSTER.default.name == "medium"


@pytest.mark.parametrize("game", ["whist", "whot"])
def test_no_turn_of_the_dial_upwards_weakens_a_setting(game):
    dial = [HARD.configured(strength=strength).settings(game) for strength in range(0, 101, 4)]
    signs = {"iterations": 1, "memory": 1, "inference": 1, "foresight": 1, "carelessness": -1}
    for key, sign in (signs | ({"misjudgement": -1} if game == "whist" else {})).items():
        values = [sign * settings[key] for settings in dial]
        assert values == sorted(values)
        assert values[0] < values[-1]


def test_weak_levels_pay_more_for_a_turn():
    levels = ("beginner", "easy", "medium", "hard")
    beginner, easy, medium, hard = (ROSTER[name].settings("whot")["turn_cost"] for name in levels)
    assert beginner > easy > medium == hard > 0


def test_boldness_raises_bids():
    views = [WhistGame(WhistRules(round_sizes=(5,)), seed=seed).view() for seed in range(40)]

    def total(boldness):
        agent = HARD.configured(boldness=boldness, iterations=200)
        return sum(agent.decide(view, seed=1).move.bid for view in views)

    assert total(-1) < total(0) < total(1)


def test_among_cards_that_play_alike_the_lowest_goes():
    view = WhistView(
        seat=3,
        starter=0,
        cards_per_player=3,
        trump_card="9S",
        hand=["KD", "QD", "JD"],
        bids=[Bid(seat, 1) for seat in range(4)],
        plays=[Play(0, "7D"), Play(1, "8D"), Play(2, "9D")],
    )
    assert moves(HARD, view) == {"JD"}


class TestMatchPlay:
    """In the last round, with a card that will probably lose."""

    VIEW = WhistView(
        rules=WhistRules(round_sizes=(1,), hook=False),
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="7S",
        hand=["JS"],
        bids=[Bid(0, 0), Bid(1, 1), Bid(2, 1)],
        round=1,
    )

    def test_it_takes_the_long_shot_when_only_that_can_win_the_match(self):
        chance = replace(self.VIEW, scores=[5, -200, -200, 0])
        assert moves(HARD, chance) == {"bid 1"}
        assert moves(HARD.configured(match_play=0), chance) == {"bid 0"}

    def test_it_takes_a_long_shot_of_a_few_in_a_hundred(self):
        view = replace(self.VIEW, hand=["8S"], scores=[5, -200, -200, 0])
        assert moves(HARD, view) == {"bid 1"}
        assert moves(HARD, replace(view, scores=[500, -200, -200, 0])) == {"bid 0"}

    def test_plain_choices_in_a_large_last_round_take_a_part_of_the_budget(self):
        game, done = WhistGame(WhistRules(round_sizes=(7,)), seed=1), []
        while not game.is_over:
            decision = HARD.decide(game.view(), seed=1)
            done += filter(None, [decision.stats.iterations])
            game.play(decision.move)
        assert sum(done) / len(done) < HARD.settings("whist")["iterations"] / 2

    def test_a_leader_gives_up_points_to_stay_ahead(self):
        """The trick is probably ours. If it is seat 0's, a bid for it loses the match."""
        bids = [Bid(0, 1), Bid(1, 0), Bid(2, 0)]
        view = replace(self.VIEW, hand=["KS"], bids=bids, scores=[0, -200, -200, 15])
        assert moves(HARD, view) == {"bid 0"}
        assert moves(HARD.configured(match_play=0), view) == {"bid 1"}

    def test_near_the_limit_it_sheds_enough_to_stay_in(self):
        view = WhotView(
            seat=0,
            hand=["circle-14", "circle-1", "cross-2"],
            hand_sizes=[3, 1],
            top_card="circle-3",
            scores=[92, 40],
        )
        assert moves(HARD, view) == {"circle-14"}


class TestWhotSettings:
    VIEW = WhotView(
        rules=WhotRules(match="single"),
        seat=0,
        hand=["whot", "star-1", "star-2", "cross-10", "triangle-12"],
        hand_sizes=[5, 9],
        top_card="circle-3",
    )

    def test_hold_back_draws_to_keep_a_whot(self):
        assert moves(RUTHLESS, self.VIEW) == {"draw"}
        assert "draw" not in moves(RUTHLESS.configured(hold_back=False), self.VIEW)

    def test_dearer_turns_mean_fewer_draws_by_choice(self):
        views = [view for view, _ in generators.positions("whot", seed="pace", count=200)]

        def draws(turn_cost):
            agent = RUTHLESS.configured(turn_cost=turn_cost, iterations=60)
            return sum(agent.decide(view, seed=1).move.draw for view in views)

        assert draws(0.01) < draws(0)

    def test_without_suit_call_the_longest_suit_is_called(self):
        agent = HARD.configured(hold_back=False, suit_call=False)
        assert moves(agent, self.VIEW) == {"whot star"}

    def test_the_draw_is_taken_if_the_caller_allows_nothing_else(self):
        agent = HARD.configured(hold_back=False)
        assert agent.decide(self.VIEW, allowed_moves=["draw"]).move == Move(draw=True)
