"""The review after a match."""

import json

import pytest
from playwright.sync_api import expect

from tests.server.page.positions import YOU, played_at_random
from tests.server.page.visit import DESKTOP, PHONE, SIDEWAYS, stored
from tests.support.server import wait_until

FAULTS = ("inaccuracy", "mistake", "blunder")


def whole_review(server, game):
    """With the page's seed, and so with its grades."""
    request, decisions = {"record": json.dumps(game.record()), "seat": YOU, "seed": 0}, []
    while True:
        part = server.post("BotService/ReviewGame", request).json()
        decisions += [each for each in part["decisions"] if "grade" in each]
        if "nextStart" not in part:
            return part | {"decisions": decisions}
        request |= {"start": part["nextStart"], "earlier": part["summary"]}


def heights_at_the_ends_of_deals(visit, deals):
    """From 0 at the foot of the chart's scale to 1 at its head."""
    foot, head = (float(end.get_attribute("y")) - 3 for end in visit(".outlook .end").all())
    left, right = (float(visit(".outlook line").get_attribute(x)) for x in ("x1", "x2"))
    points = [each.split(",") for each in visit("polyline").get_attribute("points").split()]
    heights = {
        round(deals * (float(x) - left) / (right - left), 6): (float(y) - foot) / (head - foot)
        for x, y in points
    }
    return [heights.get(deal) for deal in range(1, deals + 1)]


@pytest.mark.parametrize(("name", "screen"), [("whist", DESKTOP), ("whot", PHONE)])
def test_each_fault_is_shown_on_the_table_as_it_stood(new_visit, page_server, name, screen):
    game = played_at_random(name)
    review = whole_review(page_server, game)
    faults = [each for each in review["decisions"] if each["grade"] in FAULTS]
    assert len(faults) > 1
    visit = new_visit(stored(game), screen=screen)
    visit.open().button("Review your play").click()
    expect(visit("#review circle")).to_have_count(len(faults))
    expect(visit("#verdict")).to_contain_text(f"strength {review['summary']['strength']:g} ")
    grade, _, first, *_ = visit("#fault-title").inner_text().split()
    assert grade.lower() == max((each["grade"] for each in faults), key=FAULTS.index)

    later = visit.button("Later fault")
    place = later.bounding_box()
    for step in range(len(faults)):
        at = (int(first) - 1 + step) % len(faults)
        expect(visit("#fault-title")).to_contain_text(f"{at + 1} of {len(faults)}")
        expect(visit("#review .move").last).to_contain_text(faults[at]["reason"])
        expect(visit("#standing")).to_contain_text(f" {faults[at]['deal']}")
        assert sorted(visit.cards()) == sorted(faults[at]["view"][name]["hand"])
        assert later.bounding_box() == place
        assert visit.out_of_reach("#review button, #review .move:last-child") == []
        visit.page.keyboard.press("ArrowRight")
    visit("#fault-title").evaluate("title => title.textContent = 'Inaccuracy · 100 of 100'")
    assert later.bounding_box() == place
    assert visit.accessibility_faults() == []
    visit.page.set_viewport_size(SIDEWAYS)
    assert visit.out_of_reach("#review button, .bar button") == []

    heights = heights_at_the_ends_of_deals(visit, len(game.results))
    if name == "whot":
        assert heights[-1] == pytest.approx(int(YOU in game.outcome.winners))
    else:
        ends = visit(".outlook .end").all_text_contents()
        low, high = (int(text.replace("\N{MINUS SIGN}", "-")) for text in ends)
        lead = 0
        for result, height in zip(game.results, heights, strict=True):
            lead += result.points[YOU] - sum(result.points[1:]) / (game.players - 1)
            assert low + height * (high - low) == pytest.approx(lead)

    calls = len(visit.sent("ReviewGame"))
    visit.page.keyboard.press("Escape")
    visit.button("Review your play").click()
    expect(visit("#verdict")).to_be_visible()
    assert len(visit.sent("ReviewGame")) == calls


def part_of(game, start, judged, **fault):
    """A reply whose last judged decision is a mistake, of a match with four."""
    move = {"move": {"bid": 0}, "deal": 1}
    view = {"round": 1, "cardsPerPlayer": 3, "tricksWon": [0] * 4, "scores": [0] * 4}
    view["hand"] = game.record()["deals"][0]["hands"][YOU]
    mistake = move | {"grade": "mistake", "best": {"bid": 1}, "view": {"whist": view}} | fault
    decisions = [move | {"grade": "best"}] * (judged - 1) + [mistake] * bool(judged)
    end = start + judged
    reply = {"decisions": decisions + [move] * (4 - end), "summary": {"choices": end}}
    reply |= {"valueUnit": "points", "outlookUnit": "points"}
    return reply | ({"nextStart": end} if end < 4 else {})


def test_a_review_goes_on_in_parts_and_names_each_loss_in_its_unit(new_visit):
    game, held = played_at_random("whist"), []
    visit = new_visit(stored(game))
    visit.page.route("**/ReviewGame", lambda route: held.append(route))
    visit.open().button("Review your play").click()

    def answer(reply):
        wait_until(lambda: visit("#review").is_visible() and held).pop().fulfill(json=reply)

    answer(part_of(game, 0, 1, loss=12.3))
    expect(visit("#review progress")).to_have_attribute("value", "0.25")
    answer(part_of(game, 1, 0))
    answer(part_of(game, 1, 3, loss=2, matchLoss=0.87))
    expect(visit("#verdict")).to_have_text("2 mistakes in 4 choices.")
    expect(visit("#review .value").last).to_have_text("+87% to win the match")
    visit.button("Later fault").click()
    expect(visit("#review .value").last).to_have_text("+12 points")
    sent = visit.sent("ReviewGame")
    assert [(each["start"], each.get("earlier"), "limit" in each) for each in sent] == [
        (0, None, True),
        (1, {"choices": 1}, True),
        (1, {"choices": 1}, False),
    ]
    assert {each["seed"] for each in sent} == {0}


def test_a_review_that_fails_says_why_and_can_be_asked_for_again(new_visit):
    game = played_at_random("whist")
    visit = new_visit(stored(game))
    refusal = {"code": "invalid_argument", "message": "<b>too long</b>"}
    replies = [{"status": 400, "json": refusal}, *[{"json": part_of(game, 0, 0)}] * 2]
    visit.page.route("**/ReviewGame", lambda route: route.fulfill(**replies.pop(0)))
    visit.open()
    for cause in "<b>too long</b>", "the bots ran out of time before judging every move":
        visit.button("Review your play").click()
        expect(visit("#review [role=alert]")).to_have_text(f"No review this time: {cause}.")
        visit.button("Close the review").click()
    replies.append({"json": part_of(game, 0, 4)})
    visit.button("Review your play").click()
    expect(visit("#verdict")).to_be_visible()
