"""Seeded generators of rule sets, games and views, for any test to use.

Each takes a `random.Random` or a seed, and `name` is "whist" or "whot".
"""

import dataclasses
import random
from dataclasses import replace

from cardbots.rules import (
    Bid,
    Move,
    Penalty,
    Play,
    RulesError,
    Turn,
    VisibleCard,
    WhistGame,
    WhistRules,
    WhistView,
    WhotGame,
    WhotRules,
    WhotView,
)
from cardbots.rules.option_kinds import Choice, ListOf, Number, Switch
from cardbots.rules.options import option_table
from cardbots.rules.whist.option_kinds import ScoreRowKind
from tests.model import whist, whot

GAMES = ("whist", "whot")


def whist_options(rng):
    """A preset in the JSON form, with about half its options overridden. Matches are kept short."""
    options = _some_options(WhistRules, rng) | {"preset": rng.choice(list(WhistRules.PRESETS))}
    options.pop("roundSizes", None)
    if rng.random() < 0.85:
        most = whist.largest_round(whist.PRESETS[options["preset"]] | options)
        sizes = [1, 1, 1, most, *range(1, min(most, 10) + 1)]
        options["roundSizes"] = rng.choices(sizes, k=rng.randint(1, 6))
    return options


def whot_options(rng):
    """A preset in the JSON form, with about half its options overridden. Matches are kept short."""
    options = _some_options(WhotRules, rng) | {
        "preset": rng.choice([*WhotRules.PRESETS, "nigerian", "nigerian"]),
        "maxTurns": rng.choice([3, 30, 100, 200, 200]),
    }
    if rng.random() < 0.2:  # Chosen one by one, they would mostly clash.
        options |= dict(zip(_NUMBERS, rng.sample(whot.NUMBERS["circle"], 5), strict=True))
    return options


_NUMBERS = [f"{action}Number" for action in whot.ACTIONS.values()]
_SENSIBLE = {"streakLength": [0, 1, 2, 2, 3, 4], "matchLimit": [1, 20, 50]}


def _some_options(rules, rng):
    rows = (row for row in option_table(rules) if row.json_name not in _NUMBERS)
    return {row.json_name: value_of(row, rng) for row in rows if rng.random() < 0.5}


def value_of(row, rng):
    """A value for a row of the option table, in the JSON form."""
    if row.json_name in _SENSIBLE:
        return rng.choice(_SENSIBLE[row.json_name])
    if isinstance(row.kind, Switch):
        return row.default != (rng.random() < 0.7)
    return _of_kind(row.kind, rng)


def _of_kind(kind, rng):
    match kind:
        case Number(low, high):
            return high if rng.random() < 0.03 else rng.randint(low, min(high, low + 9))
        case Choice(labels):
            return rng.choice(list(labels))
        case ListOf(item, longest):
            return [_of_kind(item, rng) for _ in range(rng.randint(0, min(longest, 5)))]
        case ScoreRowKind():
            row = {"bid": rng.randint(0, 2), "tricks": rng.randint(0, 2)}
            size = {"cards": rng.randint(max(1, *row.values()), 3)} if rng.random() < 0.4 else {}
            return row | {"points": rng.randint(-99, 99)} | size
    raise NotImplementedError(f"no generator for a {kind.name}")


def table(name, rng):
    """Random options that can be played, and a new game under them."""
    while True:
        options = whist_options(rng) if name == "whist" else whot_options(rng)
        seed = rng.getrandbits(32)
        try:
            if name == "whist":
                rules = WhistRules.from_options(options)
                return options, WhistGame(rules, seed=seed, starter=rng.randrange(rules.players))
            players = rng.choice([2, 2, 2, 3, 3, 4, 5, 6, 7, 8])
            return options, WhotGame(WhotRules.from_options(options), players=players, seed=seed)
        except RulesError:
            continue


def random_moves(game, rng):
    """Yield a move for each turn until the game is over. The caller plays it.

    Some tables draw by choice a great deal, which runs the market dry.
    """
    draw_rate = rng.choice([0, 0, 0.1, 0.3, 0.9])
    while not game.is_over:
        legal = game.legal_moves()
        cards = [move for move in legal if not move.draw]
        draws = [move for move in legal if move.draw]
        yield rng.choice(draws if not cards or (draws and rng.random() < draw_rate) else cards)


