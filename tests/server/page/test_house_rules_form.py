"""The options on the setup form."""

from playwright.sync_api import expect

from cardbots.rules import WhistRules
from tests.server.page.playing import game_in
from tests.server.page.visit import PHONE, type_over
from tests.support.server import running_server

FIELD_VALUES = """(fields) => fields.map(({id, type, checked, valueAsNumber, value = ""}) =>
    [id, {checkbox: checked, number: valueAsNumber}[type] ?? value])"""


def dealt_rules(visit):
    with visit.page.expect_request("**/StartGame"):
        visit.button("Deal").click()
    (setup,) = visit.sent("StartGame")[-1].values()
    return setup["rules"]


def add_score(visit, *cells):
    visit.button("Add a row").click()
    for cell in cells:
        visit.page.keyboard.type(str(cell))
        visit.page.keyboard.press("Tab")


def test_the_form_has_every_option_with_each_presets_value(new_visit, page_server):
    options = page_server.post("RulesService/ListOptions", {}).json()["options"]
    visit = new_visit().open()
    for game, presets in page_server.post("RulesService/ListPresets", {}).json().items():
        names = {option["name"] for option in options if option["game"] == game} - {"players"}
        visit.pick(game.title())
        for preset in presets:
            visit(f"[name=preset][value={preset['preset']}]").check()
            shown = visit("#house-rules [id]").evaluate_all(FIELD_VALUES)
            assert dict(shown) == {f"rule-{name}": preset.get(name, "") for name in names}
            expect(visit("#house-count")).to_be_empty()


def test_an_option_with_no_effect_is_neither_offered_nor_sent(new_visit):
    visit = new_visit().open()
    field = visit.page.get_by_label
    visit.pick("Whot")
    visit.unfold("House rules", "Action cards")
    expect(visit("summary").filter(has_text="Defence")).to_be_hidden()
    field("Suspension", exact=True).check()
    field("The star skips two").check()
    field("General market", exact=True).check()
    visit.unfold("Defence")
    field("Answering a general market").select_option("cancel")
    field("A Whot blocks a pick").check()
    expect(visit("#house-count")).to_have_text("5 changed")

    field("Suspension", exact=True).uncheck()
    field("General market", exact=True).uncheck()
    field("Pick two", exact=True).check()
    field("Answering a pick two").select_option("pass")
    field("Answering a pick two").select_option("As for any pick")
    field("Pick two", exact=True).uncheck()
    expect(field("The star skips two")).to_be_hidden()
    assert dealt_rules(visit) == {"preset": "standard"}


def test_options_that_undo_each_other_are_not_offered_together(new_visit):
    visit = new_visit().open()
    field = visit.page.get_by_label
    visit.pick("Whot", "Nigerian")
    visit.unfold("House rules", "The deal", "Defence")
    field("Either pick answers").check()
    field("A Whot blocks a pick").check()
    field("Answering any pick").select_option("none")
    type_over(field("Whots in the pack"), "0")
    assert dealt_rules(visit) == {"preset": "nigerian", "whots": 0, "defence": "none"}


def test_the_usual_defence_is_not_offered_once_each_pick_has_its_own(new_visit):
    visit = new_visit().open()
    field = visit.page.get_by_label
    visit.pick("Whot", "Nigerian")
    visit.unfold("House rules", "Defence")
    field("Answering any pick").select_option("none")
    field("Answering a pick two").select_option("pass")
    field("Answering a pick three").select_option("cancel")
    own = {"pickTwoDefence": "pass", "pickThreeDefence": "cancel"}
    assert dealt_rules(visit) == {"preset": "nigerian", **own}


def test_a_large_table_takes_the_full_deck_and_a_smaller_one_gives_it_back(new_visit):
    visit = new_visit().open()
    visit.pick("8", "Beginner")
    expect(visit("#players-note")).to_contain_text("all 52 cards")
    assert dealt_rules(visit) == {"preset": "standard", "players": 8, "deck": "full"}
    expect(visit(".seat")).to_have_count(8)
    visit.button("New match").click()
    visit.pick("2")
    assert dealt_rules(visit) == {"preset": "standard", "players": 2}


def test_each_games_choices_outlast_any_other_until_they_are_reset(new_visit):
    visit = new_visit().open()
    pick_three = visit.page.get_by_label("Pick three", exact=True)
    visit.pick("Whot", "Nigerian")
    visit.unfold("House rules", "Action cards")
    pick_three.uncheck()
    visit.pick("Standard", "5", "Nigerian", "Whist", "Romanian", "Whot")
    expect(visit("#preset-note")).to_contain_text("Your house rules change “Pick three”.")
    visit.button("How to play").click()
    expect(visit("#rules")).to_contain_text("It goes on any card, unless you owe a pick.")
    assert "match" not in visit.saved()
    visit.button("Close the rules").click()
    visit.button("Deal").click()
    expect(visit("#match-title")).to_contain_text("Whot · Nigerian with house rules")
    game = game_in(visit)
    assert (game.players, game.rules.pick_two, game.rules.pick_three) == (5, True, False)

    visit.page.reload()
    visit.button("New match").click()
    visit.pick("Whist")
    expect(visit("[value=romanian]")).to_be_checked()
    visit.pick("Whot")
    visit.button("Reset house rules").click()
    expect(pick_three).to_be_checked()
    expect(visit.button("Reset house rules")).to_be_hidden()
    assert dealt_rules(visit) == {"preset": "nigerian"}


