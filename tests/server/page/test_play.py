"""Playing both games in the browser. What the page shows is checked against the rules engine."""

import pytest
from playwright.sync_api import expect

from tests.server.page.playing import (
    assert_shows_the_outcome,
    game_in,
    play_to_the_end,
    seat,
    seed_the_deal,
    stop_the_bots,
)
from tests.server.page.positions import NAMES, YOU, cards_in, whist_at, whot_at
from tests.server.page.visit import PHONE, stored, type_over


def test_a_whole_whist_match_with_the_mouse(new_visit):
    visit = new_visit().open()
    seed_the_deal(visit, 1)
    visit.pick("Romanian", "3", "Beginner", "Gentle")
    visit.unfold("House rules", "Rounds")
    visit.page.get_by_label("Or your own rounds").fill(" 1, 3;2 ")
    visit.button("Deal").click()

    def move(game):
        last = game.legal_moves()[-1]
        visit.play(last.card) if last.card else visit.button(f"Bid {last.bid}").click()

    game = play_to_the_end(visit, move, visit.button("Next round").click)
    assert (game.players, game.rules.rounds, game.rules.exact_base) == (3, (1, 3, 2), 5)
    bots = {(request["agent"], request["personality"]) for request in visit.sent("GetMove")}
    assert bots == {("beginner", "gentle")}
    assert_shows_the_outcome(visit, game)
    expect(visit("#sheet tbody tr").nth(1).locator("small")).to_have_text(
        [f"{w}/{b}" for w, b in zip(game.results[1].tricks_won, game.results[1].bids, strict=True)]
    )

    visit.button("Play again").click()
    expect(visit.button("Deal")).to_be_focused()
    assert "match" not in visit.saved()


def test_a_whole_whot_match_by_touch_on_a_phone(new_visit):
    visit = new_visit(screen=PHONE, has_touch=True).open()
    seed_the_deal(visit, 1)
    visit.pick("Whot", "Nigerian", "3", "Beginner")
    visit.unfold("House rules", "The deal", "The match")
    type_over(visit.page.get_by_label("Cards dealt"), "3")
    type_over(visit.page.get_by_label("Most turns in a deal"), "8")
    visit.page.get_by_role("combobox", name="Match").select_option("Knockout")
    visit.tap(visit.button("Deal"))

    def move(game):
        first = game.legal_moves()[0]
        if first.draw:
            visit.tap(visit("#market"))
        else:
            visit.tap(visit(f'[data-card="{first.card}"]').first, position={"x": 12, "y": 12})
        if first.call:
            visit.tap(visit.button("Call stars"))

    game = play_to_the_end(visit, move, lambda: visit.tap(visit.button("Next deal")))
    assert (game.rules.hand_size, game.rules.pick_two, game.rules.match) == (3, True, "knockout")
    assert len(game.results) >= 2
    assert_shows_the_outcome(visit, game)