def played_out(game, rng):
    for move in random_moves(game, rng):
        game.play(move)
    return game


def positions(name, seed, count, per_game=4):
    """Yield `count` pairs: the mover's full view, and the legal moves that the game gave."""
    rng = random.Random(f"{name} {seed}")
    while count > 0:
        _, game = table(name, rng)
        seen = []
        for move in random_moves(game, rng):
            seen.append((game.view(), game.legal_moves()))
            game.play(move)
        chosen = rng.sample(seen, min(per_game, len(seen), count))
        count -= len(chosen)
        yield from chosen


def barest(view):
    """The least that a frontend may send for the same position."""
    if isinstance(view, WhistView):
        finished, card = len(view.plays) // view.rules.players, view.trump_card
        return replace(
            view,
            trump_card=None,
            trump_suit=view.trump_suit or (card and whist.SUITS[whist.suit(card)]),
            plays=view.plays[finished * view.rules.players :],
            tricks_won=view.tricks_won if finished else (),
            round=None,
            scores=(),
            streaks=(),
            visible_cards=() if view.hand else view.visible_cards,
            earlier_rounds=(),
        )
    rules, top = whot.STANDARD | view.rules.options(), view.top_card
    goes_on = view.doubling or view.just_drew
    again = ["holdOn", "generalMarket"] if rules["generalMarketTurn"] == "again" else ["holdOn"]
    frees = top and whot.action(rules, top) in again and rules["playAgain"] == "any"
    return replace(
        view,
        pending_pick=view.pending_pick if top and whot.pick(rules, top) and not goes_on else None,
        going_again=view.going_again if frees and not (goes_on or view.pending_pick) else None,
        discards=(),
        market_size=0 if rules["emptyMarket"] == "play-on" and not view.market_size else None,
        scores=(),
        turn=None,
        history=(),
    )


