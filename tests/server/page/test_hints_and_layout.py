"""The hint panel, and the table at every size of screen."""

import pytest
from playwright.sync_api import expect

from tests.server.page.positions import NAMES, YOU, whist_at, whot_at
from tests.server.page.visit import PHONE, SIDEWAYS, stored


def ask_for_a_hint(visit):
    visit.wait_for_turn()
    with visit.page.expect_response("**/GetMove") as reply:
        visit.page.keyboard.press("h")
    return reply.value.json()


def test_a_hint_for_a_bid_has_values_reasons_and_odds(new_visit):
    game = whist_at(lambda *_: True, round_sizes=[4])
    visit = new_visit(stored(game)).open()
    advice = ask_for_a_hint(visit)
    candidates = advice["candidates"]
    expect(visit("#hint li b")).to_have_text([f"Bid {c['move']['bid']}" for c in candidates])
    expect(visit("#hint .reason")).to_have_text([c["reason"] for c in candidates])
    expect(visit("#hint")).to_contain_text(advice["valueUnit"])
    expect(visit("#hint .value")).to_have_count(len(candidates))
    expect(visit(".odds small")).to_have_count(len(advice["trickOdds"]))
    expect(visit(".advised")).to_have_text(str(advice["move"]["bid"]))
    (request,) = visit.sent("GetMove")
    assert (request["agent"], request["whist"]["seat"]) == ("expert", YOU)


def hint_of(new_visit, game, advice):
    visit = new_visit(stored(game)).open()
    visit.page.route("**/GetMove", lambda route: route.fulfill(json=advice))
    ask_for_a_hint(visit)
    return visit


@pytest.mark.parametrize(
    ("rounds", "code", "shows_the_match"),
    [([3], "", True), ([3, 3], "for-the-match", True), ([3, 3], "bid-looks-safe", False)],
)
def test_a_hint_claims_no_more_than_it_knows(new_visit, rounds, code, shows_the_match):
    figures = [(12.34, 4.4, 0.996), (13.06, 0.26, 1), (-20, 0, 0.004), (-6.666, 0, 0)]
    candidates = [
        {"move": {"bid": bid}, "value": value, "valueMargin": margin, "matchChance": chance}
        for bid, (value, margin, chance) in enumerate(figures)
    ]
    candidates[0]["reasonCode"] = code
    advice = {"move": {"bid": 0}, "candidates": candidates, "valueUnit": "points"}
    advice["trickOdds"] = [0.994, 0.0059, 0.0001, 0]
    visit = hint_of(new_visit, whist_at(lambda *_: True, round_sizes=rounds), advice)
    expect(visit("#hint span:has(> .value)")).to_have_text(
        ["12 ±4", "13.1 ±0.3", "\N{MINUS SIGN}20", "\N{MINUS SIGN}6.7"]
    )
    expect(visit(".odds small")).to_have_text([">99%", "<1%", "<1%", "0%"])
    chances = [">99%", "100%", "<1%", "0%"] if shows_the_match else []
    expect(visit(".match-chance")).to_have_text(
        [f"Chance of winning the match: {chance}" for chance in chances]
    )


def test_a_chance_in_whot_is_a_whole_percentage_with_its_margin(new_visit):
    candidates = [
        {"move": {"card": "triangle-14"}, "value": 0.5432, "valueMargin": 0.031},
        {"move": {"card": "whot", "call": "star"}, "value": 0.0002, "valueMargin": 0.002},
        {"move": {"draw": True}, "reason": "Was not weighed."},
    ]
    advice = {"move": candidates[0]["move"], "candidates": candidates}
    advice["valueUnit"] = "chance of winning the deal"
    visit = hint_of(new_visit, whot_at(lambda view, _: not view.pending_pick), advice)
    expect(visit("#hint li b")).to_have_text(["Triangle 14", "Whot, calling stars", "Draw a card"])
    expect(visit("#hint span:has(> .value)")).to_have_text(["54% ±3", "<1%"])
    expect(visit("#hint")).to_contain_text("Each figure is your chance of winning the deal.")


def test_a_move_can_be_played_from_the_hint(new_visit):
    game = whot_at(lambda _, legal: len(legal) > 3)
    visit = new_visit(stored(game), screen=PHONE).open()
    second = ask_for_a_hint(visit)["candidates"][1]
    expect(visit("#hint .value").nth(1)).to_contain_text("%")
    table, hint = visit("#table").bounding_box(), visit("#hint").bounding_box()
    assert table["y"] + table["height"] <= hint["y"] + 1
    with visit.page.expect_request("**/ApplyMove"):
        visit("#hint li button").nth(1).click()
    yours, *_ = visit.sent("ApplyMove")  # The bots may have answered by now.
    assert (yours["seat"], yours["move"]) == (YOU, second["move"])
    expect(visit("#hint")).to_be_hidden()


