"""Each personality is what its name says, and a request can ask for one."""

import functools
import statistics
from collections import Counter
from dataclasses import replace

import pytest

from cardbots.agents import ConfigError, Roster
from cardbots.agents.dial import LEVELS
from cardbots.arena.games import SPECS
from cardbots.arena.games.spec import add_tallies
from cardbots.rules import (
    Bid,
    MoveRequest,
    Play,
    WhistGame,
    WhistRules,
    WhistView,
    WhotGame,
    WhotRules,
    WhotView,
)

ROSTER = Roster()
HARD = ROSTER["hard"].without_time_cap()
NIGERIAN = WhotRules.preset("nigerian")


def moves(agent, view, seeds=5):
    return {str(agent.decide(view, seed=seed).move) for seed in range(seeds)}


@functools.cache
def at_whot(level, personality, opponent="heuristic", deals=30):
    """Its style figures over Nigerian deals, with its shares of wins and of attacks."""
    agent = ROSTER[level].configured(personality=personality, iterations=40).without_time_cap()
    tallies = Counter()
    for deal in range(deals):
        game = WhotGame(NIGERIAN, seed=deal)
        while not game.is_over:
            mover, legal = agent if game.to_move == 0 else ROSTER[opponent], game.legal_moves()
            move = mover.decide(game.view(), seed=game.view().turn + 1000 * deal).move
            if mover is agent:
                add_tallies(tallies, SPECS["whot"].note_move(game, legal, move))
                attacks = [m for m in legal if str(m).endswith(("-2", "-5", "-8", "-14"))]
                if attacks and len(legal) > len(attacks) + 1:
                    tallies.update(chances=1, attacks=move in attacks)
            game.play(move)
        tallies["wins"] += 0 in game.outcome.winners
    shares = {"wins": tallies["wins"] / deals, "attacks": tallies["attacks"] / tallies["chances"]}
    return SPECS["whot"].style(tallies) | shares


@pytest.mark.parametrize("level", ["beginner", "hard"])
def test_a_natural_level_neither_hoards_nor_bluffs(level):
    style = at_whot(level, "natural")
    assert style["draw_by_choice_rate"] < 7
    assert style["largest_hand_drawn_from"] <= 10
    assert style["unheld_call_rate"] == 0
    assert style["pick_defence_rate"] > 90


def test_ruthless_hoards():
    assert at_whot("hard", "ruthless")["draw_by_choice_rate"] > 10


def test_aggressive_attacks_most_and_gentle_least():
    gentle, natural, aggressive = (
        at_whot("hard", name)["attacks"] for name in ("gentle", "natural", "aggressive")
    )
    assert gentle + 0.1 < natural < aggressive - 0.1


def test_gentle_lets_a_learner_win():
    assert (
        at_whot("beginner", "gentle", "random", 150)["wins"]
        < at_whot("beginner", "natural", "random", 150)["wins"] - 0.1
    )


def test_cautious_sheds_its_high_card():
    view = WhotView(
        rules=WhotRules(match="single"),
        seat=0,
        hand=["circle-1", "circle-14", "cross-1", "square-14", "star-3", "triangle-5"],
        hand_sizes=[6, 6],
        top_card="circle-7",
    )
    assert moves(HARD.configured(personality="cautious", caution=1, iterations=300), view) == {
        "circle-14"
    }


def test_bids_rise_from_cautious_to_aggressive():
    views = [WhistGame(WhistRules(round_sizes=(6,)), seed=seed).view() for seed in range(20)]

    def mean_bid(personality):
        agent = HARD.configured(personality=personality, iterations=150)
        return statistics.mean(agent.decide(view, seed=1).move.bid for view in views)

    assert mean_bid("cautious") < mean_bid("natural") < mean_bid("aggressive")


