"""The page in each browser, and by axe's rules of accessibility."""

from playwright.sync_api import expect

from tests.server.page.playing import assert_shows_the_outcome, play_to_the_end
from tests.server.page.positions import whist_at, whot_at
from tests.server.page.visit import PHONE, stored


def test_a_match_of_whist_by_touch(new_visit):
    game = whist_at(lambda *_: True, round_sizes=[1, 2])
    visit = new_visit(stored(game), screen=PHONE, has_touch=True).open()

    def move(game):
        last = game.legal_moves()[-1]
        if last.card:
            visit.tap(visit(f'#hand [data-card="{last.card}"]'), position={"x": 12, "y": 12})
        else:
            visit.tap(visit("#choices .legal").last)

    ended = play_to_the_end(visit, move, lambda: visit.tap(visit("#result .primary")))
    assert_shows_the_outcome(visit, ended)


def test_axe_finds_no_fault_on_any_screen(new_visit):
    visit = new_visit(stored(whist_at(lambda view, _: len(view.plays) == 3, round_sizes=[1, 2])))
    visit.open().button("Hint").click()
    expect(visit("#hint li").first).to_be_visible()
    faults = {"the table": visit.accessibility_faults()}
    visit("#hint li button").click()
    expect(visit("#result")).to_be_visible()
    faults["a result"] = visit.accessibility_faults()
    visit.button("Rules").click()
    faults["the rules"] = visit.accessibility_faults()
    visit.button("Close the rules").click()
    visit.button("New match").click()
    visit.unfold("Bots for testing", "House rules", "Trumps", "Scoring")
    faults["the form"] = visit.accessibility_faults()
    visit = new_visit(stored(whot_at(lambda view, _: view.pending_pick)), screen=PHONE).open()
    visit.wait_for_turn()
    faults["Whot on a phone"] = visit.accessibility_faults()
    assert {screen: found for screen, found in faults.items() if found} == {}
