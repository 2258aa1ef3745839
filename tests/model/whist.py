"""Whist, written to be read against docs/rules.md. A move is "bid 2" or "10H"."""

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

STANDARD = {
    "players": 4,
    "deck": "short",
    "schedule": "1-8-1",
    "roundSizes": [],
    "oneCardRounds": "open",
    "trumpFrom": "stock",
    "noTrumpSizes": [],
    "trumpOrder": [],
    "mustTrump": True,
    "bidding": "in-turn",
    "hook": True,
    "hookFromSize": 1,
    "exactBase": 50,
    "exactStep": 10,
    "exactScoring": "linear",
    "missScoring": "tricks-off",
    "missStep": 10,
    "scoreTable": [],
    "streakLength": 0,
    "streakBonus": 10,
    "streakPenalty": 10,
    "streakOneCardRounds": "ignore",
    "streakResetSizes": [],
}
PRESETS = {
    "standard": STANDARD,
    "romanian": STANDARD | {"exactBase": 5, "exactStep": 1, "missStep": 1, "streakLength": 5},
    "oh-hell": STANDARD
    | {"deck": "full", "schedule": "10-1-10", "mustTrump": False}
    | {"exactBase": 10, "exactStep": 1, "missScoring": "tricks-won", "missStep": 1},
}


def suit(card):
    return card[-1]


def height(card):
    return RANKS.index(card[:-1])


def deck(rules):
    ranks = RANKS if rules["deck"] == "full" else RANKS[-2 * rules["players"] :]
    return [rank + letter for letter in SUITS for rank in ranks]


def largest_round(rules):
    return len(deck(rules)) // rules["players"]


def round_sizes(rules):
    players, schedule = rules["players"], rules["schedule"]
    if rules["roundSizes"]:
        return rules["roundSizes"]
    most = min(10 if schedule == "10-1-10" else 8, largest_round(rules))
    ones, rising, peak = [1] * players, list(range(2, most)), [most] * players
    if schedule == "1-8-1":
        return ones + rising + peak + rising[::-1] + ones
    if schedule == "8-1-8":
        return peak + rising[::-1] + ones + rising + peak
    return [most, *rising[::-1], 1, *rising, most]


def round_score(rules, size, bid, won):
    for cards in (size, None):
        for row in rules["scoreTable"]:
            if (row["bid"], row["tricks"], row.get("cards")) == (bid, won, cards):
                return row["points"]
    if bid == won:
        steps = bid**2 if rules["exactScoring"] == "squared" else bid
        return rules["exactBase"] + rules["exactStep"] * steps
    off = abs(bid - won)
    steps = {
        "tricks-off": -off,
        "tricks-won": won,
        "triangular": -sum(range(1, off + 1)),
        "squared": -(off**2),
        "minus-bid": -bid,
    }
    return rules["missStep"] * steps[rules["missScoring"]]