def snapshot(view, rng):
    """Something between the full view and the barest, with its lists in another order.

    A history may gain a penalty, which changes nobody's legal moves.
    """
    bare = barest(view)
    if isinstance(view, WhistView):
        players = view.rules.players
        forgotten = rng.randint(0, len(view.plays) // players)
        optional = ["round", "scores", "streaks", "trump_suit", "visible_cards"]
        optional += ["tricks_won"] * (not forgotten)
        changes = {"plays": view.plays[forgotten * players :], "bids": _shuffled(view.bids, rng)}
        changes["earlier_rounds"] = [each for each in view.earlier_rounds if rng.random() < 0.5]
        changes["visible_cards"] = _shuffled(view.visible_cards, rng)
        if rng.random() < 0.5:
            changes |= {"trump_card": None, "trump_suit": bare.trump_suit}
        elif view.rules.trump_order and view.round:
            changes["trump_suit"] = None
            optional.remove("round")
    else:
        optional = ["pending_pick", "going_again", "discards", "market_size", "scores", "turn"]
        history = view.history[rng.choice([0, rng.randint(0, len(view.history))]) :]
        if rng.random() < 0.5:
            history = [Turn(t.seat, replace(t.move)) if isinstance(t, Turn) else t for t in history]
        if view.top_card and rng.random() < 0.2:
            seat = rng.choice([seat for seat, size in enumerate(view.hand_sizes) if size])
            at = rng.randint(0, len(history))
            history = [*history[:at], Penalty(seat, rng.randint(1, 2)), *history[at:]]
        known = rng.choice([len(view.discards), rng.randint(0, len(view.discards))])
        changes = {"history": history, "discards": rng.sample(view.discards, known)}
    changes |= {field: getattr(bare, field) for field in optional if rng.random() < 0.5}
    return replace(view, hand=_shuffled(view.hand, rng), **changes)


def _shuffled(items, rng):
    return rng.sample(items, len(items))


_WHIST_CARDS = whist.deck(whist.PRESETS["oh-hell"])
_WHOT_CARDS = whot.pack(whot.STANDARD)
_ODD_NUMBERS = [-(2**31), -1, 0, 1, 2, 3, 7, 8, 17, 18, 53, 54, 127, 128, 256, 2**31 - 1, 2**64]
_ODD_TEXTS = ["", " ", "1S", "cross-4", "whot", "AS", "star", "spades", "\0", "\ud800", "A" * 999]
_WRONG_TYPES = [None, True, 1.0, "1", b"AS", [[]], [None], (1, 2, 3, 4, 5), {"seat": 0}, 10**5000]
_LIST_ITEMS = {"hand": "card", "discards": "card", "bids": Bid, "plays": Play, "history": Turn}
_LIST_ITEMS |= {"visible_cards": VisibleCard}


def damaged(view, rng, wrong_types=False):
    """The view with one to three fields changed. Some of the results are still possible views.

    Values keep the types that the wire gives them, unless `wrong_types`.
    """
    is_whist = not isinstance(view, WhotView)
    damage = _Damage(rng, is_whist)
    for field in rng.sample(dataclasses.fields(view), rng.choice([1, 1, 1, 2, 3])):
        value = getattr(view, field.name)
        if wrong_types:
            value = damage.retyped(value)
        elif field.name == "rules":
            value = table(GAMES[not is_whist], rng)[1].rules
        elif field.name == "earlier_rounds":
            value = [damaged(each, rng) if rng.random() < 0.5 else each for each in value]
        elif isinstance(value, list | tuple):
            value = damage.sequence(list(value), _LIST_ITEMS.get(field.name, "number"))
        elif field.name == "going_again":
            value = rng.choice([None, True, False])
        elif field.name == "doubling":
            value = not value
        elif field.name == "just_drew":
            value = rng.choice([None, damage.item("card"), *view.hand[:3]])
        else:
            kind = field.name.rpartition("_")[2]
            value = None if rng.random() < 0.2 else damage.item(kind, value)
        view = replace(view, **{field.name: value})
    return view


class _Damage:
    def __init__(self, rng, is_whist):
        self.rng = rng
        self.cards = _WHIST_CARDS if is_whist else _WHOT_CARDS
        self.suits = list(whist.SUITS.values() if is_whist else whot.NUMBERS)

    def item(self, kind, old=None):
        rng = self.rng
        is_odd = rng.random() < 0.2
        if kind in ("card", "suit"):
            return rng.choice(_ODD_TEXTS if is_odd else getattr(self, kind + "s"))
        if kind in (Bid, Play, Turn, VisibleCard):
            seat = old.seat if old and rng.random() < 0.7 else self.item("number")
            if kind is Turn and rng.random() < 0.2:
                return Penalty(seat, self.item("number"))
            if kind is Turn:
                return Turn(seat, self.move(), rng.choice([None, self.item("number")]), is_odd)
            return kind(seat, self.item("number" if kind is Bid else "card"))
        return rng.choice(_ODD_NUMBERS) if is_odd else (old or 0) + rng.randint(-2, 4)

    def move(self):
        card, called = Move(card=self.item("card")), Move(card="whot", call=self.item("suit"))
        draw = Move(draw=True)
        return self.rng.choice([card, card, called, draw, draw, Move(pass_=True), Move(bid=1)])

    def sequence(self, items, kind):
        rng = self.rng
        if not items:
            return [self.item(kind) for _ in range(rng.randint(1, 8))]
        at = rng.randrange(len(items))
        before, this, after = items[:at], items[at], items[at + 1 :]
        changed = [*before, self.item(kind, this), *after]
        return rng.choice(
            [
                *[changed] * 5,
                [*before, *after],
                [*before, this, this, *after],
                [*items, self.item(kind)],
                [self.item(kind), *items],
                before,
                after,
                _shuffled(items, rng),
                items * 20,
            ]
        )

    def retyped(self, value):
        """Put a value of the wrong type here, or somewhere inside."""
        if not (isinstance(value, list | tuple) and value and self.rng.random() < 0.7):
            return self.rng.choice(_WRONG_TYPES)
        items = list(value)
        at = self.rng.randrange(len(items))
        items[at] = self.retyped(items[at])
        return value._make(items) if hasattr(value, "_make") else items


def with_calls(allowed):
    """The replies that a list of moves allows, in which a Whot always has a call."""
    calls = [Move(card="whot", call=suit) for suit in whot.NUMBERS]
    return [each for move in allowed for each in (calls if move == Move(card="whot") else [move])]
