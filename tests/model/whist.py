"""Whist, written to be read against docs/rules.md. A move is "bid 2" or "10H"."""

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

STANDARD = {
    "players": 4,
    "deck": "short",
    "schedule": "1-8-1",
    "roundSizes": [],
    "mustTrump": True,
    "hook": True,
    "exactBase": 50,
    "exactStep": 10,
    "missScoring": "tricks-off",
    "missStep": 10,
    "streakLength": 0,
    "streakBonus": 10,
    "streakPenalty": 10,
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


def round_sizes(rules):
    players, schedule = rules["players"], rules["schedule"]
    ones, rising, eights = [1] * players, [2, 3, 4, 5, 6, 7], [8] * players
    if rules["roundSizes"]:
        return rules["roundSizes"]
    if schedule == "1-8-1":
        return ones + rising + eights + rising[::-1] + ones
    if schedule == "8-1-8":
        return eights + rising[::-1] + ones + rising + eights
    most = 8 if players == 6 else 10
    return [*range(most, 1, -1), *range(1, most + 1)]


def round_score(rules, bid, won):
    if bid == won:
        return rules["exactBase"] + rules["exactStep"] * bid
    return rules["missStep"] * (won if rules["missScoring"] == "tricks-won" else -abs(bid - won))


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
        dealt = [card for hand in hands for card in hand] + ([trump_card] if trump_card else [])
        assert [len(hand) for hand in hands] == [self.size] * self.players
        assert len(set(dealt)) == len(dealt)
        assert set(dealt) <= set(pack)
        assert (trump_card is None) == (self.size * self.players == len(pack))

        self.hands = [list(hand) for hand in hands]
        self.trump_card = trump_card
        self.trump = trump_card and suit(trump_card)
        self.starter = self.seat = (self.first_starter + self.rounds_played) % self.players
        self.bids = [None] * self.players
        self.won = [0] * self.players
        self.trick = []
        self.between_deals = False

    def legal(self):
        if None in self.bids:
            made = [bid for bid in self.bids if bid is not None]
            hooked = self.rules["hook"] and len(made) == self.players - 1
            barred = self.size - sum(made) if hooked else None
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
        for seat, (bid, won) in enumerate(zip(self.bids, self.won, strict=True)):
            self.scores[seat] += round_score(self.rules, bid, won)
            if self.rules["streakLength"] and self.size > 1:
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
