"""Tables that our engine does not run, and that send lenient requests as an app would.

Each table is a generator. It yields a request in JSON, and is sent the reply's move. A foreign one
returns each seat's result: its points in Whist, and in Whot 1 for going out.
"""

import random

from cardbots import wire
from tests.model import whist, whot
from tests.rules import generators

LONGEST_DEAL = 120
ACTION_NUMBERS = {f"{action}Number": number for number, action in whot.ACTIONS.items()}
OTHER_NUMBERS = dict(zip(ACTION_NUMBERS, (10, 7, 3, 4, 13), strict=True))

WHOT_TABLES = {
    "other action numbers": {"actions": OTHER_NUMBERS},
    "a reverse card": {"actions": ACTION_NUMBERS | {"reverse": 12}},
    "two packs": {"packs": 2, "hand_size": 9},
    "unmentioned penalties": {"penalties": 0.15},
    "a wild number": {"wild": 11},
}
WHIST_TABLES = {
    "two packs of Whist": {"packs": 2},
    "anticlockwise": {"step": -1},
    "the dealer keeps the trump card": {"keeps_trump": True},
    "any card may be played": {"follows": False},
}


def as_listed(move, allowed):
    """The entry of `allowed` that a reply's move stands for. A bare Whot allows every call."""
    return move if move in allowed or move.get("card") != "whot" else {"card": "whot"}


def every_table(rng):
    """Endless tables of every kind, each with its name."""
    while True:
        for name, options in WHOT_TABLES.items():
            yield name, foreign_whot(rng, **options)
        for name, options in WHIST_TABLES.items():
            yield name, foreign_whist(rng, **options)
        for game in generators.GAMES * 2:
            yield f"{game} under other options", told_otherwise(game, rng)


def told_otherwise(name, rng):
    """Our own engine under random rules, which it reports as other random rules."""
    _, game = generators.table(name, rng)
    told, _ = generators.table(name, rng)
    while not game.is_over:
        view = rng.choice([game.view(), generators.snapshot(game.view(), rng)])
        request = wire.to_dict(wire.view_to_proto(view))
        request[name]["rules"] = told
        allowed = [wire.to_dict(wire.move_to_proto(move)) for move in game.legal_moves()]
        move = yield request | {"allowedMoves": allowed}
        game.play(game.legal_moves()[allowed.index(as_listed(move, allowed))])


def foreign_whot(
    rng, actions=ACTION_NUMBERS, packs=1, hand_size=5, penalties=0, tells=False, wild=None
):
    players = rng.randint(2, 6)
    market = whot.pack(whot.STANDARD) * packs
    rng.shuffle(market)
    hands = [[market.pop() for _ in range(hand_size)] for _ in range(players)]
    pile, history = [market.pop()], []
    seat, step, debt, call = 0, 1, 0, "star" if pile == ["whot"] else None
    effects = {number: name.removesuffix("Number") for name, number in actions.items()}

    def give(to, cards):
        for _ in range(cards):
            if not market:
                market.extend(rng.sample(pile[:-1], len(pile) - 1))
                del pile[:-1]
            hands[to] += [market.pop()] if market else []

    def fits(card):
        if debt or whot.number(card) == whot.number(pile[-1]):
            return whot.number(card) == whot.number(pile[-1])
        return whot.number(card) in (20, wild) or whot.suit(card) == (call or whot.suit(pile[-1]))

    while all(hands) and len(history) < LONGEST_DEAL:
        allowed = [{"draw": True}]
        for card in filter(fits, hands[seat]):
            calls = [{"call": c} for c in whot.NUMBERS] if whot.number(card) in (20, wild) else [{}]
            allowed += [{"card": card} | each for each in calls]
        view = {
            "rules": {"preset": "nigerian"},
            "seat": seat,
            "hand": list(hands[seat]),
            "handSizes": list(map(len, hands)),
            "topCard": pile[-1],
            "calledSuit": call,
            "pendingPick": debt,
            "discards": pile[:-1],
            "marketSize": len(market),
            "history": list(history),
        }
        move = yield {"whot": view, "allowedMoves": allowed}
        history.append({"seat": seat} | move)
        effect = None
        if "card" in move:
            hands[seat].remove(move["card"])
            pile.append(move["card"])
            call, effect = move.get("call"), effects.get(whot.number(move["card"]))
            debt += whot.PICKS.get(effect, 0)
        else:
            give(seat, debt or 1)
            debt = 0
        if hands[seat] and rng.random() < penalties:
            give(seat, 2)
            history += [{"seat": seat, "penalty": 2}] * tells
        for other in range(players):
            give(other, effect == "generalMarket" and other != seat)
        step *= -1 if effect == "reverse" else 1
        seats_on = {"holdOn": 0, "generalMarket": 0, "suspension": 2}.get(effect, 1)
        seat = (seat + step * seats_on) % players
    return [int(not hand) for hand in hands]


