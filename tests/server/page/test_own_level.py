"""Bots that follow the person's level."""

from playwright.sync_api import expect

from cardbots.agents.dial import LEVELS
from tests.server.page.positions import played_at_random
from tests.server.page.visit import stored
from tests.support.server import wait_until


def after_a_match(new_visit, agent, level=None):
    saved = stored(played_at_random("whist"), agent=agent)
    saved["setup"] = {"game": "whist", "preset": "standard", "players": 4, "house": {}}
    saved["setup"] |= {"agent": agent, "follows": True}
    saved["match"] |= {"follows": True} | ({"level": level} if level else {})
    return new_visit(saved | ({"levels": {"whist": level}} if level else {}))


def rated(strength, choices):
    return {"summary": {"strength": strength, "choices": choices}}


def bots_of_the_next_match(visit):
    visit("#choices .legal").first.click()
    request = wait_until(lambda: visit.sent("GetMove"))[-1]
    return request["agent"], request.get("strength")


def test_the_page_knows_each_levels_strength(new_visit):
    script = "import('./js/catalogue.js').then(({LEVELS}) => LEVELS)"
    assert new_visit().open().page.evaluate(script) == LEVELS


def test_it_starts_from_the_chosen_level_and_counts_a_match_once(new_visit):
    visit = after_a_match(new_visit, "beginner")
    visit.page.route("**/ReviewGame", lambda route: route.fulfill(json=rated(30, 10)))
    for _ in "a first sight", "a reload":
        expect(visit.open()("#level-news")).to_have_text(
            "Your last match moved the bots up from strength 0 to 10 of 100."
        )
        assert visit.saved()["levels"]["whist"]["choices"] == 30

    visit.button("Play again").click()
    expect(visit("#agent-note")).to_contain_text("up from strength 0 to 10 of 100.")
    expect(visit("[name=agent]:checked")).to_have_count(0)
    visit.pick("Hard")
    expect(visit("#agent-note")).to_contain_text("The bots start at this level")
    visit.button("Deal").click()
    assert bots_of_the_next_match(visit) == ("hard", None)
    assert visit.saved()["levels"] == {}


def test_a_deal_waits_for_the_review_of_the_last_match(new_visit):
    visit, held = after_a_match(new_visit, "easy", {"strength": 80, "choices": 10}), []
    visit.page.route("**/ReviewGame", lambda route: held.append(route))
    visit.open().button("Play again").click()
    visit.button("Deal").click()
    expect(visit("#setup-wait")).to_contain_text("Going over your last match")
    assert visit.saved()["match"]["isOver"]
    wait_until(lambda: visit("#setup-wait").is_visible() and held)[0].fulfill(json=rated(20, 30))
    assert bots_of_the_next_match(visit) == ("easy", 35)
    expect(visit("#match-title")).to_contain_text("strength 35 bots")


def test_a_review_that_fails_leaves_the_level_and_says_so(new_visit):
    level = {"strength": 80, "choices": 10}
    visit = after_a_match(new_visit, "easy", level)
    refusal = {"code": "internal", "message": "it broke"}
    visit.page.route("**/ReviewGame", lambda route: route.fulfill(status=500, json=refusal))
    expect(visit.open()("#level-news")).to_have_text(
        "The bots stay as they are, as there is no review: it broke."
    )
    assert visit.saved()["levels"] == {"whist": level}
