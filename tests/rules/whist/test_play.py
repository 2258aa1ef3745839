"""Whist's rules against worked answers, and the refusal of illegal moves."""

import copy

import pytest

from cardbots.rules import CardbotsError, IllegalMoveError, InputError, WhistGame, WhistRules
from tests.rules.tables import legal, play, whist_game

HANDS = ("KH 7C", "7S AD", "8H 8C", "9D 9C")
BIDS = "1, 0, 0, 0"


def test_the_standard_schedule():
    assert "".join(map(str, WhistRules().rounds)) == "111123456788887654321111"


def test_only_a_round_that_deals_the_whole_deck_has_no_trump():
    def has_trump(**options):
        return WhistGame(WhistRules(**options)).view().trump_card is not None

    assert has_trump(round_sizes=[7])
    assert not has_trump(round_sizes=[8])
    assert has_trump(round_sizes=[8], deck="full")
    assert not has_trump(round_sizes=[13], deck="full")
    assert has_trump(round_sizes=[17], deck="full", players=3)


@pytest.mark.parametrize(
    ("bids", "barred"), [("0, 0, 0", 1), ("0, 1, 0", 0), ("1, 1, 0", None), ("1, 1, 1", None)]
)
def test_the_hook_holds_in_a_one_card_round(bids, barred):
    game = play(whist_game("7C", "8C", "9C", "10C", trump="7S"), bids)
    assert legal(game) == {f"bid {bid}" for bid in (0, 1) if bid != barred}


@pytest.mark.parametrize(("must_trump", "cards"), [(True, {"7S"}), (False, {"7S", "AD"})])
def test_a_player_who_cannot_follow_must_trump_even_to_lose(must_trump, cards):
    game = whist_game("KH 7C", "AS 8D", "7S AD", "9D 9C", trump="9S", mustTrump=must_trump)
    assert legal(play(game, f"{BIDS}, KH, AS")) == cards


@pytest.mark.parametrize(
    ("preset", "scores"),
    [("standard", (80, -20, 50, -10)), ("romanian", (8, -2, 5, -1)), ("oh-hell", (13, 0, 10, 0))],
)
def test_scores(preset, scores):
    hands = ("AS KS QS", "7C 8C 9C", "7D 8D 9D", "7H 8H 9H")
    game = play(whist_game(*hands, trump="7S", preset=preset), "3, 2, 0, 1")
    while not game.is_over:
        game.play(game.legal_moves()[0])
    assert game.outcome.scores == scores
    result = game.results[0]
    assert (result.bids, result.tricks_won, result.points) == ((3, 2, 0, 1), (3, 0, 0, 0), scores)


def test_tied_seats_share_a_place():
    game = play(whist_game("9C", "10C", "JC", trump="9S", hook=False), "0, 0, 0, 9C, 10C, JC")
    assert (game.outcome.places, game.outcome.winners) == ((1, 1, 3), (0, 1))


def test_the_count_of_whole_rounds():
    """A move count, as in chess. No seat here can follow, so each has two choices, then one."""

    def count(game):
        return sum(count(play(copy.copy(game), str(move))) for move in game.legal_moves()) or 1

    game = whist_game("9C 10C", "9D 10D", "9H 10H", trump="9S")
    bids_that_total_two = 6
    assert count(game) == (3**3 - bids_that_total_two) * 2**3


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("1", "KH", "seat 1 must bid before any card is played"),
        ("1", "bid 3", "a bid runs from 0 to 2"),
        ("1", "bid 99", "from 0 to 26"),
        ("1, 0, 0", "bid 1", "the hook bars 1: the last bidder may not bring the total to 2"),
        (BIDS, "bid 0", "the bidding is over"),
        (BIDS, "draw", "Whist has no draws"),
        (BIDS, "AS", "seat 0 does not hold AS"),
        (f"{BIDS}, KH", "AD", "seat 1 has no hearts and holds a trump, so must play a trump"),
        (f"{BIDS}, KH, 7S", "8C", "seat 2 holds hearts and must follow suit"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule_and_changes_nothing(before, move, rule):
    game = play(whist_game(*HANDS, trump="9S"), before)
    record, view = game.record(), game.view()
    with pytest.raises(IllegalMoveError, match=f"^move.*{rule}"):
        game.play(move)
    assert (game.record(), game.view()) == (record, view)


def test_what_a_game_cannot_answer():
    with pytest.raises(CardbotsError, match="not over"):
        _ = WhistGame().outcome
    with pytest.raises(InputError, match="seat: must be a whole number from 0 to 3, not 4"):
        WhistGame().view(4)
    with pytest.raises(InputError, match="starter: must be a whole number from 0 to 3, not -1"):
        WhistGame(starter=-1)
