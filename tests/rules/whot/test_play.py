"""Whot's rules at the places where engines go wrong, and the refusal of illegal moves."""

import collections
import random

import pytest

from cardbots.rules import IllegalMoveError, Move, UnreadableError, WhotGame, WhotRules, WhotView
from cardbots.rules.whot.cards import whot_cards
from tests.model import whot
from tests.rules.generators import random_moves
from tests.rules.tables import legal, play, whot_game

CALLS = {f"whot {suit}" for suit in whot.NUMBERS}


def nigerian(*hands, **options):
    return whot_game(*hands, **{"top": "circle-3", "preset": "nigerian"} | options)


def crowded(*hands, **options):
    """Six hands of eight. With five Whots the market holds five cards; with one, one."""
    return nigerian(*hands, *[""] * (6 - len(hands)), size=8, **options)


def test_a_call_lasts_through_draws_and_reshuffles():
    game = crowded("whot star-4", whots=2)
    play(game, "whot star")
    for _ in range(3):
        assert game.view().called_suit == "star"
        assert {whot.suit(move) for move in legal(game) - CALLS} <= {"star", "draw"}
        game.play("draw")
    view = game.view()
    assert [turn.reshuffled for turn in view.history] == [False, False, False, True]
    assert view.called_suit == "star"
    assert {whot.suit(move) for move in legal(game) - CALLS} <= {"star", "draw"}


def test_a_call_ends_with_the_next_card():
    game = whot_game("whot circle-4 star-1", "star-4", top="cross-3")
    play(game, "whot star, star-4")
    assert game.view().called_suit is None
    assert legal(game) == {"circle-4", "star-1", "draw"}


def test_a_star_matches_by_its_face_and_counts_double():
    game = whot_game("circle-8 triangle-4 star-7", "whot star-8 cross-1", top="star-4", maxTurns=1)
    assert legal(game) == {"triangle-4", "star-7", "draw"}
    assert play(game, "triangle-4").results[0].points == (8 + 14, 20 + 16 + 1)


@pytest.mark.parametrize(("number", "pick"), [(2, 2), (5, 3)])
@pytest.mark.parametrize("stacked", range(1, 6))
def test_a_stacked_debt_adds_up_and_is_cleared_by_drawing(number, pick, stacked):
    cards = [f"{suit}-{number}" for suit in whot.NUMBERS][:stacked]
    game = nigerian(*cards, "", "")
    for played, card in enumerate(cards, 1):
        assert play(game, card).view().pending_pick == pick * played
    view = play(game, "draw").view()
    assert view.hand_sizes[stacked] == 3 + pick * stacked
    assert (view.seat, view.pending_pick) == (stacked + 1, 0)
    assert play(game, "draw").view().hand_sizes[stacked + 1] == 3 + 1


def test_a_pick_card_on_a_paid_debt_starts_a_new_one():
    game = play(nigerian("circle-2 star-2", ""), "circle-2, draw, star-2")
    assert game.view().pending_pick == 2


@pytest.mark.parametrize(
    ("options", "defences", "debt_after"),
    [
        ({}, {"star-2"}, 4),
        ({"defence": "cancel"}, {"star-2"}, 0),
        ({"defence": "none"}, set(), None),
        ({"defence": "none", "whotBlocksPick": True}, CALLS, 0),
        ({"voluntaryDraw": False}, {"star-2"}, 4),
    ],
)
def test_what_answers_a_debt(options, defences, debt_after):
    game = play(nigerian("circle-2", "star-2 circle-5 whot", **options), "circle-2")
    assert legal(game) == defences | {"draw"}
    if defences:
        view = play(game, min(defences)).view()
        assert (view.seat, view.pending_pick) == (0, debt_after)


def test_a_debt_larger_than_the_market_is_drawn_through_a_reshuffle():
    game = play(crowded("circle-7", "circle-4", "circle-5", whots=1), "circle-7,circle-4,circle-5")
    view = play(game, "draw").view()
    assert view.history[-1] == (3, Move(draw=True), 3, True)
    assert (view.top_card, view.market_size, view.discards) == ("circle-5", 1, ())


def test_a_debt_larger_than_all_the_cards_left_is_then_cleared():
    view = play(crowded("circle-5", whots=1), "circle-5, draw").view()
    assert (view.hand_sizes[1], view.pending_pick, view.seat) == (8 + 2, 0, 2)


