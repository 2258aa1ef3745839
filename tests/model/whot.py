"""Whot, written to be read against docs/rules.md.

A move is "circle-7", "whot star", "draw" or "pass".
"""

import copy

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
    **{f"{name}Number": usual for usual, name in ACTIONS.items()},
    "defence": "stack",
    "pickTwoDefence": None,
    "pickThreeDefence": None,
    "mixedDefence": False,
    "whotBlocksPick": False,
    "starEightSkipsTwo": False,
    "generalMarketTurn": "again",
    "generalMarketDefence": "none",
    "playAgain": "matching",
    "finishOnAction": True,
    "doubleDecking": False,
    "doubleDeckingBy": "number",
    "afterDraw": "end",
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
    for name in ACTIONS.values():
        if rules[name] and rules[f"{name}Number"] == number(card):
            return name
    return None


def pick(rules, card):
    """The debt that a card makes. A general market makes one only if it can be answered."""
    if action(rules, card) == "generalMarket":
        return 0 if rules["generalMarketDefence"] == "none" else 1
    return PICKS.get(action(rules, card), 0)


def defence(rules, card):
    """What an answer does to a debt on this card."""
    return rules[action(rules, card) + "Defence"] or rules["defence"]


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

    def copy(self):
        twin = copy.copy(self)
        for name in "market", "pile", "run", "passed", "alive", "leavers":
            setattr(twin, name, getattr(self, name).copy())
        twin.hands = [hand.copy() for hand in self.hands]
        return twin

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
        elif self.rules["opening"] == "turn-up-any":
            self.pile.append(self.market.pop(0))
        self.seat = self.after(self.dealer)
        self.call = None
        self.debt = 0
        self.going_again = False
        self.just_drew = None  # The card that the seat to move has drawn, and may play.
        self.run = []  # The cards of a turn that is going on, less any that it has covered.
        self.last_player = None  # Who played the top card.
        self.passed = set()  # Who has drawn from an empty market since then.
        self.turn = 0
        self.between_deals = False

    def assert_cards_conserved(self):
        held = [card for hand in self.hands for card in hand]
        assert sorted(held + self.market + self.pile) == sorted(pack(self.rules))

    def matches(self, card):
        top = self.pile[-1]
        if card == "whot":
            return True
        if self.call:
            return suit(card) == self.call
        return top == "whot" or suit(card) == suit(top) or number(card) == number(top)

    def doubles(self, card):
        top = self.pile[-1]
        same = {"number": number(card) == number(top), "suit": suit(card) == suit(top)}
        return same.get(self.rules["doubleDeckingBy"], any(same.values()))

    def answers(self, card):
        top = self.pile[-1]
        if card == "whot":
            return self.rules["whotBlocksPick"]
        actions = {action(self.rules, card), action(self.rules, top)}
        mixes = self.rules["mixedDefence"] and actions == set(PICKS)
        return defence(self.rules, top) != "none" and (number(card) == number(top) or mixes)

    def fits(self, card):
        if self.run:
            return self.doubles(card)
        if self.just_drew:
            return card == self.just_drew
        if self.debt:
            return self.answers(card)
        is_free = not self.pile or (self.going_again and self.rules["playAgain"] == "any")
        return is_free or self.matches(card)

    @property
    def can_reshuffle(self):
        return self.rules["emptyMarket"] == "reshuffle" and len(self.pile) > 1

    def legal(self):
        cards = {card for card in self.hands[self.seat] if self.fits(card)}
        moves = sorted(cards - {"whot"})
        if cards and self.hands[self.seat] == ["whot"]:
            moves.append("whot")
        elif "whot" in cards:
            moves += [f"whot {name}" for name in NUMBERS]
        if self.run or self.just_drew:
            return [*moves, "pass"]
        something_to_draw = self.market or self.can_reshuffle
        may_choose = self.pile and something_to_draw and (self.rules["voluntaryDraw"] or self.debt)
        return [*moves, "draw"] if may_choose or not moves else moves

    def draw(self, seat):
        """Give a seat the next card, if there is one, and return it."""
        if not self.market and self.can_reshuffle:
            self.market = list(self.shuffle(self.pile[:-1]))
            self.pile = self.pile[-1:]
        if not self.market:
            return None
        self.hands[seat].append(self.market.pop(0))
        return self.hands[seat][-1]

    def play(self, move):
        assert move in self.legal()
        mover = self.seat
        self.going_again = False
        self.just_drew = None
        self.turn += 1
        if move == "draw" and not self.market:
            self.passed.add(mover)
        if move == "draw" and self.debt:
            self.pay_debt()
        elif move == "draw":
            self.draw_for_turn()
        elif move == "pass":
            self.end_turn()
        else:
            card, _, call = move.partition(" ")
            self.play_card(card, call or None)
        self.assert_cards_conserved()

        if not self.hands[mover]:
            self.end_deal("went-out")
        elif self.market_ends_deal():
            self.end_deal("market-empty")
        elif self.turn == self.rules["maxTurns"]:
            self.end_deal("max-turns")

    def market_ends_deal(self):
        if self.rules["emptyMarket"] == "play-on":
            return self.passed == set(self.alive)
        return self.rules["emptyMarket"] != "reshuffle" and not self.market

    def draw_for_turn(self):
        card = self.draw(self.seat)
        while self.rules["afterDraw"] == "until-playable" and card and not self.matches(card):
            card = self.draw(self.seat)
        if self.rules["afterDraw"] != "end" and card and self.matches(card):
            self.just_drew = card
        else:
            self.end_turn()

    def pay_debt(self):
        for _ in range(self.debt):
            self.draw(self.seat)
        self.seat = self.after(self.seat)
        if action(self.rules, self.pile[-1]) != "generalMarket":
            self.debt = 0
        elif self.seat == self.last_player:
            self.debt = 0
            self.close_general_market()

    def play_card(self, card, call):
        hand, effect = self.hands[self.seat], action(self.rules, card)
        if self.run and number(card) != number(self.pile[-1]):
            self.run, self.debt = [], 0
        self.debt = self.debt_after(card)
        hand.remove(card)
        self.pile.append(card)
        self.run.append(card)
        self.call = call
        self.last_player = self.seat
        self.passed = set()

        can_double = self.rules["doubleDecking"] and card != "whot" and effect != "holdOn"
        if can_double and any(map(self.doubles, hand)):
            return
        if not hand and effect and not self.rules["finishOnAction"]:
            self.draw(self.seat)
        if hand:
            self.end_turn()

    def debt_after(self, card):
        stacked = self.debt + pick(self.rules, card)
        if self.run or not self.debt:
            return stacked
        answer = "cancel" if card == "whot" else defence(self.rules, self.pile[-1])
        return {"stack": stacked, "pass": self.debt, "cancel": 0}[answer]

    def end_turn(self):
        """The turn's cards, if there were any, take effect."""
        mover, run = self.seat, self.run
        self.seat, self.run = self.after(mover), []
        effect = run and action(self.rules, run[0])
        if effect == "holdOn":
            self.seat = mover
            self.going_again = True
        elif effect == "suspension":
            has_star = "star" in map(suit, run)
            for _ in range(len(run) + (has_star and self.rules["starEightSkipsTwo"])):
                if self.seat != mover:
                    self.seat = self.after(self.seat)
        elif effect == "generalMarket" and self.rules["generalMarketDefence"] == "none":
            while self.seat != mover:
                for _ in run:
                    self.draw(self.seat)
                self.seat = self.after(self.seat)
            self.close_general_market()

    def close_general_market(self):
        """Everyone has drawn, and the turn is back with the 14's player."""
        if self.rules["generalMarketTurn"] == "again":
            self.going_again = True
        else:
            self.seat = self.after(self.seat)

    def end_deal(self, ending):
        self.ending = ending
        self.counts = [count(hand) for hand in self.hands]
        by_cards = self.rules["emptyMarket"] == "fewest-cards" and ending == "market-empty"
        self.standings = [(len(hand) if by_cards else 0, count(hand)) for hand in self.hands]
        best = min(self.standings[seat] for seat in self.alive)
        self.deal_winners = [seat for seat in self.alive if self.standings[seat] == best]
        self.scores = [total + new for total, new in zip(self.scores, self.counts, strict=True)]
        self.deals_played += 1
        self.between_deals = True

        for seat in self.seats_leaving():
            self.alive.remove(seat)
            badness = self.standings if self.rules["match"] == "single" else self.scores
            self.leavers.append((-self.deals_played, badness[seat], seat))
        self.over = len(self.alive) <= 1
        if not self.over:
            self.dealer = self.after(self.dealer)

    def seats_leaving(self):
        if self.rules["match"] == "single":
            return list(self.alive)
        if self.rules["match"] == "elimination":
            return [seat for seat in self.alive if self.scores[seat] >= self.rules["matchLimit"]]
        weight = {seat: (self.standings[seat], len(self.hands[seat])) for seat in self.alive}
        worst = [seat for seat in self.alive if weight[seat] == max(weight.values())]
        return worst if len(worst) == 1 else []

    def places(self):
        """Whoever lasts longer places higher; those who leave together are placed by total."""
        order = {seat: (deal, total) for deal, total, seat in self.leavers}
        order |= dict.fromkeys(self.alive, (-self.deals_played - 1, 0))
        return [1 + sum(o < order[seat] for o in order.values()) for seat in range(self.players)]
