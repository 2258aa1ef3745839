"""Steps that the tests of play share. What the page shows is checked against the rules engine."""

import json

from playwright.sync_api import expect

from cardbots.rules import load_game
from tests.server.page.positions import NAMES, YOU, cards_in


def game_in(visit):
    return load_game(json.loads(visit.saved()["match"]["record"]))


def seed_the_deal(visit, seed):
    visit.page.evaluate("seed => sessionStorage.seed = seed", seed)


def stop_the_bots(visit):
    """The table then stays as the person's move leaves it."""
    visit.page.route("**/GetMove", lambda route: route.abort())


def seat(visit, number):
    return visit.page.get_by_role("group", name=NAMES[number], exact=True)


def play_to_the_end(visit, move, go_on):
    """At each turn, the hand and its marks must be those of the engine."""
    while True:
        visit.wait_for_turn()
        game = game_in(visit)
        if game.is_over:
            return game
        if visit("#result").is_visible():
            go_on()
            continue
        assert sorted(visit.cards("#hand [data-card]")) == sorted(game.view(YOU).hand)
        assert set(visit.cards("#hand .legal")) == cards_in(game.legal_moves())
        move(game)


def assert_shows_the_outcome(visit, game):
    totals = [str(score).replace("-", "\N{MINUS SIGN}") for score in game.scores]
    expect(visit("#sheet tfoot td")).to_have_text(totals)
    ranked = sorted(range(game.players), key=game.outcome.places.__getitem__)
    expect(visit("#result tbody th")).to_contain_text([NAMES[seat] for seat in ranked])
    expect(visit("#result tbody td:last-child")).to_have_text([totals[seat] for seat in ranked])
    expect(visit("#result-title")).to_contain_text(NAMES[game.outcome.winners[0]])
    expect(visit("#result-title")).to_contain_text("the match")
