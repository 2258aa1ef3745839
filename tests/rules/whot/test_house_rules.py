"""Whot's house rules against worked answers."""

import pytest

from cardbots.rules import IllegalMoveError
from tests.rules.tables import legal, play, whot_game


def nigerian(*hands, **options):
    return whot_game(*hands, **{"top": "circle-3", "preset": "nigerian"} | options)


def turn(game):
    """Whose turn it is, what is owed, and the size of each hand."""
    view = game.view()
    return view.seat, view.pending_pick, view.hand_sizes


@pytest.mark.parametrize(
    ("options", "moves", "debt"),
    [
        ({"defence": "pass"}, "circle-2, star-2", 2),
        ({"pickTwoDefence": "cancel"}, "circle-2, star-2", 0),
        ({"pickTwoDefence": "cancel"}, "circle-5, star-5", 6),
        ({"defence": "none", "pickThreeDefence": "pass"}, "circle-5, star-5", 3),
        ({"mixedDefence": True}, "circle-2, star-5", 5),
        ({"mixedDefence": True, "defence": "pass"}, "circle-5, star-2", 3),
        ({"mixedDefence": True, "pickTwoDefence": "cancel"}, "circle-2, star-5", 0),
        ({"mixedDefence": True, "pickTwoDefence": "none"}, "circle-5, star-2", 5),
    ],
)
def test_what_an_answer_does_to_a_debt(options, moves, debt):
    game = nigerian("circle-2 circle-5", "star-2 star-5", "", **options)
    assert turn(play(game, moves)) == (2, debt, (2, 2, 3))


def test_a_mixed_answer_needs_a_defence_on_the_card_answered():
    game = nigerian("circle-2", "star-2 circle-5", mixedDefence=True, pickTwoDefence="none")
    assert legal(play(game, "circle-2")) == {"draw"}


@pytest.mark.parametrize(
    ("defence", "then", "moves", "after"),
    [
        ("none", "next", "", (1, 0, (2, 4, 4))),
        ("cancel", "again", "", (1, 1, (2, 3, 3))),
        ("cancel", "again", ", draw", (2, 1, (2, 4, 3))),
        ("cancel", "again", ", draw, draw", (0, 0, (2, 4, 4))),
        ("cancel", "next", ", draw, draw", (1, 0, (2, 4, 4))),
        ("cancel", "again", ", cross-14", (2, 0, (2, 2, 3))),
        ("pass", "again", ", cross-14, draw, draw", (1, 0, (3, 2, 4))),
        ("stack", "next", ", cross-14, draw, draw", (2, 0, (4, 2, 5))),
        ("stack", "again", ", whot star", (2, 0, (2, 2, 3))),
    ],
)
def test_a_general_market_goes_round(defence, then, moves, after):
    options = {"generalMarketDefence": defence, "generalMarketTurn": then, "whotBlocksPick": True}
    game = nigerian("circle-14", "cross-14 whot", "", **options)
    assert turn(play(game, f"circle-14{moves}")) == after


def test_only_the_card_just_drawn_may_be_played_and_only_its_seat_sees_it():
    game = nigerian("circle-4", "", market="star-3", afterDraw="may-play")
    assert legal(play(game, "draw")) == {"star-3", "pass"}
    assert (game.view(0).just_drew, game.view(1).just_drew) == ("star-3", None)
    assert "star-3" not in repr(game.view(1))
    assert turn(play(game, "pass")) == (1, 0, (4, 3))
    assert game.view(0).just_drew is None


@pytest.mark.parametrize(
    ("after_draw", "after"), [("may-play", (1, 0, (4, 3))), ("until-playable", (0, 0, (6, 3)))]
)
def test_a_drawn_card_that_does_not_fit(after_draw, after):
    game = nigerian("", "", market="star-4 cross-7 circle-13", afterDraw=after_draw)
    assert turn(play(game, "draw")) == after
    assert game.view().turn == 1


@pytest.mark.parametrize("after_draw", ["may-play", "until-playable"])
def test_cards_that_were_owed_are_not_played_at_once(after_draw):
    game = nigerian("circle-2", "", market="circle-12 circle-13", afterDraw=after_draw)
    assert turn(play(game, "circle-2, draw")) == (0, 0, (2, 5))


def test_drawing_gives_up_a_free_play():
    game = nigerian("circle-1", "", market="star-4", afterDraw="may-play", playAgain="any")
    assert play(game, "circle-1, draw").to_move == 1


@pytest.mark.parametrize(
    ("hand", "moves", "after"),
    [
        ("circle-7 star-7", "circle-7", (0, 0, (3, 4, 4, 4))),
        ("circle-7 star-7", "circle-7, pass", (1, 0, (3, 4, 4, 4))),
        ("circle-7 star-7", "circle-7, star-7", (1, 0, (2, 4, 4, 4))),
        ("circle-2 star-2", "circle-2", (0, 2, (3, 4, 4, 4))),
        ("circle-2 star-2", "circle-2, star-2", (1, 4, (2, 4, 4, 4))),
        ("circle-8 star-8", "circle-8, pass", (2, 0, (3, 4, 4, 4))),
        ("circle-8 star-8", "circle-8, star-8", (3, 0, (2, 4, 4, 4))),
        ("circle-14 cross-14", "circle-14", (0, 0, (3, 4, 4, 4))),
        ("circle-14 cross-14", "circle-14, cross-14", (0, 0, (2, 6, 6, 6))),
        ("whot whot", "whot star", (1, 0, (3, 4, 4, 4))),
    ],
)
def test_doubled_cards_add_up_when_the_turn_ends(hand, moves, after):
    game = nigerian(f"{hand} cross-10 cross-11", "", "", "", size=4, doubleDecking=True)
    assert turn(play(game, moves)) == after