CONTROLS = ".bar button, #prompt, #choices button, #ask-hint"
COVERED_CARDS = """[...document.querySelectorAll("#hand [data-card]")].filter((button) => {
    const {x, y, width, height} = button.querySelector("text").getBoundingClientRect();
    return !button.contains(document.elementFromPoint(x + width * 0.8, y + height / 2));
}).map((node) => node.ariaLabel)"""
# The cards and buttons that stick out of the screen, the trick's cards whose corner is covered,
# and the seats that touch each other or the cards in the centre.
MISPLACED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (node) => node.getBoundingClientRect();
    const outside = all("#table .card, .plaque, .badge, button")
        .filter((node) => box(node).left < 0 || box(node).right > innerWidth);
    const touch = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const hidden = all(".trick .card").filter((card) => {
        const index = card.querySelector("text");
        index.scrollIntoView({block: "nearest"});
        const {x, y, width, height} = box(index);
        return !card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    const others = all(".plaque, .badge, #centre .card, #standing .card, #standing h2");
    const touching = all(".plaque, .badge")
        .filter((a) => others.some((b) => a !== b && touch(box(a), box(b))));
    return [...outside, ...hidden, ...touching]
        .map((node) => node.ariaLabel ?? node.textContent);
}"""


@pytest.mark.parametrize(
    "crowded",
    [
        lambda: whist_at(lambda view, _: len(view.plays) == 5, players=6, round_sizes=[7]),
        lambda: whist_at(lambda *_: True, "oh-hell", players=3),
        lambda: whot_at(lambda view, _: len(view.hand) == 20, players=8, hoards=True),
        lambda: whist_at(lambda view, _: len(view.plays) == 7, "oh-hell", players=8),
        lambda: whist_at(lambda *_: True, players=8, deck="full", one_card_rounds="forehead"),
        lambda: whist_at(lambda *_: True, players=2, deck="full", round_sizes=[26]),
        lambda: whot_at(
            lambda view, _: view.doubling and view.pending_pick, players=8, double_decking=True
        ),
    ],
    ids=[
        "whist for six",
        "ten cards to bid on",
        "twenty cards in whot for eight",
        "whist for eight",
        "eight foreheads",
        "twenty-six cards to bid on",
        "doubling for eight",
    ],
)
def test_a_crowded_table_fits_every_screen(new_visit, crowded):
    game = crowded()
    visit = new_visit(stored(game), screen=PHONE).open()
    visit.wait_for_turn()
    for width, height in [(360, 640), (740, 360), (768, 1024), (1100, 700), (1920, 1080)]:
        visit.page.set_viewport_size({"width": width, "height": height})
        assert visit.page.evaluate("document.documentElement.scrollWidth") == width
        assert visit.page.evaluate(COVERED_CARDS) == [], width
        assert visit.page.evaluate(MISPLACED) == [], width
        if width < 760:
            assert visit.out_of_reach(CONTROLS) == [], width
    assert visit.page.evaluate("document.documentElement.scrollHeight") == height

    first = game.legal_moves()[0]
    move = {"card": first.card} if first.card else {"bid": first.bid}
    advice = {"move": move, "candidates": [{"move": move, "reason": "A long reason. " * 8}] * 5}
    visit.page.route("**/GetMove", lambda route: route.fulfill(json=advice))
    ask_for_a_hint(visit)
    expect(visit("#hint li")).to_have_count(5)
    for screen in PHONE, SIDEWAYS:
        visit.page.set_viewport_size(screen)
        assert visit.out_of_reach(f"{CONTROLS}, #close-hint") == [], screen
        assert visit.page.evaluate(COVERED_CARDS) == [], screen


@pytest.mark.parametrize(
    "ending",
    [
        lambda: whist_at(lambda view, _: view.plays, "oh-hell", players=8, round_sizes=[1, 1]),
        lambda: whot_at(lambda view, _: view.hand == ("whot",), "standard", players=8),
    ],
    ids=["whist", "whot"],
)
def test_a_result_for_eight_shows_every_row_on_a_phone(new_visit, ending):
    visit = new_visit(stored(ending()), screen=PHONE).open()
    visit("#hand .legal").click()
    for screen in PHONE, SIDEWAYS:
        visit.page.set_viewport_size(screen)
        expect(visit("#result tbody tr").nth(7)).to_be_in_viewport(ratio=0.95)
        assert visit.out_of_reach(".bar button, #result button") == [], screen


def test_a_phone_opens_the_scores_and_the_rules_in_force(new_visit):
    game = whot_at(lambda *_: True, defence="cancel", suspension=False)
    visit = new_visit(stored(game), screen=PHONE).open()
    visit.wait_for_turn()
    expect(visit("#sheet")).to_be_hidden()
    visit.button("Scores").click()
    expect(visit("#sheet thead th")).to_have_text(["Deal", *NAMES[:3]], use_inner_text=True)
    visit.button("Close the scores").click()
    visit.button("Rules").click()
    expect(visit.page.get_by_role("dialog")).to_contain_text("cancel the debt")
    expect(visit.page.get_by_role("dialog")).not_to_contain_text("Suspension")
