"""The `whot` package on PyPI referees our Whot, with its action cards off and on.

Each way in which it differs from our rules has a test below, and `Referee` makes up for it:

1. It always turns up the first card, whatever it is. We hand it the position after the opening.
2. Pick three is off by default. We switch it on.
3. It deals a general market from seat 0 on, not clockwise from the player.
4. It reshuffles only when a player's own draw finds the market empty, so a debt or a general
   market that outruns the market comes up short.
5. A general market that empties the hand still makes the others draw.

It has no limit on turns either, so where ours ends a deal we compare the counts as they stand.
"""

import collections
import copy
import random

import pytest

from cardbots.rules import WhotGame, WhotRules
from cardbots.rules.whot.cards import whot_cards
from tests.model import whot as model
from tests.rules import tables

whot = pytest.importorskip("whot")

PACK = set(model.pack(model.STANDARD))


@pytest.fixture(autouse=True)
def no_event_log(monkeypatch):
    """Its log of every state takes most of its time."""
    monkeypatch.setattr(whot.game, "serialize_game_state", lambda _: None)


def their(card):
    return whot.Card(whot.Suit(model.suit(card)), model.number(card))


def ours(cards):
    return sorted("whot" if c.face == 20 else f"{c.suit.value}-{c.face}" for c in cards)


def engine_for(game, pick_three=True):
    """Its engine at our game's position, before any card has been drawn."""
    view = game.view()
    hands = [list(map(their, game.view(seat).hand)) for seat in range(game.players)]
    engine = whot.TestWhot(their(view.top_card), hands)
    market = [their(card) for card in reversed(game.record()["deals"][0]["market"])]
    assert ours(market) == ours(engine.gen.cards)
    engine.gen.cards = market
    engine.Nigerian_Mode = game.rules.hold_on
    if pick_three:
        engine.pick_three_enabled = True
    engine.start_game()
    if view.called_suit:
        engine.request(view.called_suit)
    engine.current_player = engine.players[game.to_move]
    return engine


def play(engine, moves):
    for move in moves.split(","):
        card, _, call = move.strip().partition(" ")
        if card == "draw":
            engine.market()
        else:
            engine.play(engine.current_player._cards.index(their(card)))
        if call:
            engine.request(call)
    return engine


def hands_of(engine):
    return [ours(player._cards) for player in engine.players]


class Referee:
    def __init__(self, game, verdicts):
        self.verdicts = verdicts  # The cards that it allows on each table, shared between deals.
        self.engine = engine_for(game)
        self.met = collections.Counter()

    def playable(self):
        engine = self.engine
        table = (
            engine.Nigerian_Mode,
            engine.pile[-1],
            engine.request_mode and engine.requested_suit,
            engine.pick_mode and engine.pick,
        )
        if table not in self.verdicts:
            self.verdicts[table] = {card for card in PACK if self.allows(their(card))}
        return self.verdicts[table]

    def allows(self, card):
        trial = copy.copy(self.engine)
        trial.pile, trial.current_player = trial.pile[-1:], whot.Player("trial")
        trial.players = [trial.current_player]
        trial.current_player.receive([card, card])
        try:
            trial.play(0)
        except whot.exceptions.InvalidCardError:
            return False
        return True

    def play(self, move, reshuffle):
        engine = self.engine
        is_general_market = engine.Nigerian_Mode and move.endswith("-14")
        is_short = reshuffle and (is_general_market or engine.gen.cards)
        if reshuffle:
            assert ours(engine.pile if is_general_market else engine.pile[:-1]) == sorted(reshuffle)
            new_market = [their(card) for card in reversed(reshuffle)]
            if is_short:
                self.met["short market"] += 1
                engine.gen.cards[:0] = new_market
            else:
                self.met["its own reshuffle"] += 1
                engine.gen.receive_cards = lambda _: engine.gen.cards.extend(new_market)
        if is_general_market and len(engine.current_player._cards) == 1:
            self.met["last general market"] += 1
            engine.go_gen_enabled = False
        elif is_general_market:
            self.deal_clockwise()
        elif move == "draw":
            cards_left = len(engine.gen.cards) + (len(engine.pile) - 1) * (not is_short)
            engine.num_of_picks = min(engine.num_of_picks, cards_left)
        play(engine, move)
        for patched in ("deal_card", "receive_cards"):
            vars(engine.gen).pop(patched, None)
        if is_short:
            del engine.pile[:-1]

    def deal_clockwise(self):
        engine = self.engine
        later_seats = len(engine.players) - 1 - engine.players.index(engine.current_player)
        shares = [engine.gen.deal_card(1) for _ in engine.players[1:]]
        in_its_order = iter(shares[later_seats:] + shares[:later_seats])
        engine.gen.deal_card = lambda _: next(in_its_order)


