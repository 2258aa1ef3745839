"""What real games show is accepted however much is left out, and gives nothing away."""

import collections
import random
from dataclasses import replace

import pytest

from cardbots.rules import (
    IllegalMoveError,
    InputError,
    Move,
    Penalty,
    Turn,
    WhistRules,
    WhistView,
    WhotRules,
    WhotView,
    load_game,
)
from cardbots.rules.reading import strict_position
from cardbots.rules.whist.cards import whist_cards
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whot.cards import whot_cards
from cardbots.rules.whot.position import WhotPosition
from tests.model import whist, whot
from tests.rules import generators, tables


def ruled_out(view):
    """The cards that an agent is told lie in the pile."""
    return collections.Counter(whot_cards.write(WhotPosition(view).state.pile))


def test_every_whist_view_and_snapshot_is_accepted_and_true():
    rng = random.Random(1)
    for _ in range(40):
        _, game = generators.table("whist", rng)
        for move in generators.random_moves(game, rng):
            full, hands = game.view(), [game._state.hand(seat) for seat in range(game.players)]
            for view in (full, generators.barest(full), generators.snapshot(full, rng)):
                position = WhistPosition(view)
                assert position.legal_moves() == game.legal_moves()
                assert position.state.won == full.tricks_won
                for seat, hand in enumerate(hands):
                    assert not whist_cards.write(hand & position.state.lacks(seat))
                    if seat != view.seat:
                        assert hand & position.state.unseen == hand
            game.play(move)


def test_every_whot_view_and_snapshot_is_accepted_and_true():
    rng = random.Random(1)
    for _ in range(40):
        _, game = generators.table("whot", rng)
        for move in generators.random_moves(game, rng):
            full = game.view()
            for view in (full, generators.barest(full), generators.snapshot(full, rng)):
                assert view.legal_moves() == game.legal_moves()
                assert ruled_out(view) <= collections.Counter(full.discards), view
            game.play(move)


class Frontend(whot.Whot):
    """Another engine, which marks no reshuffle and may make one as soon as its market is empty."""

    def __init__(self, options, game, rng, eager):
        super().__init__(options, game.players, 0, lambda cards: rng.sample(cards, len(cards)))
        self.eager = eager and self.rules["emptyMarket"] == "reshuffle"
        self.our_rules, self.history = game.rules, []
        dealt = game.record()["deals"][0]
        self.deal(dealt["hands"], [dealt["topCard"]] * bool(dealt["topCard"]) + dealt["market"])

    def play(self, move):
        self.history.append(Turn(self.seat, Move.parse(move)))
        super().play(move)
        if self.eager and not self.market:
            self.market, self.pile = self.shuffle(self.pile[:-1]), self.pile[-1:]

    def penalise(self, seat):
        self.history.append(Penalty(seat, sum(bool(self.draw(seat)) for _ in range(2))))

    def view(self):
        return WhotView(
            rules=self.our_rules,
            seat=self.seat,
            hand=self.hands[self.seat],
            hand_sizes=list(map(len, self.hands)),
            top_card=self.pile[-1] if self.pile else None,
            called_suit=self.call,
            pending_pick=self.debt,
            going_again=self.going_again,
            just_drew=self.just_drew,
            doubling=bool(self.run),
        )


@pytest.mark.parametrize("eager", [False, True])
def test_no_stretch_of_another_engines_history_rules_out_a_card_in_play(eager):
    rng, refills = random.Random(2), 0
    for _ in range(60):
        options, game = generators.table("whot", rng)
        table, draw_rate = Frontend(options, game, rng, eager), rng.choice([0, 0.5, 0.9])
        while not table.between_deals:
            if table.pile and len(table.market) > 2 and rng.random() < 0.05:
                table.penalise(rng.randrange(game.players))
            bare, legal, turn = table.view(), table.legal(), table.turn
            for start in {0, max(turn - 3, 0), rng.randint(0, turn)}:
                market_size = rng.choice([None, len(table.market)])
                if not table.market and table.rules["emptyMarket"] == "play-on":
                    market_size = 0
                view = replace(bare, history=table.history[start:], market_size=market_size)
                view = replace(view, turn=rng.choice([None, turn]))
                assert tables.legal(view) == set(legal)
                assert ruled_out(view) <= collections.Counter(table.pile[:-1]), view
            pile = len(table.pile)
            table.play(legal[-1] if rng.random() < draw_rate else rng.choice(legal))
            refills += len(table.pile) < pile
    assert refills > 100


