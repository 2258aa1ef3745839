"""A press makes only the move that was meant, and the keyboard always works."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.server.page.playing import game_in, stop_the_bots
from tests.server.page.positions import YOU, cards_in, whist_at, whot_at
from tests.server.page.visit import PHONE, SIDEWAYS, stored

# How long after the latest press each move that could be pressed came on offer.
WATCH = """() => {
    window.waits = [];
    let pressed = -Infinity;
    for (const type of ["pointerup", "keydown"]) {
        addEventListener(type, () => (pressed = performance.now()), true);
    }
    const offered = "#choices .legal, #hand .legal:enabled, #result button, #hint li button";
    let known = [...document.querySelectorAll(offered)];
    new MutationObserver(() => {
        const now = [...document.querySelectorAll(offered)];
        if (now.some((node) => !known.includes(node))) waits.push(performance.now() - pressed);
        known = now;
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
MOVE_TO = """(node, {x, y, width, height}) => Object.assign(node.style, {
    position: "fixed", margin: 0, zIndex: 99,
    left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`,
})"""


def watched(new_visit, game, **options):
    visit = new_visit(stored(game), clock="real", **options).open()
    visit.wait_for_turn()
    visit.page.evaluate(WATCH)
    return visit


@contextmanager
def in_one_instant(visit):
    """The page's clock stands still, so a slow machine cannot part two presses."""
    visit.page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    yield
    visit.page.evaluate("delete performance.now")


def assert_nothing_came_under_the_finger(visit, offers):
    waits = visit.page.evaluate("waits")
    assert len(waits) >= offers
    assert min(waits) > 490


def test_a_result_and_the_next_round_wait_for_a_second_enter_to_pass(new_visit):
    visit = watched(new_visit, whist_at(lambda view, _: len(view.plays) == 3, round_sizes=[1, 2]))
    visit.page.keyboard.press("Enter")
    expect(visit.button("Next round")).to_be_focused()
    visit.page.keyboard.press("Enter")
    expect(visit("#choices .legal").first).to_be_focused()
    assert_nothing_came_under_the_finger(visit, offers=2)


def test_a_double_tap_on_a_hold_on_plays_one_card(new_visit):
    game = whot_at(lambda view, legal: "circle-1" in cards_in(legal) and len(view.hand) > 3)
    visit = watched(new_visit, game, screen=PHONE)
    with in_one_instant(visit):
        visit('#hand [data-card="circle-1"]').dblclick(position={"x": 12, "y": 12}, delay=60)
    expect(visit("#prompt")).to_contain_text("Go again.")
    assert len(game_in(visit).view(YOU).hand) == len(game.view().hand) - 1
    assert_nothing_came_under_the_finger(visit, offers=1)


def test_calls_and_hints_wait_too(new_visit):
    game = whot_at(lambda view, legal: len(view.hand) > 2 and any(move.call for move in legal))
    visit = watched(new_visit, game)
    visit.play("whot")
    visit.button("Back").click()
    expect(visit.button("Draw a card")).to_be_visible()
    assert visit.cards(":focus") == ["whot"]
    visit.button("Hint").click()
    expect(visit("#hint li").first).to_be_visible()
    assert_nothing_came_under_the_finger(visit, offers=3)


@pytest.mark.parametrize(
    ("panel", "by_key"), [("Rules", True), ("Scores", False), ("Hint", True), ("Hint", False)]
)
def test_the_press_that_closes_a_panel_does_not_reach_the_table(new_visit, panel, by_key):
    visit = watched(new_visit, whist_at(lambda view, _: view.plays), screen=PHONE)
    visit.button(panel).press("Enter")
    with in_one_instant(visit):
        close = visit.button(f"Close the {panel.lower()}")
        if by_key:
            close.press("Enter")
            visit("#hand .legal").first.press("Enter")
        else:
            close.click()
            visit.play(visit.cards("#hand .legal")[0])
    assert visit("#ask-hint").is_enabled()
    assert visit.sent("ApplyMove") == []
    visit.page.evaluate(
        "() => { const now = performance.now() + 500; performance.now = () => now }"
    )
    with visit.page.expect_request("**/ApplyMove"):
        visit.play(visit.cards("#hand .legal")[0])


def test_a_tap_beside_the_scores_only_closes_them(new_visit):
    game = whist_at(lambda view, legal: len(legal) == len(view.hand) == 8 and legal[0].card)
    visit = watched(new_visit, game, screen=SIDEWAYS)
    visit.button("Scores").click()
    with in_one_instant(visit):
        visit("#hand .legal").last.click()
    expect(visit("#sheet")).to_be_hidden()
    assert visit("#ask-hint").is_enabled()
    assert visit.sent("ApplyMove") == []


@pytest.mark.parametrize("panel", ["Hint", "Rules", "Scores"])
def test_a_double_tap_leaves_a_panel_open(new_visit, panel):
    visit = watched(new_visit, whist_at(lambda view, _: view.plays), screen=PHONE)
    box = visit.button(panel).bounding_box()
    close = visit.button(f"Close the {panel.lower()}")
    with in_one_instant(visit):
        visit.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # Wherever a screen's size puts the way out, it may come under the finger.
        close.evaluate(MOVE_TO, box)
        visit.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(close).to_be_visible()
    assert visit.sent("ApplyMove") == []


def test_only_the_person_moves_the_focus_within_a_turn(new_visit):
    game = whist_at(lambda *_: True, round_sizes=[3])
    visit = new_visit(stored(game)).open()
    visit.wait_for_turn()
    visit.page.route("**/GetMove", lambda route: route.fulfill(json={"move": {"bid": 0}}))
    visit.page.keyboard.press("End")
    chosen = visit("#choices .legal").last
    visit.page.keyboard.press("h")
    expect(visit(".advised")).to_have_text("0")
    expect(chosen).to_be_focused()
    visit.button("Rules").click()
    visit.page.keyboard.press("Escape")
    expect(chosen).to_be_focused()

    card = game.view().hand[0]
    visit.play(card)
    expect(visit("#prompt")).to_contain_text("Bid first.")
    visit.page.keyboard.press("Enter")
    assert visit.cards(":focus") == [card]
    assert visit("#ask-hint").is_enabled()
    assert visit.sent("ApplyMove") == []


@pytest.mark.parametrize("panel", ["Rules", "Scores"])
def test_the_keys_rest_while_a_panel_is_open_and_work_after(new_visit, panel):
    game = whot_at(lambda _, legal: len(legal) > 2)
    visit = new_visit(stored(game), screen=PHONE).open()
    stop_the_bots(visit)
    visit.wait_for_turn()
    visit.button(panel).click()
    visit.page.keyboard.press("d")
    visit.page.keyboard.press("Escape")
    expect(visit(".legal:focus")).to_have_count(1)
    assert visit.sent("ApplyMove") == []
    visit.page.keyboard.press("d")
    expect(visit("#log li").first).to_contain_text("You draw")


def test_the_keys_work_after_a_change_of_pace(new_visit):
    visit = new_visit(stored(whist_at(lambda *_: True))).open()
    visit.wait_for_turn()
    visit("#pace").focus()
    visit("#pace").select_option("quick")
    visit.page.keyboard.press("ArrowRight")
    expect(visit(".legal:focus")).to_have_count(1)
    expect(visit("#pace")).to_have_value("quick")
