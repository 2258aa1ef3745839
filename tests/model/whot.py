"""Whot, written to be read against docs/rules.md. A move is "circle-7", "whot star" or "draw"."""

NUMBERS = {
    "circle": [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14],
    "triangle": [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14],
    "cross": [1, 2, 3, 5, 7, 10, 11, 13, 14],
    "square": [1, 2, 3, 5, 7, 10, 11, 13, 14],
    "star": [1, 2, 3, 4, 5, 7, 8],
}
ACTIONS = {1: "holdOn", 2: "pickTwo", 5: "pickThree", 8: "suspension", 14: "generalMarket"}
PICKS = {"pickTwo": 2, "pickThree": 3}

STANDARD = {
    "whots": 5,
    "handSize": 6,
    "opening": "lead",
    "match": "elimination",
    "matchLimit": 100,
    **dict.fromkeys(ACTIONS.values(), False),
    "defence": "stack",
    "whotBlocksPick": False,
    "starEightSkipsTwo": False,
    "playAgain": "matching",
    "finishOnAction": True,
    "emptyMarket": "reshuffle",
    "voluntaryDraw": True,
    "maxTurns": 1000,
}
PRESETS = {
    "standard": STANDARD,
    "british": STANDARD | {"whots": 4},
    "nigerian": STANDARD
    | {"opening": "turn-up", "match": "single"}
    | dict.fromkeys(ACTIONS.values(), True),
}


def suit(card):
    return card.split("-")[0]


def number(card):
    return 20 if card == "whot" else int(card.split("-")[1])


def count(hand):
    return sum(number(card) * (2 if suit(card) == "star" else 1) for card in hand)


def action(rules, card):
    name = ACTIONS.get(number(card))
    return name if name and rules[name] else None


def pack(rules):
    suited = [f"{name}-{n}" for name, numbers in NUMBERS.items() for n in numbers]
    return suited + ["whot"] * rules["whots"]


