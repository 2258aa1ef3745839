"""The setup form, what the browser remembers, and a server that refuses or fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.released import FIRST, SECOND
from tests.server.page.positions import whist_at
from tests.server.page.visit import DESKTOP, PHONE, stored
from tests.support.server import running_server, wait_until


def bot_to_bid():
    return whist_at(lambda *_: True, seat=1, round_sizes=[3])


def fail_with(status, code, message):
    return lambda route: route.fulfill(status=status, json={"code": code, "message": message})


def test_text_from_the_config_and_the_server_stays_text(new_visit):
    visit = new_visit().open()
    visit.pick("club-player")
    expect(visit("#agent-note")).to_have_text("<img src=x onerror=alert(1)> plays on Tuesdays")
    visit.page.route("**/StartGame", fail_with(400, "invalid_argument", "<b>no</b>"))
    visit.button("Deal").click()
    expect(visit.page.get_by_role("alert")).to_have_text("<b>no</b>.")
    visit.page.unroute("**/StartGame")
    visit.button("How to play").click()
    expect(visit("#rules")).to_be_visible()
    expect(visit("#setup-error")).to_be_hidden()


def test_the_bots_for_testing_stand_apart_in_plain_words(new_visit):
    visit = new_visit().open()
    expect(visit.button("Deal")).to_be_in_viewport(ratio=1)
    for name in "random", "heuristic", "ismcts", "ruthless":
        expect(visit(f"#testing [value={name}]")).to_be_hidden()
        expect(visit(f"#setup [value={name}]")).to_have_count(1)
    visit.unfold("Bots for testing")
    visit.pick("Ruthless")
    expect(visit("#personality-note")).to_contain_text("Ruthless is for testing.")
    visit.pick("Untrained")
    expect(visit("#agent-note")).to_contain_text("Untrained is for testing.")
    visit.button("Deal").click()
    expect(visit("#match-title")).to_contain_text("untrained bots")
    assert visit.saved()["match"]["agent"] == "ismcts"


def test_a_script_that_fails_leaves_a_way_to_try_again(new_visit):
    visit = new_visit()
    visit.page.route("**/js/cards.js", lambda route: route.abort())
    expect(visit.open()("#loading")).to_be_visible()
    visit.page.unroute("**/js/cards.js")
    visit.faults.clear()  # The browser complains of the script.
    visit.page.get_by_role("link", name="try again").click()
    expect(visit.button("Deal")).to_be_visible()
    expect(visit("#loading")).to_have_count(0)


def test_a_reload_or_a_look_at_the_form_keeps_the_match(new_visit):
    visit = new_visit(stored(bot_to_bid())).open()
    visit("#choices .legal").first.click()
    expect(visit("#prompt")).to_contain_text(re.compile("Follow|You have no"))
    table, moves = visit("#table").aria_snapshot(), visit("#log").inner_text()

    visit.page.reload()
    visit.wait_for_turn()
    assert (visit("#table").aria_snapshot(), visit("#log").inner_text()) == (table, moves)

    visit.page.set_viewport_size(PHONE)
    visit.button("New match").click()
    expect(visit("#kept-note")).to_have_text("Your match is kept.")
    assert visit.out_of_reach("#kept-note, #resume") == []
    visit.page.set_viewport_size(DESKTOP)
    visit.button("Back to your match").click()
    visit.wait_for_turn()
    assert visit("#table").aria_snapshot() == table


def test_what_version_1_stored_still_opens(new_visit):
    visit = new_visit((FIRST / "page-storage.json").read_text()).open()
    expect(visit("#match-title")).to_have_text("Whot · Nigerian with house rules · easy bots")
    visit.wait_for_turn()
    assert visit.cards() == ["triangle-1", "triangle-2", "square-1", "star-4"]
    expect(visit("#pace")).to_have_value("quick")
    visit.button("New match").click()
    assert visit("#setup [type=radio]:checked + span").all_inner_texts() == [
        "Whot",
        "Nigerian",
        "2",
        "Easy",
        "Usual",
    ]
    expect(visit("#rule-handSize")).to_have_value("3")
    with visit.page.expect_request("**/StartGame"):
        visit.button("Deal").click()
    rules = {"preset": "nigerian", "handSize": 3}
    assert visit.sent("StartGame")[-1] == {"whot": {"rules": rules, "players": 2}}


def test_a_stored_level_is_still_followed(new_visit):
    visit = new_visit((SECOND / "page-storage.json").read_text()).open()
    expect(visit("#match-title")).to_contain_text("with house rules · gentle strength 40 bots")
    visit.button("New match").click()
    expect(visit("#agent-note")).to_contain_text("The bots play at strength 40 of 100.")
    expect(visit("#house-count")).to_have_text("2 changed")


def test_a_damaged_match_is_reported_and_left_in_storage(new_visit):
    saved = stored(bot_to_bid())
    saved["match"]["record"] = saved["match"]["record"][:-20]
    visit = new_visit(saved).open()
    expect(visit.page.get_by_role("alert")).to_contain_text("Your saved match cannot be opened")
    assert visit.saved() == saved
    visit.deal_anew()
    expect(visit("#hand button")).to_have_count(1)


def test_unreadable_storage_starts_afresh(new_visit):
    visit = new_visit("{not json").open()
    expect(visit.button("Deal")).to_be_visible()
    expect(visit.button("Back to your match")).to_be_hidden()


def test_the_default_agent_stands_in_for_one_that_is_gone(new_visit, page_server):
    visit = new_visit(stored(bot_to_bid(), agent="retired")).open()
    visit.wait_for_turn()
    default = page_server.post("BotService/ListAgents", {}).json()["defaultAgent"]
    assert {request["agent"] for request in visit.sent("GetMove")} == {default}


def test_a_busy_server_is_asked_again_quietly(new_visit):
    visit = new_visit(stored(bot_to_bid()))
    visit.page.route("**/GetMove", fail_with(429, "resource_exhausted", "full"), times=1)
    visit.open().wait_for_turn()
    assert [request["whist"]["seat"] for request in visit.sent("GetMove")] == [1, 1, 2, 3]


@pytest.mark.parametrize(
    ("method", "fault", "message"),
    [
        ("GetMove", fail_with(500, "internal", "it broke"), "it broke"),
        ("GetMove", fail_with(504, "deadline_exceeded", "too late"), "too late"),
        ("ApplyMove", lambda route: route.abort(), "the server cannot be reached"),
        (
            "GetView",
            lambda route: route.fulfill(status=502, body="<html>"),
            "the server answered with HTTP 502",
        ),
    ],
)
def test_a_fault_pauses_the_match_until_a_retry(new_visit, method, fault, message):
    visit = new_visit(stored(bot_to_bid()), clock="fast")
    visit.page.route(f"**/{method}", fault)
    visit.open()
    expect(visit.page.get_by_role("alert")).to_contain_text(f"Paused: {message}.")
    visit.page.unroute(f"**/{method}")
    if message == "it broke":  # A server that is only away is asked again unbidden.
        visit.page.keyboard.press("Enter")
    expect(visit("#choices .legal").first).to_be_focused()
    expect(visit("#log li")).to_contain_text(["Owl bids", "Heron bids", "Fox bids"])
    expect(visit("#log li")).to_have_count(3)
    expect(visit("#trouble")).to_be_hidden()


def test_a_server_that_does_not_answer_is_named_until_it_does(new_visit):
    visit, held = new_visit(stored(bot_to_bid()), clock="fast"), []
    visit.page.route("**/GetMove", lambda route: held.append(route), times=1)
    visit.open()
    wait_until(lambda: visit("#notice").is_visible() and held)
    expect(visit("#notice")).to_have_text("Waiting for the server to answer…")
    held[0].continue_()
    visit.wait_for_turn()
    expect(visit("#notice")).to_be_hidden()


def test_a_bot_takes_as_long_as_its_reply_suggests(new_visit):
    visit = new_visit(stored(whist_at(lambda *_: True, seat=3, round_sizes=[3]), pace="quick"))
    reply = {"move": {"bid": 0}, "suggestedPauseMs": 2000}
    visit.page.route("**/GetMove", lambda route: route.fulfill(json=reply))
    visit.open().wait_for_turn()
    starts = """performance.getEntriesByType("resource")
        .filter(({name}) => /GetView|ApplyMove/.test(name)).map(({startTime}) => startTime)"""
    dealt, moved, _ = visit.page.evaluate(starts)
    assert moved - dealt > 990


def test_a_failed_hint_leaves_the_turn_open(new_visit):
    visit = new_visit(stored(whist_at(lambda *_: True))).open()
    visit.page.route("**/GetMove", fail_with(500, "internal", "it broke"), times=1)
    visit.button("Hint").click()
    expect(visit("#hint")).to_contain_text("No hint this time: it broke.")
    visit.button("Hint").click()
    expect(visit("#hint li").first).to_contain_text("Bid")


def test_a_server_that_wants_a_token_gets_one(new_visit, tmp_path):
    (tmp_path / "tokens").write_text("open-sesame\n")
    with running_server(f"[server]\ntoken_file = '{tmp_path / 'tokens'}'") as server:
        visit = new_visit(url=server.url).open()
        token = visit.page.get_by_label("Token", exact=True)
        token.fill("wrong")
        token.press("Enter")
        expect(visit.page.get_by_role("dialog")).to_contain_text("That token was refused.")
        token.fill(" open-sesame ")
        token.press("Enter")
        visit.button("Deal").click()
        visit.wait_for_turn()
        assert "open-sesame" not in str(visit.saved())