def test_a_general_market_goes_clockwise_as_far_as_the_cards_last():
    game = crowded("circle-7", "circle-4", "circle-10", "circle-14", whots=1)
    view = play(game, "circle-7, circle-4, circle-10, circle-14").view()
    assert view.hand_sizes == (7 + 1, 7 + 1, 7 + 1, 7, 8 + 1, 8 + 1)
    game = crowded("circle-7", "circle-14", whots=1)
    view = play(game, "circle-7, circle-14").view()
    assert view.hand_sizes == (7, 7, 9, 9, 9, 8)
    assert (view.seat, view.going_again, view.top_card) == (1, True, "circle-14")


def test_with_nothing_to_draw_a_player_must_play_or_else_pass():
    no_circles = "star-1 star-2 star-4 star-5 star-7 star-8 cross-1 cross-2"
    game = play(crowded("", no_circles, "circle-7", whots=1), "draw")
    assert legal(game) == {"draw"}
    assert play(game, "draw").view().history[-1].drawn == 0
    with pytest.raises(IllegalMoveError, match="nothing to draw, so a player who can play must"):
        game.play("draw")


@pytest.mark.parametrize("whots", [0, 5])
def test_with_nothing_to_draw_somebody_holds_a_card_that_fits(whots):
    """So no deal is ever blocked: passes bring the turn round to that player."""
    rules, pack = WhotRules(whots=whots), whot.pack({"whots": whots})
    for top in set(pack):
        others = list(pack)
        others.remove(top)
        for call in whot.NUMBERS if top == "whot" else [None]:
            views = [
                WhotView(
                    rules=rules,
                    seat=0,
                    hand=hand,
                    hand_sizes=[len(hand), len(others) - len(hand)],
                    top_card=top,
                    called_suit=call,
                )
                for hand in (others[:24], others[24:])
            ]
            assert any("draw" not in legal(view) for view in views)


@pytest.mark.parametrize("opening", ["lead", "turn-up"])
def test_every_opening_leaves_a_legal_move(opening):
    # A market of two, so that some deals have no card to turn up and are dealt again.
    rules = WhotRules.preset("nigerian", opening=opening, hand_size=8, whots=1)
    for seed in range(300):
        game = WhotGame(rules, players=6, seed=seed)
        view = game.view()
        assert legal(game) == legal(view) != set()
        if opening == "lead":
            assert {move.card for move in game.legal_moves()} == set(view.hand)
        else:
            assert whot.number(view.top_card) not in (20, *whot.ACTIONS)


def test_a_whot_may_open_and_may_cover_a_whot():
    game = play(whot_game("whot", "whot"), "whot cross, whot star")
    assert game.view().called_suit == "star"


@pytest.mark.parametrize(
    ("players", "card", "follower"),
    [(2, "circle-8", 0), (3, "circle-8", 2), (2, "star-8", 0), (3, "star-8", 0), (4, "star-8", 3)],
)
def test_suspension(players, card, follower):
    options = {"suspension": True, "starEightSkipsTwo": True}
    assert play(whot_game(card, *[""] * (players - 1), **options), card).to_move == follower


def test_suspension_and_general_market_pass_over_an_eliminated_seat():
    rules = WhotRules.preset("nigerian", match="knockout", max_turns=40)
    met = set()
    for seed in range(30):
        game = WhotGame(rules, players=4, seed=seed)
        for move in random_moves(game, random.Random(seed)):
            before, deal = game.view(), len(game.results)
            after = play(game, str(move)).view()
            seats = [seat for seat, size in enumerate(before.hand_sizes) if size]
            neighbour_is_out = (before.seat + 1) % 4 not in seats
            if not (move.card and neighbour_is_out and len(game.results) == deal):
                continue
            met.add((whot.number(move.card), len(seats)))
            assert [seat for seat, size in enumerate(after.hand_sizes) if size] == seats
            if whot.number(move.card) == 8:
                assert after.seat == seats[(seats.index(before.seat) + 2) % len(seats)]
    assert met >= {(8, 2), (8, 3), (14, 2), (14, 3)}


def test_a_winning_action_card_has_no_effect():
    game = nigerian("circle-1 star-1 star-2", "cross-3 cross-7 cross-10")
    assert play(game, "circle-1, star-1, star-2").outcome.scores == (0, 20)
    assert game.view().pending_pick == 0