@pytest.mark.parametrize(
    ("name", "group", "typed"),
    [
        ("whist", "Rounds", {"roundSizes": "2 1"}),
        ("whot", "The match", {"matchLimit": "1", "maxTurns": "10"}),
    ],
)
def test_a_whole_match_by_keyboard_alone(new_visit, name, group, typed):
    visit = new_visit().open()
    seed_the_deal(visit, 2)
    keys = visit.page.keyboard

    def tab_to(selector):
        for _ in range(20):
            keys.press("Tab")
            if visit(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab does not reach {selector}")

    expect(visit.button("Deal")).to_be_visible()
    tab_to("[name=game]")
    if name == "whot":
        keys.press("ArrowRight")
    tab_to("[name=agent]")
    keys.press("ArrowLeft")
    for title in ("House rules", group):
        tab_to(f"summary:has-text('{title}')")
        keys.press("Enter")
    for field, text in typed.items():
        tab_to(f"#rule-{field}")
        keys.type(text)
    keys.press("Enter")

    def move(game):
        expect(visit(".legal:focus")).to_have_count(1)
        keys.press("Enter")
        if game.legal_moves()[0].call:
            expect(visit.button("Call circles")).to_be_focused()
            keys.press("Space")

    game = play_to_the_end(visit, move, lambda: keys.press("Enter"))
    assert game.name == name
    assert_shows_the_outcome(visit, game)
    expect(visit.button("Play again")).to_be_focused()


def test_the_hook_says_why_it_bars_a_bid(new_visit):
    game = whist_at(lambda view, legal: not view.plays and len(legal) == 3, round_sizes=[3])
    (barred,) = {0, 1, 2, 3} - {move.bid for move in game.legal_moves()}
    visit = new_visit(stored(game)).open()
    expect(visit("#choices [aria-disabled=true]")).to_have_text([str(barred)])
    visit.button(f"Bid {barred}").click(force=True)
    expect(visit("#prompt")).to_have_text(
        f"You bid last, so {barred} is barred: the bids may not add up to 3."
    )
    for number, bid in game.view().bids:
        expect(seat(visit, number)).to_contain_text(f"bid {bid} · won 0")
    assert visit.sent("ApplyMove") == []


def test_arrows_visit_only_legal_cards_and_another_is_refused(new_visit):
    game = whist_at(lambda view, legal: view.plays and len(legal) == 2 < len(view.hand) - 2)
    visit = new_visit(stored(game)).open()
    visit.wait_for_turn()
    first, second = visit.cards("#hand .legal")
    for key, card in [("ArrowRight", second), ("ArrowRight", first), ("ArrowLeft", second)]:
        visit.page.keyboard.press(key)
        assert visit.cards(":focus") == [card]
    visit.play(visit.cards("#hand [aria-disabled=true]")[0])
    expect(visit("#prompt")).to_contain_text("Not the ")
    assert visit.sent("ApplyMove") == []


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_finished_trick_stays_in_sight_and_moves_only_if_motion_is_welcome(new_visit, motion):
    game = whist_at(lambda view, _: len(view.plays) == 3, round_sizes=[1, 1])
    visit = new_visit(stored(game, pace="quick"), motion=motion).open()
    visit.wait_for_turn()
    visit.page.evaluate("""() => {
        window.seen = [];
        const centre = document.getElementById("centre");
        new MutationObserver(() => seen.push({
            time: performance.now(),
            cards: centre.querySelectorAll(".card").length,
            taken: centre.querySelector("[data-takes]")?.ariaLabel,
            isMoving: document.getAnimations().length > 0,
        })).observe(centre, {childList: true});
    }""")
    visit.page.keyboard.press("Enter")
    expect(visit.button("Next round")).to_be_focused()
    full, cleared = visit.page.evaluate("seen")
    taker = NAMES[game_in(visit).results[0].tricks_won.index(1)]
    assert (full["cards"], cleared["cards"]) == (4, 0)
    assert cleared["time"] - full["time"] > 600
    assert full["taken"].startswith(taker)
    assert full["isMoving"] == (motion == "no-preference" and not visit.is_firefox)
    expect(visit("#log li").first).to_contain_text(f"{taker} take")


def test_a_whot_asks_for_its_call(new_visit):
    game = whot_at(lambda view, legal: len(view.hand) > 2 and any(move.call for move in legal))
    visit = new_visit(stored(game)).open()
    stop_the_bots(visit)
    visit.wait_for_turn()
    visit.play("whot")
    expect(visit("#choices .call")).to_have_count(5)
    visit.page.keyboard.press("Escape")
    expect(visit.button("Draw a card")).to_be_visible()
    visit.play("whot")
    visit.button("Call crosses").click()
    expect(visit(".demand")).to_have_text("Crosses called")
    expect(visit("#announcer")).to_contain_text("You play a Whot, calling crosses.")
    assert game_in(visit).view().called_suit == "cross"


def test_going_out_shows_what_the_others_held(new_visit):
    game = whot_at(lambda view, legal: view.hand == ("whot",) and cards_in(legal), "standard")
    visit = new_visit(stored(game)).open()
    visit.wait_for_turn()
    visit.play("whot")  # A last Whot needs no call.
    expect(visit("#result-title")).to_contain_text("You win the")
    deal = game_in(visit).results[-1]
    expect(visit("#result .leftovers .card")).to_have_count(sum(map(len, deal.hands)))
    expect(visit("#result tbody")).to_contain_text(f"+{max(deal.points)}")


def owing_four():
    return whot_at(lambda view, legal: view.pending_pick == 4 and len(legal) == 2 < len(view.hand))


def test_a_debt_is_picked_up(new_visit):
    game = owing_four()
    visit = new_visit(stored(game)).open()
    stop_the_bots(visit)
    expect(visit(".demand")).to_have_text("Pick 4")
    expect(visit("#prompt")).to_have_text("You owe 4 cards. Defend, or pick them up.")
    visit.page.keyboard.press("d")
    expect(visit("#hand button")).to_have_count(len(game.view().hand) + 4)
    expect(visit("#log li").first).to_contain_text("You draw 4 cards")
    expect(visit(".demand")).to_have_count(0)


def test_a_debt_is_passed_on(new_visit):
    game = owing_four()
    visit = new_visit(stored(game)).open()
    stop_the_bots(visit)
    visit.wait_for_turn()
    visit.play(*cards_in(game.legal_moves()))
    expect(visit(".demand")).to_have_text("Pick 6")
    expect(seat(visit, 1)).to_contain_text("owes 6")


@pytest.mark.parametrize(
    ("card", "lines"),
    [
        ("star-8", ["Heron is skipped.", "Fox is skipped.", "You play the star 8."]),
        (
            "cross-14",
            ["Owl draws 1 card.", "Heron draws 1 card.", "Fox draws 1 card.", "General market!"],
        ),
    ],
)
def test_an_action_card_says_whom_it_hits(new_visit, card, lines):
    game = whot_at(
        lambda view, legal: card in cards_in(legal) and len(view.hand) > 1 and view.market_size > 3,
        players=4,
        star_eight_skips_two=True,
    )
    visit = new_visit(stored(game)).open()
    stop_the_bots(visit)
    visit.wait_for_turn()
    visit.play(card)
    expect(visit(f"#log li:nth-child(-n+{len(lines)})")).to_contain_text(lines)


def test_a_person_who_is_out_can_skip_to_the_end(new_visit):
    game = whot_at(lambda view, _: not view.hand, seat=1, match="knockout", max_turns=12)
    visit = new_visit(stored(game, pace="slow")).open()
    expect(seat(visit, YOU)).to_contain_text("Out")
    visit.button("Skip to the end").click()
    expect(visit("#result")).to_contain_text("You finish 3rd of 3.")
    assert_shows_the_outcome(visit, game_in(visit))