class Whot:
    """A match. Call `deal` before each deal, then `play` until `between_deals`.

    `shuffle` takes the played cards and returns them as the new market, next draw first.
    """

    def __init__(self, rules, players, dealer, shuffle):
        self.rules = PRESETS[rules.get("preset", "standard")] | rules
        self.players = players
        self.dealer = dealer
        self.shuffle = shuffle
        self.scores = [0] * players
        self.alive = list(range(players))
        self.leavers = []  # (deal, how badly, seat) for each seat out of the match
        self.deals_played = 0
        self.between_deals = True
        self.over = False

    def after(self, seat):
        return min(self.alive, key=lambda other: (other - seat - 1) % self.players)

    def deal(self, hands, market):
        """Start a deal. `market` is next draw first, before any card is turned up."""
        self.hands = [list(hand) for hand in hands]
        self.market = list(market)
        self.pile = []
        sizes = [self.rules["handSize"] * (seat in self.alive) for seat in range(self.players)]
        assert [len(hand) for hand in hands] == sizes
        self.assert_cards_conserved()

        if self.rules["opening"] == "turn-up":
            plain = [card for card in market if card != "whot" and not action(self.rules, card)]
            self.market.remove(plain[0])
            self.pile.append(plain[0])
        self.seat = self.after(self.dealer)
        self.call = None
        self.debt = 0
        self.going_again = False
        self.turn = 0
        self.between_deals = False

    def assert_cards_conserved(self):
        held = [card for hand in self.hands for card in hand]
        assert sorted(held + self.market + self.pile) == sorted(pack(self.rules))

    def fits(self, card):
        if not self.pile:
            return True
        top = self.pile[-1]
        if self.debt and card == "whot":
            return self.rules["whotBlocksPick"]
        if self.debt:
            return self.rules["defence"] != "none" and number(card) == number(top)
        if card == "whot" or (self.going_again and self.rules["playAgain"] == "any"):
            return True
        if self.call:
            return suit(card) == self.call
        return suit(card) == suit(top) or number(card) == number(top)

    def legal(self):
        cards = {card for card in self.hands[self.seat] if self.fits(card)}
        moves = sorted(cards - {"whot"})
        if cards and self.hands[self.seat] == ["whot"]:
            moves.append("whot")
        elif "whot" in cards:
            moves += [f"whot {name}" for name in NUMBERS]
        something_to_draw = self.market or len(self.pile) > 1
        may_choose = self.pile and something_to_draw and (self.rules["voluntaryDraw"] or self.debt)
        return [*moves, "draw"] if may_choose or not moves else moves

    def draw(self, seat):
        if not self.market and self.rules["emptyMarket"] == "reshuffle" and len(self.pile) > 1:
            self.market = list(self.shuffle(self.pile[:-1]))
            self.pile = self.pile[-1:]
        if self.market:
            self.hands[seat].append(self.market.pop(0))

    def play(self, move):
        assert move in self.legal()
        mover = self.seat
        self.seat = self.after(mover)
        self.going_again = False
        self.turn += 1
        if move == "draw":
            for _ in range(self.debt or 1):
                self.draw(mover)
            self.debt = 0
        else:
            card, _, call = move.partition(" ")
            self.play_card(mover, card, call or None)
        self.assert_cards_conserved()

        if not self.hands[mover]:
            self.end_deal("went-out")
        elif self.rules["emptyMarket"] == "count" and not self.market:
            self.end_deal("market-empty")
        elif self.turn == self.rules["maxTurns"]:
            self.end_deal("max-turns")

    def play_card(self, mover, card, call):
        self.hands[mover].remove(card)
        self.pile.append(card)
        self.call = call
        effect = action(self.rules, card)
        if not self.hands[mover]:
            if not effect or self.rules["finishOnAction"]:
                return
            self.draw(mover)

        if self.debt and (card == "whot" or self.rules["defence"] == "cancel"):
            self.debt = 0
        elif effect in PICKS:
            self.debt += PICKS[effect]
        elif effect == "suspension":
            self.seat = self.after(self.seat)
            if card == "star-8" and self.rules["starEightSkipsTwo"] and self.seat != mover:
                self.seat = self.after(self.seat)
        elif effect == "generalMarket":
            while self.seat != mover:
                self.draw(self.seat)
                self.seat = self.after(self.seat)
            self.going_again = True
        elif effect == "holdOn":
            self.seat = mover
            self.going_again = True

    def end_deal(self, ending):
        self.ending = ending
        self.counts = [count(hand) for hand in self.hands]
        lowest = min(self.counts[seat] for seat in self.alive)
        self.deal_winners = [seat for seat in self.alive if self.counts[seat] == lowest]
        self.scores = [total + new for total, new in zip(self.scores, self.counts, strict=True)]
        self.deals_played += 1
        self.between_deals = True

        for seat in self.seats_leaving():
            self.alive.remove(seat)
            self.leavers.append((-self.deals_played, self.scores[seat], seat))
        self.over = len(self.alive) <= 1
        if not self.over:
            self.dealer = self.after(self.dealer)

    def seats_leaving(self):
        if self.rules["match"] == "single":
            return list(self.alive)
        if self.rules["match"] == "elimination":
            return [seat for seat in self.alive if self.scores[seat] >= self.rules["matchLimit"]]
        weight = {seat: (self.counts[seat], len(self.hands[seat])) for seat in self.alive}
        worst = [seat for seat in self.alive if weight[seat] == max(weight.values())]
        return worst if len(worst) == 1 else []

    def places(self):
        """Whoever lasts longer places higher; those who leave together are placed by total."""
        order = {seat: (deal, total) for deal, total, seat in self.leavers}
        order |= dict.fromkeys(self.alive, (-self.deals_played - 1, 0))
        return [1 + sum(o < order[seat] for o in order.values()) for seat in range(self.players)]
