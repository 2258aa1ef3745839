"""What the style report counts as each habit."""

import pytest

from cardbots.arena.games.whist_habits import HABITS, note_habits
from cardbots.rules import Bid, Move, Play, WhistRules, WhistView


@pytest.mark.parametrize(
    ("bid", "hand", "card", "followed"),
    [
        (0, "2D 9D KS", "9D", {"throw_high_rate": True}),
        (0, "2D 9D KS", "2D", {"throw_high_rate": False}),
        (0, "7D 8D KS", "7D", {"throw_high_rate": False, "higher_of_equals_rate": False}),
        (0, "7D 8D AD", "8D", {"higher_of_equals_rate": True}),
        (1, "2D AD KS", "AD", {"take_last_rate": True}),
        (1, "2C 9H KS", "2C", {"take_last_rate": False, "needed_trump_rate": False}),
        (0, "2C 9H KS", "KS", {"needless_trump_rate": True}),
        (1, "2D 9D KS", "2D", {}),
    ],
)
def test_a_card_counts_for_the_habits_that_it_bears_on(bid, hand, card, followed):
    view = WhistView(
        rules=WhistRules.preset("oh-hell", players=4, hook=False),
        seat=3,
        starter=0,
        cards_per_player=3,
        trump_card="9S",
        hand=hand.split(),
        bids=[Bid(0, 1), Bid(1, 1), Bid(2, 1), Bid(3, bid)],
        plays=[Play(0, "QD"), Play(1, "5D"), Play(2, "6D")],
    )
    tallies = note_habits(view.sample(seed=1), Move(card=card))
    counted = {rate: tallies[times] for rate, (times, of) in HABITS.items() if tallies.get(of)}
    assert counted == followed