@pytest.mark.parametrize(("boldness", "sane"), [(1, range(3)), (-1, range(2))])
def test_the_ends_of_boldness_are_sane(boldness, sane):
    hand = ["7C", "8C", "9C", "7D", "8D", "7H", "8H", "7S"]
    view = WhistView(seat=0, starter=0, cards_per_player=8, hand=hand)
    assert HARD.configured(boldness=boldness).decide(view, seed=1).move.bid in sane


def test_only_spite_spoils_a_bid_at_a_cost():
    """Our bid is lost already. Taking this trick costs ten more, and ruins the leader's bid."""
    view = WhistView(
        rules=WhistRules(players=2, hook=False),
        seat=1,
        starter=1,
        cards_per_player=4,
        trump_card="JS",
        hand=["AH", "JH"],
        bids=[Bid(0, 3), Bid(1, 0)],
        tricks_won=[1, 1],
        plays=[Play(0, "KH")],
    )
    assert moves(HARD, view) == {"AH"}
    assert moves(HARD.configured(personality="gentle"), view) == {"JH"}


class TestAsASetting:
    def test_every_level_is_natural(self):
        assert {ROSTER[name].settings("whot")["personality"] for name in LEVELS} == {"natural"}

    def test_a_setting_beside_it_wins_and_the_pace_is_left_alone(self):
        mine = HARD.configured(turn_cost=0.003, hold_back=False)
        settings = mine.configured(personality=" Aggressive", aggression=0.1).settings("whot")
        wanted = {"personality": "aggressive", "aggression": 0.1, "turn_cost": 0.003}
        assert wanted.items() | {("hold_back", False)} <= settings.items()

    def test_one_personality_leaves_no_trace_in_the_next(self):
        for game in ("whist", "whot"):
            back = HARD.configured(personality="gentle").configured(personality="natural")
            assert back.settings(game) == HARD.settings(game)

    def test_an_unknown_one_is_refused_with_the_list(self):
        with pytest.raises(ConfigError, match="personality: must be one of natural, ruthless"):
            HARD.configured(personality="sly")


class TestOnARequest:
    REQUEST = MoveRequest(WhotGame(seed=1).view(), seed=1)

    def test_strength_replaces_the_agents_own(self):
        weak = HARD.answer(replace(self.REQUEST, strength=0))
        assert weak.stats.iterations == ROSTER["beginner"].settings("whot")["iterations"]

    @pytest.mark.parametrize(
        ("agent", "asked", "message"),
        [
            ("hard", {"strength": 101}, "strength: must be a number from 0 to 100"),
            ("hard", {"strength": float("nan")}, "strength: must be a number"),
            ("ismcts", {"personality": "gentle"}, "personality: has no effect"),
        ],
    )
    def test_what_cannot_be_had_is_refused(self, agent, asked, message):
        with pytest.raises(ConfigError, match=message):
            ROSTER[agent].answer(replace(self.REQUEST, **asked))

    def test_the_pause_grows_from_forced_to_plain_to_close(self):
        def pause(*hand):
            view = WhotView(seat=0, hand=hand, hand_sizes=[len(hand), 5], top_card="circle-7")
            return HARD.decide(view, seed=1).suggested_pause_ms

        close = pause("circle-10", "circle-11", "star-1", "star-2", "star-3")
        assert 0 < pause("star-1") < pause("circle-1") < close


@pytest.mark.parametrize(
    ("hand", "top", "rival", "debt", "natural"),
    [
        ("circle-2 star-7 cross-11 square-13", "cross-2", 6, 2, {"circle-2"}),
        ("circle-1 triangle-11 cross-2 cross-11 square-13 star-2", "circle-12", 9, 0, {"circle-1"}),
    ],
)
def test_a_natural_bot_plays_where_a_ruthless_one_draws(hand, top, rival, debt, natural):
    held = hand.split()
    view = WhotView(
        rules=NIGERIAN,
        seat=0,
        hand=held,
        hand_sizes=[len(held), rival],
        top_card=top,
        pending_pick=debt,
    )
    assert moves(HARD, view) <= natural
    assert moves(HARD.configured(personality="ruthless"), view) == {"draw"}