@pytest.mark.parametrize(
    ("known", "discards"),
    [
        ({}, ["star-4"]),
        ({"turn": 5}, ["circle-3", "circle-4", "star-4"]),
        ({"turn": 20}, ["circle-3", "circle-4", "star-4"]),
        ({"turn": 60}, ["star-4"]),
        ({"market_size": 46}, ["circle-4", "star-4"]),
        ({"rules": WhotRules(empty_market="count")}, ["circle-3", "circle-4", "star-4"]),
    ],
)
def test_history_rules_out_the_cards_that_no_reshuffle_can_have_moved(known, discards):
    moves = ["circle-3", "circle-4", "star-4", "draw", "star-7"]
    history = [Turn(turn % 2, Move.parse(move)) for turn, move in enumerate(moves)]
    view = WhotView(seat=1, hand=["whot"], hand_sizes=[4, 1], top_card="star-7", history=history)
    assert sorted(ruled_out(replace(view, **known))) == discards


@pytest.mark.parametrize(
    ("finish_on_action", "discards"), [(True, ["circle-3", "circle-4"]), (False, [])]
)
def test_an_action_card_may_hide_a_reshuffle_where_nobody_may_finish_on_one(
    finish_on_action, discards
):
    history = [(1, "circle-3"), (0, "circle-4"), (1, "circle-8")]
    view = WhotView(
        rules=WhotRules(suspension=True, finish_on_action=finish_on_action),
        seat=1,
        hand=["whot"],
        hand_sizes=[4, 1],
        top_card="circle-8",
        history=[Turn(seat, Move(card=card)) for seat, card in history],
    )
    assert sorted(ruled_out(view)) == discards


def with_hidden_cards_shuffled(record, seat, rng):
    """The record with another seed, and other places for the cards that nobody has yet played.

    Returns None if the moves made would not have been legal with those cards.
    """
    deal = record["deals"][-1]
    seen = {move.split()[0] for move in deal["moves"]} | set(load_game(record).view(seat).hand)
    on_foreheads = {card for _, card in getattr(load_game(record).view(seat), "visible_cards", ())}
    piles = [hand for other, hand in enumerate(deal["hands"]) if other != seat]
    if record["game"] == "whist":
        rules = whist.STANDARD | record["rules"]
        dealt = {deal["trumpCard"], *(card for hand in deal["hands"] for card in hand)}
        piles.append([card for card in whist.deck(rules) if card not in dealt])
    else:
        piles += [deal["market"], *deal["reshuffles"]]
    hidden = sorted({card for pile in piles for card in pile} - seen - {"whot"} - on_foreheads)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    for pile in piles:
        pile[:] = [swap.get(card, card) for card in pile]
    try:
        return load_game(record | {"seed": "another"})
    except InputError:
        return None


def shown_at_the_table(game):
    """What hidden cards may rightly change: how long a draw lasts, and whether a turn goes on."""
    view = game.view()
    if isinstance(view, WhistView):
        return None
    return view.rules.after_draw == "until-playable" and view.history, view.doubling


@pytest.mark.parametrize("name", generators.GAMES)
def test_games_that_differ_only_in_hidden_cards_give_the_same_view(name):
    rng, compared = random.Random(3), 0
    for _ in range(200):
        _, game = generators.table(name, rng)
        for _, move in zip(range(rng.randint(0, 15)), generators.random_moves(game, rng)):  # noqa: B905
            game.play(move)
        seat = rng.randrange(game.players)
        twin = not game.is_over and with_hidden_cards_shuffled(game.record(), seat, rng)
        if twin and shown_at_the_table(twin) == shown_at_the_table(game):
            assert twin.view(seat) == game.view(seat)
            compared += any(twin.view(other) != game.view(other) for other in range(game.players))
    assert compared > 100


@pytest.mark.parametrize("name", generators.GAMES)
def test_the_view_of_a_finished_match_is_refused(name):
    rng = random.Random(4)
    for _ in range(30):
        game = generators.played_out(generators.table(name, rng)[1], rng)
        assert game.legal_moves() == []
        with pytest.raises(InputError, match="finished"):
            game.view().legal_moves()


