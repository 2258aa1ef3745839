"""Playing under house rules, and what the page says of them."""

import random
import re

import pytest
from playwright.sync_api import expect

from cardbots.rules import WhistGame, WhistRules
from tests.rules.generators import played_out
from tests.server.page.playing import game_in, seat, stop_the_bots
from tests.server.page.positions import YOU, cards_in, whist_at, whot_at
from tests.server.page.visit import stored

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANKS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def name_of(card):
    return f"{RANKS.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"


def numbered(number, cards):
    return sorted(card for card in cards if card.endswith(f"-{number}"))


def at_your_turn(new_visit, game):
    visit = new_visit(stored(game)).open()
    stop_the_bots(visit)
    visit.wait_for_turn()
    return visit


def assert_latest_moves(visit, *lines):
    expect(visit(f"#log li:nth-child(-n+{len(lines)})")).to_have_text(lines[::-1])


def assert_rules_say(visit, *phrases):
    text = visit("#rules-text").text_content()
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize("manner", ["forehead", "blind"])
def test_your_one_card_is_unseen_until_the_bids_are_in(new_visit, manner):
    game = whist_at(lambda *_: True, players=3, round_sizes=[1, 2], one_card_rounds=manner)
    (own,), *others = game.record()["deals"][0]["hands"]
    visit = new_visit(stored(game)).open()
    visit.button("Hint").click()
    expect(visit("#hint li").first).to_be_visible()
    expect(visit.button("Your card, face down")).to_be_visible()
    for number, (card,) in enumerate(others, 1):
        shown = seat(visit, number).get_by_role("img", name=name_of(card))
        expect(shown).to_have_count(int(manner == "forehead"))
    markup = visit.page.content()
    assert name_of(own) not in markup
    assert f'{own}"' not in markup
    assert "hand" not in visit.sent("GetMove")[0]["whist"]

    visit("#choices .legal").first.click()
    expect(visit("#hand .legal")).to_have_attribute("data-card", own)
    expect(visit(".seat .card")).to_have_count(0)
    visit.play(own)
    expect(visit("#result")).to_be_visible()
    expect(visit("#hand button")).to_have_count(0)


def test_trumps_in_a_fixed_order_need_no_card(new_visit):
    def must_trump(view, legal):
        can_play = {card[-1] for card in cards_in(legal)}
        return can_play == {"H"} and view.plays[0].card[-1] != "H" and len(view.plays) == 1

    game = whist_at(must_trump, players=2, round_sizes=[1, 1], trump_order=["hearts", "none"])
    visit = new_visit(stored(game)).open()
    expect(visit(".trump")).to_have_text("Heartsare trumps")
    expect(visit("#prompt")).to_contain_text("you must play a trump")
    visit.page.keyboard.press("Enter")
    expect(visit("#result")).to_contain_text("hearts were trumps")
    visit.button("Next round").click()
    expect(visit(".trump")).to_contain_text("No trumps")
    assert_rules_say(visit, "in this order, which repeats: hearts, no trumps.", "from the jack up")


def test_the_rules_state_whists_scoring(new_visit):
    game = whist_at(
        lambda *_: True,
        "romanian",
        no_trump_sizes=[8, 1],
        hook_from_size=3,
        exact_scoring="squared",
        miss_scoring="triangular",
        miss_step=2,
        score_table=[(0, 0, 25, 8)],
        streak_one_card_rounds="reset",
    )
    assert_rules_say(
        at_your_turn(new_visit, game),
        "Rounds of 1 or 8 cards have no trumps.",
        "In rounds of 3 cards or more, the last",
        "earns 5, and 1 times the bid squared.",
        "costs 2, 6, 12 or 20, and so on.",
        "Bidding 0 and taking 0 in a round of 8 cards scores 25.",
        "A one-card round ends every run.",
    )


def test_a_card_drawn_at_last_may_be_kept(new_visit):
    game = whot_at(
        lambda view, _: view.just_drew and view.history[-1].drawn == 3, after_draw="until-playable"
    )
    visit = new_visit(stored(game)).open()
    expect(visit("#prompt")).to_contain_text("You drew 3 cards, ending with")
    assert set(visit.cards("#hand .legal")) == {game.view().just_drew}
    visit.button("Hint").click()
    expect(visit("#hint li")).to_have_count(len(game.legal_moves()))
    stop_the_bots(visit)
    visit("#hint button").filter(has_text="Keep it").click()
    expect(visit("#log li").first).to_have_text("You keep the card drawn.")
    assert game_in(visit).to_move == 1
    assert_rules_say(visit, "until a card fits")