def referee_one_deal(preset, rng, verdicts):
    rules = WhotRules.preset(preset, match="single", hand_size=rng.randint(3, 5), max_turns=120)
    game = WhotGame(rules, players=rng.randint(2, 5), seed=rng.getrandbits(32))
    if rules.opening == "lead":
        game.play(rng.choice(game.legal_moves()))
    referee = Referee(game, verdicts)
    engine = referee.engine
    while not game.is_over:
        legal = game.legal_moves()
        cards = [move for move in legal if move.card]
        assert not engine.game_over
        assert engine.current_player is engine.players[game.to_move]
        hand = ours(engine.current_player._cards)
        assert hand == sorted(whot_cards.write(game._state.hand(game.to_move)))
        assert referee.playable().intersection(hand) == {move.card for move in cards}
        move = str(rng.choice(cards if cards and rng.random() < 0.9 else legal))
        before = len(game._reshuffles[0])
        game.play(move)
        markets = game._reshuffles[0][before:]
        referee.play(move, [whot_cards.names[card] for card in markets[-1]] if markets else None)
    assert engine.game_over == (game.results[0].ending == "went-out")
    assert hands_of(engine) == [sorted(hand) for hand in game.results[0].hands]
    assert tuple(engine.score()[player.player_id] for player in engine.players) == game.scores
    return referee.met + collections.Counter([game.results[0].ending])


@pytest.mark.parametrize(("preset", "kinds"), [("standard", 3), ("nigerian", 5)])
def test_a_thousand_deals_agree_move_by_move(preset, kinds):
    rng, verdicts, met = random.Random(preset), {}, collections.Counter()
    for _ in range(1000):
        met += referee_one_deal(preset, rng, verdicts)
    assert len(met) == kinds, met
    assert met["went-out"] > 500


def nigerian(*hands, **options):
    return tables.whot_game(*hands, top="circle-3", preset="nigerian", **options)


def hand_sizes(engine):
    return tuple(map(len, hands_of(engine)))


def test_it_differs_by_turning_up_any_card():
    engine = whot.TestWhot(their("circle-2"), [[their("star-3")], [their("star-4")]])
    engine.start_game()
    assert engine.num_of_picks == 2
    tops = {WhotGame(WhotRules.preset("nigerian"), seed=n).view().top_card for n in range(200)}
    assert {model.number(card) for card in tops} == {3, 4, 7, 10, 11, 12, 13}


def test_it_differs_by_leaving_pick_three_off():
    game = nigerian("circle-5", "")
    assert hand_sizes(play(engine_for(game, pick_three=False), "circle-5, draw")) == (2, 4)
    assert tables.play(game, "circle-5, draw").view().hand_sizes == (2, 6)


def test_it_differs_by_dealing_a_general_market_from_seat_0():
    game = nigerian("circle-7", "circle-14", "", market="star-3 star-4")
    assert "star-3" in hands_of(play(engine_for(game), "circle-7, circle-14"))[0]
    assert "star-3" in tables.play(game, "circle-7, circle-14").view(2).hand


def test_it_differs_by_drawing_too_few_from_a_short_market():
    game = nigerian("circle-7", "", "", "", "", "circle-5", size=8)
    moves = "circle-7, draw, draw, draw, draw, circle-5, draw"
    engine = engine_for(game)
    assert hand_sizes(play(engine, moves))[0] == 7 + 1
    assert tables.play(game, moves).view().hand_sizes[0] == 7 + 3


def test_it_differs_by_dealing_a_general_market_after_the_last_card():
    game = nigerian("circle-1 star-1 cross-1 cross-14", "", size=4)
    moves = "circle-1, star-1, cross-1, cross-14"
    assert hand_sizes(play(engine_for(game), moves)) == (0, 5)
    assert tables.play(game, moves).view().hand_sizes == (0, 4)