class Whist:
    """A match. Call `deal` before each round, then `play` until `between_deals`."""

    def __init__(self, rules, starter=0):
        self.rules = PRESETS[rules.get("preset", "standard")] | rules
        self.players = self.rules["players"]
        self.sizes = round_sizes(self.rules)
        self.first_starter = starter
        self.rounds_played = 0
        self.scores = [0] * self.players
        self.streaks = [0] * self.players
        self.between_deals = True

    @property
    def over(self):
        return self.rounds_played == len(self.sizes)

    def deal(self, hands, trump_card):
        self.size = self.sizes[self.rounds_played]
        pack = deck(self.rules)
        self.starter = self.seat = (self.first_starter + self.rounds_played) % self.players
        from_stock = self.rules["trumpFrom"] == "stock"
        dealt = [card for hand in hands for card in hand]
        if trump_card and from_stock:
            dealt.append(trump_card)
        elif trump_card:
            assert trump_card in hands[self.starter - 1]
        assert [len(hand) for hand in hands] == [self.size] * self.players
        assert len(set(dealt)) == len(dealt)
        assert set(dealt) <= set(pack)
        order = ["none"] if self.size in self.rules["noTrumpSizes"] else self.rules["trumpOrder"]
        has_no_card_left = from_stock and self.size * self.players == len(pack)
        assert (trump_card is None) == (bool(order) or has_no_card_left)

        self.hands = [list(hand) for hand in hands]
        self.trump_card = trump_card
        self.trump = trump_card and suit(trump_card)
        if order:
            letters = {name: letter for letter, name in SUITS.items()} | {"none": None}
            self.trump = letters[order[self.rounds_played % len(order)]]
        self.bids = [None] * self.players
        self.won = [0] * self.players
        self.trick = []
        self.between_deals = False

    @property
    def bids_on_show(self):
        return [] if self.rules["bidding"] == "secret" and None in self.bids else self.bids

    @property
    def sight(self):
        by_half = self.rules["oneCardRounds"].split("-then-")
        in_first_half = self.rounds_played < len(self.sizes) / 2
        return "open" if self.size > 1 else by_half[0 if in_first_half else -1]

    @property
    def sees_own_hand(self):
        return self.sight == "open" or None not in self.bids

    @property
    def sees_other_hands(self):
        others_hold_cards = len(self.trick) < self.players - 1
        return self.sight == "forehead" and others_hold_cards

    def legal(self):
        if None in self.bids:
            made = [bid for bid in self.bids_on_show if bid is not None]
            hooked = self.rules["hook"] and self.size >= self.rules["hookFromSize"]
            barred = self.size - sum(made) if hooked and len(made) == self.players - 1 else None
            return [f"bid {n}" for n in range(self.size + 1) if n != barred]
        hand = self.hands[self.seat]
        if not self.trick:
            return list(hand)
        following = [card for card in hand if suit(card) == suit(self.trick[0])]
        trumps = [card for card in hand if suit(card) == self.trump and self.rules["mustTrump"]]
        return following or trumps or list(hand)

    def play(self, move):
        assert move in self.legal()
        if move.startswith("bid"):
            self.bids[self.seat] = int(move.split()[1])
        else:
            self.hands[self.seat].remove(move)
            self.trick.append(move)
        self.seat = (self.seat + 1) % self.players
        if move.startswith("bid") and None not in self.bids:
            self.seat = self.starter
        if len(self.trick) == self.players:
            self.take_trick()
            if not any(self.hands):
                self.score_round()

    def take_trick(self):
        trumps = [card for card in self.trick if suit(card) == self.trump]
        following = [card for card in self.trick if suit(card) == suit(self.trick[0])]
        best = max(trumps or following, key=height)
        leader = self.seat
        self.seat = (leader + self.trick.index(best)) % self.players
        self.won[self.seat] += 1
        self.trick = []

    def score_round(self):
        for_streaks = "count" if self.size > 1 else self.rules["streakOneCardRounds"]
        if self.size in self.rules["streakResetSizes"]:
            for_streaks = "reset"
        for seat, (bid, won) in enumerate(zip(self.bids, self.won, strict=True)):
            self.scores[seat] += round_score(self.rules, self.size, bid, won)
            if for_streaks == "reset":
                self.streaks[seat] = 0
            elif for_streaks == "count" and self.rules["streakLength"]:
                self.count_streak(seat, exact=bid == won)
        self.rounds_played += 1
        self.between_deals = True

    def count_streak(self, seat, exact):
        run = max(self.streaks[seat], 0) + 1 if exact else min(self.streaks[seat], 0) - 1
        if abs(run) == self.rules["streakLength"]:
            bonus, penalty = self.rules["streakBonus"], self.rules["streakPenalty"]
            self.scores[seat] += bonus if exact else -penalty
            run = 0
        self.streaks[seat] = run

    def places(self):
        return [1 + sum(other > score for other in self.scores) for score in self.scores]