def foreign_whist(rng, packs=1, step=1, keeps_trump=False, follows=True):
    players = rng.randint(2, 8)
    deck = whist.deck(whist.PRESETS["oh-hell"]) * packs
    rng.shuffle(deck)
    size = rng.randint(1, min(14, (len(deck) - 1) // players))
    hands = [[deck.pop() for _ in range(size)] for _ in range(players)]
    trump = hands[-1][-1] if keeps_trump else deck.pop()
    seat, bids, plays, won = 0, [], [], [0] * players

    def request(allowed):
        view = {"seat": seat, "starter": 0, "cardsPerPlayer": size, "trumpCard": trump}
        lists = {"hand": hands[seat], "bids": bids, "plays": plays, "tricksWon": won}
        view |= {name: list(items) for name, items in lists.items()}
        return {"whist": view | {"rules": {"preset": "oh-hell"}}, "allowedMoves": allowed}

    for _ in range(players):
        bids.append({"seat": seat} | (yield request([{"bid": n} for n in range(size + 1)])))
        seat = (seat + step) % players
    for _ in range(size):
        trick = []
        for _ in range(players):
            led = whist.suit(trick[0]["card"]) if trick and follows else None
            cards = [card for card in hands[seat] if whist.suit(card) == led] or hands[seat]
            trick.append({"seat": seat} | (yield request([{"card": card} for card in cards])))
            plays.append(trick[-1])
            hands[seat].remove(trick[-1]["card"])
            seat = (seat + step) % players
        order = [whist.suit(trick[0]["card"]), whist.suit(trump)]
        ranks = [
            ([whist.suit(p["card"]) == suit for suit in order[::-1]], whist.height(p["card"]))
            for p in trick
        ]
        seat = trick[ranks.index(max(ranks))]["seat"]
        won[seat] += 1
    rules = whist.PRESETS["oh-hell"]
    made = {bid["seat"]: bid["bid"] for bid in bids}
    return [whist.round_score(rules, size, made[seat], won[seat]) for seat in range(players)]


def calls(answer, seed):
    """Endless (table's name, request, reply), where `answer` gives each request its reply."""
    for name, table in every_table(random.Random(seed)):
        move = None
        while True:
            try:
                request = table.send(move) | {"lenient": True}
            except StopIteration:
                break
            reply = answer(request)
            yield name, request, reply
            move = reply["move"]


def mirrored(request):
    """The same position with the seats numbered the other way round."""
    game = "whist" if "whist" in request else "whot"
    view = dict(request[game])
    players = len(view.get("handSizes") or view["tricksWon"])
    for name, value in view.items():
        if name in ("seat", "starter"):
            view[name] = -value % players
        elif name in ("bids", "plays", "history"):
            view[name] = [entry | {"seat": -entry["seat"] % players} for entry in value]
        elif name in ("handSizes", "tricksWon"):
            view[name] = [value[-seat] for seat in range(players)]
    return request | {game: view}