def test_doubled_picks_are_owed_by_the_next_seat_once_the_turn_ends(new_visit):
    game = whot_at(
        lambda view, legal: (
            len(numbered(2, view.hand)) == 3
            and numbered(2, cards_in(legal))
            and not view.pending_pick
        ),
        double_decking=True,
    )
    visit = at_your_turn(new_visit, game)
    first = numbered(2, cards_in(game.legal_moves()))[0]
    visit.play(first)
    expect(visit("#prompt")).to_have_text(
        "Play another 2, or end your turn. So far, Fox will owe 2 cards."
    )
    visit.page.keyboard.press("Enter")
    expect(visit("#prompt")).to_contain_text("Fox will owe 4 cards.")
    expect(visit(".demand")).to_have_text("Pick 4 so far")
    expect(seat(visit, YOU)).not_to_contain_text("owes")
    visit.page.keyboard.press("e")
    expect(seat(visit, 1)).to_contain_text("owes 4")
    assert_latest_moves(visit, "You end the turn. Pick 4!")
    expect(visit("#log")).not_to_contain_text("skipped")


def test_a_turn_goes_on_by_suit_and_a_covered_pick_is_no_block(new_visit):
    game = whot_at(
        lambda view, legal: (
            view.doubling and view.top_card == "circle-2" and "circle-7" in cards_in(legal)
        ),
        double_decking=True,
        double_decking_by="suit",
    )
    visit = at_your_turn(new_visit, game)
    expect(visit("#prompt")).to_contain_text("Play another circle, or end your turn.")
    assert_rules_say(visit, "more of the same shape", "loses its effect")
    visit.play("circle-7")
    assert_latest_moves(visit, "You play the circle 7.")


def test_any_card_is_asked_for_on_a_turned_up_whot(new_visit):
    game = whot_at(
        lambda view, _: view.top_card == "whot" and not view.history, opening="turn-up-any"
    )
    visit = at_your_turn(new_visit, game)
    expect(visit("#prompt")).to_have_text("Your turn. Play any card.")
    assert_rules_say(visit, "If it is a Whot, any card may follow.")


def test_secret_bids_show_only_once_all_are_in(new_visit):
    game = WhistGame(WhistRules(players=3, round_sizes=[3], bidding="secret"), seed=1, starter=1)
    visit = new_visit(stored(game)).open()
    visit.wait_for_turn()
    assert_latest_moves(visit, "Fox bids in secret.", "Heron bids in secret.")
    assert not re.search(r"[Bb]ids? \d|\d bid", visit("body").inner_text())
    assert not any("bids" in request["whist"] for request in visit.sent("GetMove"))
    assert_rules_say(visit, "Nobody sees a bid until all are in.")
    expect(visit("#choices .legal")).to_have_count(4)
    visit.button("Bid 2").click()
    expect(visit("#log")).to_contain_text("You bid 2.")
    expect(seat(visit, 1)).to_contain_text(re.compile(r"bid \d"))


def test_a_dealer_on_the_forehead_knows_the_card_that_it_showed(new_visit):
    options = {"one_card_rounds": "forehead-then-blind", "trump_from": "dealer"}
    visit = at_your_turn(new_visit, whist_at(lambda *_: True, round_sizes=[1, 1], **options))
    expect(visit("#prompt")).to_contain_text("Your only card is the one that set the trump.")
    expect(visit(".trump")).to_contain_text("shown by you")
    assert_rules_say(visit, "shows their last card and keeps it", "and blind in the second")


def test_doubled_general_markets_add_up_and_may_pass_the_turn_on(new_visit):
    game = whot_at(
        lambda view, legal: (
            view.doubling
            and len(numbered(14, cards_in(legal))) == 1 < len(view.hand)
            and view.history[-2].seat != YOU
            and view.market_size > 4
        ),
        double_decking=True,
        general_market_turn="next",
    )
    visit = at_your_turn(new_visit, game)
    (card,) = cards_in(game.legal_moves())
    visit.play(card)
    assert_latest_moves(
        visit,
        f"You play the {card.replace('-', ' ')}. General market!",
        "Fox draws 2 cards.",
        "Heron draws 2 cards.",
    )
    assert_rules_say(visit, "each draw one, and the turn passes on.", "Their effects add up")


