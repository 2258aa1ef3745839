"""One round of Whist, or one seat's view of it, for Python to drive."""

from libc.stdint cimport uintptr_t

from cardbots.ext.base.bits cimport Set, bit, count, has
from cardbots.ext.whist cimport rules as whist
from cardbots.ext.whist.heuristic cimport estimate_tricks
from cardbots.ext.whist.public cimport whist_unseen
from cardbots.ext.whist.rules cimport (
    EXACT_LINEAR,
    MAX_TRICKS,
    TRICKS_WON,
    WHIST_SUITS,
    WhistSheet,
    whist_best_card,
    whist_hand_size,
    whist_legal,
    whist_next_streak,
    whist_pack,
    whist_play,
    whist_score,
    whist_sight,
    whist_start,
    whist_suit,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.scoring cimport formula_points, stake_of

MOST_TRICKS = MAX_TRICKS
SHORT_DECK_HAND = whist.SHORT_DECK_HAND


cdef class Rules:
    """The options, converted once. A choice is given as its place among the option's choices."""

    def __init__(self, options):
        derived = {"pack": 0, "sheets": <uintptr_t>&self.sheets[0], "is_linear": False}
        for name in "no_trump_sizes", "trump_order":
            derived[name] = sum([1 << member for member in set(options[name])])
        self.rules = options | derived
        self.rules.pack = whist_pack(&self.rules)
        self.rules.is_linear = not options["score_table"] and (
            self.rules.exact_scoring == EXACT_LINEAR and self.rules.miss_scoring <= TRICKS_WON
        )
        self.points = []
        for size in range(count(self.rules.pack) // self.rules.players + 1):
            self.fill_sheet(size, options["score_table"])

    cdef fill_sheet(self, int size, rows):
        cdef int bid, won
        self.points.append(bytearray(sizeof(int) * (size + 1) * (size + 1)))
        cdef int* points = <int*><char*>self.points[size]
        for bid in range(size + 1):
            for won in range(size + 1):
                points[bid * (size + 1) + won] = formula_points(&self.rules, bid, won)
        for wanted in None, size:  # A row for this size wins over one for any.
            for bid, won, value, cards in rows:
                if cards == wanted and max(bid, won) <= size:
                    points[bid * (size + 1) + won] = value
        self.sheets[size] = WhistSheet(points, stake_of(&self.rules, size, points))

    def sheet(self, int size):
        """The points by bid, then by tricks won."""
        cdef int bid, won
        return [
            [self.sheets[size].points[bid * (size + 1) + won] for won in range(size + 1)]
            for bid in range(size + 1)
        ]

    @property
    def is_linear(self):
        return self.rules.is_linear

    @property
    def pack(self):
        return self.rules.pack

    def turns_up_a_card(self, int size):
        return whist_turns_up_a_card(&self.rules, size)


cdef class State:
    def __init__(self, Rules rules not None, int size, int starter, int trump_suit, int turned_up):
        """`trump_suit` and `turned_up` are -1 where there is none, or it is not known."""
        cdef Set trumps = whist_suit(trump_suit) if trump_suit >= 0 else 0
        cdef Set shown = bit(turned_up) if turned_up >= 0 else 0
        self.rules = rules
        whist_start(&self.game, &rules.rules, size, starter, trumps, shown)
        self.turned_up_unknown = not shown and whist_turns_up_a_card(&rules.rules, size)
        self.standing.rounds_left = -1

    def set_hand(self, int seat, Set cards):
        self.game.hands[seat] = cards

    def set_streaks(self, streaks):
        for seat, streak in enumerate(streaks):
            self.game.streaks[seat] = streak

    def set_standing(self, scores, earlier, later):
        """`earlier` and `later` are the sizes of the other rounds."""
        for seat, score in enumerate(scores):
            self.standing.scores[seat] = score
        self.standing.rounds_played, self.standing.cards_played = len(earlier), sum(earlier)
        self.standing.rounds_left, self.standing.cards_left = len(later), sum(later)

    def skip_tricks(self, int tricks, int leader):
        """Pass over tricks whose cards are forgotten. `credit_tricks` says who won them."""
        self.game.tricks_left -= tricks
        self.game.to_move = leader

    def credit_tricks(self, int seat, int tricks):
        self.game.won[seat] += tricks
        self.recall.start.won[seat] += tricks

    def play(self, int move):
        if not self.game.bids_left:
            if self.recall.length == 0:
                self.recall.start = self.game
            self.recall.cards[self.recall.length] = move
            self.recall.length += 1
        whist_play(&self.game, move)

    def legal(self):
        return whist_legal(&self.game)

    def hand(self, int seat):
        return self.game.hands[seat]

    def lacks(self, int seat):
        return self.game.lacks[seat]

    def would_lead_trick(self, int card):
        return whist_best_card(self.game.trick | bit(card), self.game.led, self.game.trumps) == card

    def is_dealable(self):
        """Can the unseen cards fill the other hands, given the suits that each has shown out of?

        By Hall's theorem they can, unless some set of suits has too few cards for the seats
        that are confined to it.
        """
        cdef const Whist* game = &self.game
        cdef Set unseen = whist_unseen(game)
        cdef Set suits
        cdef int choice, suit, seat, needed
        for seat in range(game.rules.players):
            unseen &= ~game.hands[seat]
        for choice in range(1 << WHIST_SUITS):
            suits = 0
            for suit in range(WHIST_SUITS):
                if has(choice, suit):
                    suits |= whist_suit(suit)
            needed = self.turned_up_unknown and (suits & game.trumps) != 0
            for seat in range(game.rules.players):
                if not game.hands[seat] and not game.rules.pack & ~game.lacks[seat] & ~suits:
                    needed += whist_hand_size(game, seat)
            if needed > count(unseen & suits):
                return False
        return True

    def estimate_tricks(self):
        """The odds of each trick count, by the rules of thumb."""
        cdef float odds[MAX_TRICKS + 1]
        estimate_tricks(&self.game, odds)
        return tuple([odds[tricks] for tricks in range(self.game.size + 1)])

    @property
    def to_move(self):
        return self.game.to_move

    @property
    def is_bidding(self):
        return self.game.bids_left != 0

    @property
    def hides_own_card(self):
        return whist_sight(&self.game) != whist.OPEN

    @property
    def is_over(self):
        return self.game.tricks_left == 0

    @property
    def led(self):
        return self.game.led

    @property
    def trick(self):
        return self.game.trick

    @property
    def trumps(self):
        return self.game.trumps

    @property
    def unseen(self):
        """By the seat to move."""
        return whist_unseen(&self.game)

    @property
    def won(self):
        return tuple([self.game.won[seat] for seat in range(self.game.rules.players)])

    @property
    def scores(self):
        return tuple([whist_score(&self.game, seat) for seat in range(self.game.rules.players)])

    @property
    def next_streaks(self):
        cdef int players = self.game.rules.players
        return tuple([whist_next_streak(&self.game, seat) for seat in range(players)])