def test_doubled_eights_never_skip_their_own_player():
    game = nigerian("circle-8 star-8", "", "", doubleDecking=True, starEightSkipsTwo=True)
    assert play(game, "circle-8, star-8").to_move == 0


def test_a_second_pick_card_after_a_cancel_starts_a_new_debt():
    game = nigerian("circle-2", "star-2 cross-2", doubleDecking=True, defence="cancel")
    assert turn(play(game, "circle-2, star-2")) == (1, 0, (2, 2))
    assert turn(play(game, "cross-2")) == (0, 2, (2, 1))


def test_a_hold_on_is_not_doubled():
    game = play(nigerian("circle-1 star-1", "", doubleDecking=True), "circle-1")
    assert not game.view().doubling
    assert "pass" not in legal(game)


def test_a_card_just_drawn_can_start_a_run():
    game = nigerian("star-7", "", market="circle-7", doubleDecking=True, afterDraw="may-play")
    assert legal(play(game, "draw, circle-7")) == {"star-7", "pass"}


@pytest.mark.parametrize("may_finish", [True, False])
def test_a_run_may_empty_the_hand(may_finish):
    game = nigerian("circle-2 star-2 cross-2", "", doubleDecking=True, finishOnAction=may_finish)
    assert play(game, "circle-2, star-2, cross-2").is_over == may_finish
    assert may_finish or turn(game) == (1, 6, (1, 3))


def emptied(game):
    while game.view().market_size:
        game.play("draw")
    return game


def test_under_play_on_the_deal_ends_when_everyone_has_passed_since_the_last_card():
    game = emptied(whot_game("", "", "", "", size=12, whots=1, top="star-7", emptyMarket="play-on"))
    passes = 0
    while not game.results:
        move = game.legal_moves()[0]
        assert not (move.card and "draw" in legal(game))
        passes = passes + 1 if move.draw else 0
        game.play(move)
    assert (game.results[0].ending, passes) == ("market-empty", 4)
    assert game.record()["deals"][0]["reshuffles"] == []


def test_a_player_who_may_not_finish_goes_out_if_there_is_nothing_to_draw():
    """Seat 0 keeps the turn to its last card, and its first 14 empties the market."""
    ones = [f"{suit}-1" for suit in ("star", "circle", "triangle", "cross", "square")]
    fourteens = [f"{suit}-14" for suit in ("square", "cross", "triangle", "circle")]
    hand = [*ones, *fourteens, "circle-8"]
    options = {"emptyMarket": "play-on", "finishOnAction": False, "whots": 3}
    game = nigerian(" ".join(hand), "", "", "", "", size=10, top="star-3", **options)
    assert play(game, ",".join(hand)).outcome.winners == (0,)
    assert game.results[0].ending == "went-out"


@pytest.mark.parametrize(("ending", "winner"), [("count", 0), ("fewest-cards", 1)])
def test_the_fewest_cards_may_beat_the_lowest_count(ending, winner):
    low = " ".join(f"{suit}-{n}" for suit in ("circle", "triangle", "cross") for n in (1, 2, 3, 5))
    options = {"size": 12, "whots": 1, "match": "single", "emptyMarket": ending}
    game = play(whot_game(low, "", "", "", top="star-7", market="square-1", **options), "draw")
    assert game.results[0].ending == "market-empty"
    assert game.outcome.winners == game.results[0].winners == (winner,)


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "pass", "a pass only ends a turn that could go on"),
        ("circle-7", "draw", "only with another card of the same number"),
        ("circle-7", "circle-4", "only with another card of the same number"),
        ("draw", "circle-4", "only with the card just drawn"),
        ("draw", "draw", "only with the card just drawn"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(before, move, rule):
    options = {"doubleDecking": True, "afterDraw": "may-play"}
    game = nigerian("circle-7 star-7 circle-4", "", market="star-3", **options)
    if before:
        game.play(before)
    with pytest.raises(IllegalMoveError, match=f"^move.*{rule}"):
        game.play(move)


@pytest.mark.parametrize("top", ["circle-1", "circle-2", "circle-5", "circle-8", "circle-14"])
def test_an_action_card_that_is_turned_up_has_no_effect(top):
    game = nigerian("circle-7 star-3 cross-10", "", "", top=top, opening="turn-up-any")
    assert turn(game) == (0, 0, (3, 3, 3))
    assert legal(game) == {"circle-7", "draw"}


def test_any_card_follows_a_turned_up_whot_even_after_a_draw():
    game = play(nigerian("", "star-3 cross-10 square-7", top="whot", opening="turn-up-any"), "draw")
    assert game.view().called_suit is None
    assert legal(game) == legal(game.view()) == {"star-3", "cross-10", "square-7", "draw"}


@pytest.mark.parametrize(
    ("by", "moves", "after"),
    [
        ("suit", "circle-7, circle-2, pass", (1, 2, (4, 6, 6))),
        ("suit", "circle-2, circle-7, pass", (1, 0, (4, 6, 6))),
        ("suit", "circle-8, circle-14, pass", (0, 0, (4, 7, 7))),
        ("suit", "circle-14, circle-8, pass", (2, 0, (4, 6, 6))),
        ("suit", "circle-7, circle-1", (0, 0, (4, 6, 6))),
        ("either", "circle-7, circle-2, star-2", (1, 4, (3, 6, 6))),
    ],
)
def test_only_the_last_number_of_a_run_takes_effect(by, moves, after):
    hand = "circle-1 circle-2 circle-7 circle-8 circle-14 star-2"
    game = nigerian(hand, "", "", size=6, doubleDecking=True, doubleDeckingBy=by)
    assert turn(play(game, moves)) == after