def test_a_player_who_may_not_finish_draws_before_the_effect():
    game = nigerian("circle-1 cross-1 cross-14", "", market="star-3 star-4", finishOnAction=False)
    play(game, "circle-1, cross-1, cross-14")
    assert (game.to_move, game.view().hand) == (0, ("star-3",))
    assert "star-4" in game.view(1).hand


@pytest.mark.parametrize("last", ["whot", "whot star"])
def test_a_last_whot_needs_no_call_and_is_no_action_card(last):
    game = play(nigerian("circle-1 star-1 whot", "", finishOnAction=False), "circle-1, star-1")
    assert legal(game) == {"whot", "draw"}
    assert play(game, last).outcome.winners == (0,)


def test_when_everyone_goes_out_together_the_lowest_total_wins():
    hands = ["circle-7 star-4 cross-1", "cross-2 cross-3 cross-5", "square-2 square-3 square-5"]
    game = play(whot_game(*hands, maxTurns=1, matchLimit=5), "circle-7")
    assert (game.results[0].ending, game.results[0].eliminated) == ("max-turns", (0, 1, 2))
    assert (game.outcome.scores, game.outcome.places) == ((9, 10, 10), (1, 2, 2))


@pytest.mark.parametrize(
    ("first", "leaves"),
    [
        ("circle-1 circle-4 circle-7", (0,)),
        ("circle-1 circle-3 circle-7", (1,)),  # Both count 10, and seat 1 has more cards.
    ],
)
def test_a_knockout_takes_the_highest_count_and_then_the_most_cards(first, leaves):
    game = whot_game(first, "cross-2 cross-3 cross-5", match="knockout", maxTurns=1)
    assert play(game, "circle-1").results[0].eliminated == leaves


def test_a_knockout_takes_nobody_on_a_full_tie():
    hands = ["circle-1 circle-2 circle-3", "cross-2 cross-3 cross-5", "square-2 square-3 square-5"]
    game = play(whot_game(*hands, match="knockout", maxTurns=1), "circle-1")
    assert (game.results[0].eliminated, game.view().hand_sizes) == ((), (3, 3, 3))


def test_the_lowest_cut_deals_and_only_those_who_tie_cut_again():
    cuts = iter([["whot", "star-4", "circle-5", "circle-4"], ["circle-14", "star-8"]])

    class Stacked(WhotGame):
        def _shuffled_pack(self, label):
            if label.startswith("cut"):
                return [whot_cards.read(card, "") for card in next(cuts)]
            return super()._shuffled_pack(label)

    assert Stacked(players=4, seed=1).record()["dealer"] == 3


def test_the_cut_is_fair():
    dealers = collections.Counter(WhotGame(players=4, seed=seed)._dealer for seed in range(800))
    assert all(150 < dealers[seat] < 250 for seat in range(4))


@pytest.mark.parametrize(
    ("options", "before", "move", "rule"),
    [
        ({"top": None, "opening": "lead"}, "", "draw", "must lead a card, and may not draw"),
        ({"voluntaryDraw": False}, "", "draw", "voluntaryDraw is off"),
        ({}, "", "star-7", "seat 0 does not hold star-7"),
        ({}, "", "cross-7", "cross-7 matches neither the suit nor the number of circle-3"),
        ({}, "", "whot", "must call a suit"),
        ({}, "", Move(card="circle-2", call="star"), "only a Whot comes with a call"),
        ({}, "", "bid 1", "Whot has no bids"),
        ({}, "whot star", "circle-7", r"circle-7 is not of the suit called \(star\)"),
        ({}, "circle-2", "circle-7", "2 cards are owed, and circle-7 is no defence"),
        ({}, "circle-2", "whot star", "2 cards are owed, and whot is no defence"),
        ({"maxTurns": 1}, "draw", "draw", "the match is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule_and_changes_nothing(options, before, move, rule):
    game = nigerian("circle-2 cross-7 whot", "circle-7 whot star-7", **options)
    if before:
        game.play(before)
    record, view = game.record(), game.view()
    with pytest.raises(IllegalMoveError, match=f"^move.*{rule}"):
        game.play(move)
    assert (game.record(), game.view()) == (record, view)


@pytest.mark.parametrize("move", ["cross-4", "whot hearts", "", "AS", None, 7])
def test_a_move_that_names_nothing_is_unreadable(move):
    with pytest.raises(UnreadableError, match=r"^move"):
        whot_game("whot", "").play(move)