def test_a_general_market_goes_round_as_a_debt(new_visit):
    game = whot_at(
        lambda view, legal: (
            view.pending_pick == 1
            and view.history[-1].move.card
            and cards_in(legal)
            and view.market_size
        ),
        general_market_defence="cancel",
        pick_two_defence="pass",
        pick_three_defence="none",
        mixed_defence=True,
    )
    visit = at_your_turn(new_visit, game)
    expect(visit("#prompt")).to_have_text("General market: you owe 1 card. Defend, or pick it up.")
    visit.button("Pick 1").click()
    expect(seat(visit, 1)).to_contain_text("owes 1")
    assert_latest_moves(visit, "You draw 1 card.")
    assert_rules_say(
        visit,
        "two cards. Play any 2 or 5 to hand the debt on unchanged.",
        "three cards. Playing any 2 or 5 is no defence.",
        "Play another 14 to cancel the debt.",
    )


@pytest.mark.parametrize(
    ("empty_market", "rule"),
    [
        ("reshuffle", "If even a new market has too few cards, you take those"),
        ("play-on", "If the market has too few cards, you take those"),
        ("count", "the deal ends at once and the rest is forgiven"),
    ],
)
def test_a_debt_is_never_more_than_the_cards_that_exist(new_visit, empty_market, rule):
    def drawable(view):
        return view.market_size + len(view.discards) * (empty_market == "reshuffle")

    game = whot_at(
        lambda view, legal: 1 < drawable(view) < view.pending_pick and not cards_in(legal),
        players=4,
        hoards=True,
        hand_size=12,
        empty_market=empty_market,
        max_turns=30,
    )
    visit = at_your_turn(new_visit, game)
    left = drawable(game.view())
    expect(visit("#prompt")).to_have_text(
        f"You owe {left} cards, as no more are left. You have no defence."
    )
    expect(visit(".demand")).to_have_text(f"Pick {left}")
    expect(seat(visit, YOU)).to_contain_text(f"owes {left}")
    visit.button(f"Pick {left}").click()
    expect(visit("#log li").first).to_contain_text(f"You draw {left} cards")
    assert_rules_say(visit, rule)


def test_the_last_pass_ends_a_deal_that_plays_on(new_visit):
    def everyone_else_passed(view, legal):
        return [turn.drawn for turn in view.history[-2:]] == [0, 0] and not cards_in(legal)

    game = whot_at(everyone_else_passed, hand_size=12, empty_market="play-on")
    visit = at_your_turn(new_visit, game)
    expect(visit("#prompt")).to_contain_text("There is nothing to draw.")
    visit.button("Pass").click()
    expect(visit("#result")).to_contain_text("everyone passed, so the lowest count wins.")
    assert_latest_moves(visit, "You pass, with nothing to draw.")


def test_the_fewest_cards_win_when_the_market_runs_out(new_visit):
    game = whot_at(lambda view, _: view.market_size == 1, hand_size=12, empty_market="fewest-cards")
    visit = at_your_turn(new_visit, game)
    visit.page.keyboard.press("d")
    expect(visit("#result")).to_contain_text("the fewest cards win")
    sizes = sorted(map(len, game_in(visit).results[-1].hands))
    expect(visit("#result tbody small")).to_have_text([f"{size} cards" for size in sizes])


@pytest.mark.parametrize(
    "streaks",
    [{"streak_one_card_rounds": each} for each in ("ignore", "count", "reset")]
    + [{"streak_one_card_rounds": "count", "streak_reset_sizes": [1]}],
    ids=str,
)
def test_the_sheet_marks_the_rounds_that_a_streak_changed(new_visit, streaks):
    options = {"round_sizes": [2, 1, 2, 2, 1, 1, 2, 2], **streaks}
    games = [
        WhistGame(WhistRules.preset("romanian", streak_length=length, **options), seed=1)
        for length in (2, 0)
    ]
    for game in games:
        played_out(game, random.Random(1))
    extras = [
        a - b
        for streaky, plain in zip(*(game.results for game in games), strict=True)
        for a, b in zip(streaky.points, plain.points, strict=True)
    ]
    assert any(extras[-4:])
    visit = new_visit(stored(games[0])).open()
    expect(visit("#result td .note")).to_have_count(sum(map(bool, extras[-4:])))
    notes = visit("#sheet small").all_inner_texts()
    assert [note.endswith("*") for note in notes] == [bool(extra) for extra in extras]
    expect(visit("#sheet-key")).to_contain_text("* marks a streak")
