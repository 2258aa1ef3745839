"""Nothing that a person has done or has yet to see is lost without a word."""

from playwright.sync_api import expect

from tests.server.page.playing import game_in, seat, stop_the_bots
from tests.server.page.positions import NAMES, YOU, cards_in, whist_at, whot_at
from tests.server.page.visit import stored


def test_a_second_tab_takes_the_match_over_and_gives_it_back(page_server, new_visit):
    visit = new_visit(stored(whist_at(lambda *_: True, round_sizes=[3]))).open()
    visit.wait_for_turn()
    with visit.page.context.new_page() as other:
        other.goto(page_server.url)
        other.locator("#choices .legal").first.click()
        expect(visit.page.get_by_role("alert")).to_have_text("Your match goes on in another tab.")
        expect(other.locator("#hand .legal").first).to_be_visible()
        moves = other.locator("#log li").all_inner_texts()
        visit.button("Back to your match").click()
        expect(visit("#log li")).to_have_text(moves)
        expect(other.locator("#match")).to_be_hidden()


def test_a_deal_asks_before_it_replaces_a_match(new_visit):
    visit = new_visit(stored(whot_at(lambda *_: True))).open()
    visit.button("New match").click()
    visit.button("Deal").click()
    visit.button("Keep it").click()
    expect(visit.button("Back to your match")).to_be_focused()
    assert game_in(visit).name == "whot"
    visit.deal_anew()
    visit.wait_for_turn()
    assert game_in(visit).name == "whist"


def test_a_match_is_not_under_way_once_its_last_card_is_played(new_visit):
    game = whist_at(lambda view, _: len(view.plays) == 3, round_sizes=[1])
    visit = new_visit(stored(game)).open()
    visit.wait_for_turn()
    visit.page.route("**/GetView", lambda route: route.abort())  # So that no result is shown.
    with visit.page.expect_request("**/GetView"):
        visit("#hand .legal").click()
    visit.button("New match").click()
    expect(visit("#kept-note")).to_have_text("Your last match is over.")
    visit.page.unroute("**/GetView")

    taker = NAMES[game_in(visit).results[0].tricks_won.index(1)]
    visit.button("See its result").click()
    expect(visit("#log li").first).to_contain_text(f"{taker} take")
    visit.button("New match").click()
    visit.button("Deal").click()
    expect(visit("#choices .legal").first).to_be_visible()


def test_a_result_stays_until_it_is_closed_and_the_plaques_agree_with_it(new_visit):
    game = whist_at(lambda view, _: len(view.plays) == 3, round_sizes=[1, 2])
    visit = new_visit(stored(game)).open()
    visit("#hand .legal").click()
    expect(visit.button("Next round")).to_be_visible()
    score = str(game_in(visit).scores[YOU]).replace("-", "\N{MINUS SIGN}")
    assert score != "0"
    expect(seat(visit, YOU).locator(".score")).to_have_text(f"{score} pts")
    result, moves = visit("#result").inner_text(), visit("#log li").all_inner_texts()
    assert moves[0].endswith("the trick.")
    visit.page.reload()
    expect(visit("#log li")).to_have_text(moves)
    expect(visit("#result")).to_have_text(result, use_inner_text=True)
    visit.button("Next round").click()
    expect(visit("#choices .legal").first).to_be_visible()
    visit.page.reload()
    expect(visit("#choices .legal").first).to_be_visible()


def test_a_reload_keeps_what_each_move_led_to(new_visit):
    game = whot_at(lambda view, legal: "cross-14" in cards_in(legal) and len(view.hand) > 1)
    visit = new_visit(stored(game)).open()
    stop_the_bots(visit)
    visit.wait_for_turn()
    visit.play("cross-14")
    expect(visit("#log li")).to_contain_text(["Heron draws", "Fox draws", "General market"])
    moves = visit("#log li").all_inner_texts()
    visit.page.reload()
    expect(visit("#log li")).to_have_text(moves)