def test_what_the_form_says_of_a_schedule_is_true_of_the_table(new_visit):
    visit = new_visit().open()
    for title, preset in ("Standard", "standard"), ("Oh Hell", "oh-hell"):
        visit.pick(title)
        for players in 2, 6, 7, 8:
            visit.pick(str(players))
            table = {"players": players} | ({"deck": "full"} if players > 6 else {})
            most = max(WhistRules.preset(preset, **table).rounds)
            said = f"up to {most} and" if preset == "standard" else f"from {most} cards down"
            assert said in visit("#preset-note").inner_text()
            labels = visit("#rule-schedule option").all_text_contents()
            for schedule, label in zip(("1-8-1", "8-1-8", "10-1-10"), labels, strict=True):
                rounds = WhistRules.preset(preset, schedule=schedule, **table).rounds
                assert label.startswith(f"{rounds[0]} to {rounds[len(rounds) // 2]} to ")
    visit.button("How to play").click()
    expect(visit("#rules")).to_contain_text("11 rounds. Cards for each player: 6, 5, 4, 3, 2, 1, 2")


def test_lists_are_edited_and_remembered(new_visit):
    visit = new_visit(screen=PHONE).open()
    visit.unfold("House rules", "Trumps", "Scoring")
    visit.page.get_by_label("Round sizes with no trump").fill("2, 8")
    for name in ("Add Hearts", "Add Clubs", "Add No trump", "Remove 2: Clubs"):
        visit.button(name).click()
    add_score(visit, 5, 5, 5)
    add_score(visit, 0, 0, -25)
    add_score(visit, 8, 8, 400, 8)
    visit.button("Remove this row").first.click()
    assert visit.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    rules = {
        "preset": "standard",
        "players": 4,
        "noTrumpSizes": [2, 8],
        "trumpOrder": ["hearts", "none"],
        "scoreTable": [
            {"bid": 0, "tricks": 0, "points": -25},
            {"bid": 8, "tricks": 8, "points": 400, "cards": 8},
        ],
    }
    assert dealt_rules(visit) == rules
    visit.wait_for_turn()
    visit.page.reload()
    visit.button("New match").click()
    assert dealt_rules(visit) == rules


def test_a_bad_row_of_scores_is_pointed_at(new_visit):
    visit = new_visit().open()
    visit.unfold("House rules", "Scoring")
    add_score(visit, 3, 3, 10)
    add_score(visit, 3, 3, 20)
    second_row = visit("#rule-scoreTable tbody tr").nth(1).locator("input")
    visit.unfold("Scoring", "House rules")
    visit.button("Deal").click()
    expect(second_row.first).to_be_focused()
    assert visit.sent("StartGame") == []

    type_over(second_row.last, "2")
    visit.button("Deal").click()
    expect(visit.page.get_by_role("alert")).to_contain_text("Your own scores, entry 2: its bid")
    expect(second_row.first).to_be_focused()

    type_over(second_row.nth(2), "99999999999")
    visit.button("Deal").click()
    expect(second_row.nth(2)).to_be_focused()
    assert len(visit.sent("StartGame")) == 1


def test_impossible_rules_point_at_their_field(new_visit):
    visit = new_visit(screen=PHONE).open()
    visit.pick("Whot", "8")
    visit.unfold("House rules", "The deal")
    type_over(visit.page.get_by_label("Cards dealt"), "8")
    visit.unfold("The deal", "House rules")
    visit.button("Deal").click()
    expect(visit.page.get_by_role("alert")).to_contain_text(
        "Cards dealt: 8 cards each for 8 players leave no market"
    )
    expect(visit.page.get_by_label("Cards dealt")).to_be_focused()
    expect(visit.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(visit.page.get_by_label("Cards dealt")).to_be_in_viewport(ratio=1)


def test_a_match_too_long_to_save_points_at_what_makes_it_so(new_visit):
    with running_server("[server]\nmax_request_bytes = 20000") as server:
        visit = new_visit(url=server.url).open()
        visit.pick("Whot")
        visit.unfold("House rules", "The match")
        limit = visit.page.get_by_label("Points that put you out")
        type_over(limit, "100000")
        visit.button("Deal").click()
        expect(visit.page.get_by_role("alert")).to_have_text(
            "Points that put you out: this match would be too long to save. Make it shorter."
        )
        expect(limit).to_be_focused()


def test_unreadable_rounds_are_not_guessed_at(new_visit):
    visit = new_visit().open()
    visit.unfold("House rules", "Rounds")
    rounds = visit.page.get_by_label("Or your own rounds")
    for typed in ("1-8-1", "2.5", "three"):
        rounds.fill(typed)
        visit.button("Deal").click()
        expect(rounds).to_be_focused()
    assert visit.sent("StartGame") == []
    rounds.fill("1 8 1")
    expect(visit.page.get_by_label("Cards per round")).to_be_disabled()
