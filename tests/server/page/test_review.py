"""The review after a match, and bots that follow the person's level."""

import random

import pytest
from playwright.sync_api import expect

from cardbots.rules import WhistGame, WhistRules, WhotGame, WhotRules
from tests.server.page.visit import DESKTOP, PHONE, stored

FAULTS = ("inaccuracy", "mistake", "blunder")


def played_at_random(name):
    game = (
        WhistGame(WhistRules(round_sizes=(3, 5, 4)), seed=1)
        if name == "whist"
        else WhotGame(WhotRules(match_limit=30, max_turns=24), players=3, seed=2)
    )
    rng = random.Random(1)
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    return game


def reviewed(visit):
    with visit.page.expect_response("**/ReviewGame") as reply:
        visit.open().button("Review your play").click()
    return reply.value.json()


@pytest.mark.parametrize(("name", "screen"), [("whist", DESKTOP), ("whot", PHONE)])
def test_each_fault_is_shown_on_the_table_as_it_stood(new_visit, name, screen):
    visit = new_visit(stored(played_at_random(name)), screen=screen)
    review = reviewed(visit)
    faults = [each for each in review["decisions"] if each["grade"] in FAULTS]
    worst = max(range(len(faults)), key=lambda at: faults[at]["loss"])
    assert len(faults) > 1
    expect(visit("#review circle")).to_have_count(len(faults))
    expect(visit("#verdict")).to_contain_text(f"strength {review['summary']['strength']:g} ")

    for step in range(len(faults)):
        at = (worst + step) % len(faults)
        expect(visit(".stepper b")).to_contain_text(f"{at + 1} of {len(faults)}")
        expect(visit("#review .move").last).to_contain_text(faults[at]["reason"])
        expect(visit("#standing")).to_contain_text(f" {faults[at]['deal']}")
        assert sorted(visit.cards()) == sorted(faults[at]["view"][name]["hand"])
        visit.page.keyboard.press("ArrowRight")
    assert visit.accessibility_faults() == []

    visit.page.keyboard.press("Escape")
    visit.button("Review your play").click()
    expect(visit("#verdict")).to_be_visible()
    assert len(visit.sent("ReviewGame")) == 1


def test_a_review_that_fails_says_why_and_can_be_asked_for_again(new_visit):
    visit = new_visit(stored(played_at_random("whist")))
    refusal = {"code": "invalid_argument", "message": "<b>too long</b>"}
    visit.page.route(
        "**/ReviewGame", lambda route: route.fulfill(status=400, json=refusal), times=1
    )
    visit.open().button("Review your play").click()
    expect(visit("#review [role=alert]")).to_have_text("No review this time: <b>too long</b>.")
    visit.button("Close the review").click()
    visit.button("Review your play").click()
    expect(visit("#verdict")).to_be_visible()


def test_the_bots_follow_the_level_that_a_match_shows(new_visit):
    saved = stored(played_at_random("whist"), agent="easy")
    saved["match"] |= {"follows": True, "level": {"strength": 80, "choices": 10}}
    visit = new_visit(saved)
    for _ in "a first sight", "a reload":
        with visit.page.expect_response("**/ReviewGame") as reply:
            visit.open()
        choices, shown = (reply.value.json()["summary"][key] for key in ("choices", "strength"))
        visit.button("Review your play").click()
        expect(visit("#verdict")).to_be_visible()
        level = visit.saved()["levels"]["whist"]
        assert level["choices"] == 10 + choices
        assert level["strength"] == pytest.approx((800 + choices * shown) / (10 + choices), abs=0.5)

    visit.button("Close the review").click()
    visit.button("Play again").click()
    visit.page.get_by_label("Follow my level").check()
    expect(visit("#agent-note")).to_contain_text(f"strength {level['strength']} of 100")
    with visit.page.expect_request("**/GetMove"):
        visit.button("Deal").click()
        visit.wait_for_turn()
        visit("#choices .legal").first.click()
    assert visit.sent("GetMove")[-1]["strength"] == level["strength"]