def test_the_highest_scores_that_the_options_allow_fit_in_a_view():
    points = dict.fromkeys(("exact_base", "exact_step", "streak_bonus"), 10_000)
    rules = WhistRules(players=3, deck="full", round_sizes=[17] * 200, streak_length=1, **points)
    hand = [rank + "S" for rank in whist.RANKS] + ["2C", "3C", "4C", "5C"]
    view = WhistView(rules=rules, seat=0, starter=0, cards_per_player=17, hand=hand)
    scores = [199 * (17 + 2) * 10_000, 0, 0]
    assert len(replace(view, trump_card="2D", round=200, scores=scores).legal_moves()) == 18


BIDDING = WhistView(seat=0, starter=0, cards_per_player=2, trump_card="9S", hand=["AS", "7C"])
LEADING = replace(BIDDING, bids=[(seat, 0) for seat in range(4)])
HOLDING = WhotView(seat=0, hand=["star-4", "Whot", "star-1"], hand_sizes=[3, 5], top_card="star-7")
LAST_WHOT = replace(HOLDING, hand=["whot"], hand_sizes=[1, 5])


def restricted(view, allowed):
    return strict_position(view, allowed)


@pytest.mark.parametrize(
    ("view", "allowed", "left"),
    [
        (BIDDING, [], {"bid 0", "bid 1", "bid 2"}),
        (BIDDING, [Move(bid=0), "bid 5", "2C", "4C"], {"bid 0"}),
        (LEADING, ["a♠", "KS", "bid 5"], {"AS"}),
        (HOLDING, ["4 stars", "circle-7"], {"star-4"}),
        (HOLDING, ["draw"], {"draw"}),
        (HOLDING, ["whot"], {f"whot {suit}" for suit in whot.NUMBERS}),
        (HOLDING, [Move(card="whot-20", call="Crosses")], {"whot cross"}),
        (LAST_WHOT, ["whot"], {"whot circle"}),
        (LAST_WHOT, ["whot star", "whot"], {"whot star"}),
        (LAST_WHOT, [], {"whot", "draw"}),
        (LAST_WHOT, ["whot star", "draw"], {"whot star", "draw"}),
    ],
)
def test_allowed_moves(view, allowed, left):
    assert tables.legal(restricted(view, allowed)) == left


@pytest.mark.parametrize(
    ("view", "allowed", "error", "message"),
    [
        (LEADING, ["KS"], IllegalMoveError, ": none is legal; the legal moves are 7C, AS"),
        (HOLDING, ["circle-7"], IllegalMoveError, ": none is legal"),
        (HOLDING, ["draw", "cross-4"], InputError, r'\[1\].card: "cross-4" is not a card'),
        (HOLDING, [None], InputError, r"\[0\]: .* is not a move"),
        (HOLDING, "draw", InputError, ": must be a list"),
        (BIDDING, ["draw"], InputError, r"\[0\]: Whist has no draws"),
    ],
)
def test_allowed_moves_that_leave_nothing_or_cannot_be_read(view, allowed, error, message):
    with pytest.raises(error, match=f"^allowedMoves{message}"):
        restricted(view, allowed)


def test_a_move_is_found_in_the_hand_as_the_caller_ordered_it():
    position = WhotPosition(HOLDING)
    places = {str(move): position.hand_index(code) for code, move in legal_codes(position)}
    assert places == {"star-4": 0, "star-1": 2, "draw": None} | {
        f"whot {suit}": 1 for suit in whot.NUMBERS
    }


def legal_codes(position):
    return [(code, move) for code, move in position.moves.items() if position.legal >> code & 1]


def test_a_full_view_knows_how_many_cards_a_draw_takes():
    rng, counts = random.Random(5), set()
    for _ in range(150):
        _, game = generators.table("whot", rng)
        for move in generators.random_moves(game, rng):
            view, deal = game.view(), len(game.results)
            game.play(move)
            if move.draw:
                history = game.results[deal] if len(game.results) > deal else game.view()
                position = WhotPosition(view)
                [code] = [code for code, legal in legal_codes(position) if legal.draw]
                until_one_fits = view.rules.after_draw == "until-playable" and not view.pending_pick
                drawn = history.history[-1].drawn
                assert position.draw_count(code) == (None if until_one_fits and drawn else drawn)
                counts.add(position.draw_count(code))
    assert counts >= {None, 0, 1, 2, 3, 4}
