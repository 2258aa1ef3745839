"""One deal of Whot, or one seat's view of it, for Python to drive."""

from libc.string cimport memmove

from cardbots.ext.bits cimport Set, bit, count
from cardbots.ext.whot_rules cimport (
    WHOT_NUMBER_OF,
    WHOT_SUIT_OF,
    whot_find_playable,
    whot_leavers,
    whot_legal,
    whot_play,
    whot_points,
    whot_seat_after,
    whot_seat_after_card,
    whot_set_top,
    whot_start,
    whot_starters,
    whot_winners,
)
from cardbots.ext cimport whot_rules

FIRST_WHOT = whot_rules.FIRST_WHOT
CALL = whot_rules.CALL
DRAW = whot_rules.DRAW
LAST_WHOT = whot_rules.LAST_WHOT
HISTORY_USED = RECALLED_TURNS
SUITED_CARDS = tuple([(WHOT_SUIT_OF[card], WHOT_NUMBER_OF[card]) for card in range(FIRST_WHOT)])


def points(Set cards):
    return whot_points(cards)


cdef class WhotOptions:
    """The rules, converted once."""

    def __init__(self, **fields):
        self.rules = fields

    @property
    def starters(self):
        return whot_starters(&self.rules)


cdef class WhotDeal:
    def __init__(self, WhotOptions options, Set seats, int to_move):
        whot_start(&self.game, &options.rules, seats, to_move)

    def set_hand(self, int seat, Set cards):
        self.game.hands[seat] = cards
        self.game.market &= ~cards

    def set_top(self, int card, int call, int debt, bint free_play):
        whot_set_top(&self.game, card, call)
        self.game.market &= ~bit(card)
        self.game.debt = debt
        self.game.free_play = free_play
        whot_find_playable(&self.game)

    def set_market(self, cards):
        """Fix the order of the draws, for a real game."""
        for place, card in enumerate(cards):
            self.stack[place] = card
        self.game.stack = self.stack

    def set_sight(self, hand_sizes, Set discards, int unseen_discards, int turn):
        for seat, size in enumerate(hand_sizes):
            self.sight.hand_sizes[seat] = size
        self.game.pile = discards
        self.game.market &= ~discards
        self.game.turn = turn
        self.sight.unseen_discards = unseen_discards

    def set_scores(self, scores):
        for seat, score in enumerate(scores):
            self.sight.scores[seat] = score
        self.sight.has_scores = True

    def recall(self, turns, moves):
        """The latest decisions, as (seat, _, cards drawn or None, _), and their move codes."""
        cdef int index
        self.sight.turn_count = len(moves)
        for index, (seat, _, drawn, _) in enumerate(turns):
            self.sight.turns[index] = WhotTurn(seat, moves[index], -1 if drawn is None else drawn)

    def cards_to_reshuffle(self, int move):
        """The discards that this move would turn into a new market, if any."""
        cdef Whot trial = self.game
        trial.stack = NULL
        whot_play(&trial, move)
        if trial.reshuffles == self.game.reshuffles:
            return 0
        return self.game.pile | (0 if move == whot_rules.DRAW else bit(self.game.top))

    def queue_reshuffle(self, cards):
        """Fix the order of the market that the next move makes."""
        cdef int left = count(self.game.market)
        memmove(self.stack, self.game.stack, left)
        for place, card in enumerate(cards, left):
            self.stack[place] = card
        self.game.stack = self.stack

    def play(self, int move):
        whot_play(&self.game, move)

    def legal(self, bint nothing_to_draw=False):
        """A view's market also holds the other hands, so a view says when it is really empty."""
        cdef Whot game = self.game
        if nothing_to_draw:
            game.market = 0
        return whot_legal(&game)

    def hand(self, int seat):
        return self.game.hands[seat]

    def hand_sizes(self, int players):
        return tuple([count(self.game.hands[seat]) for seat in range(players)])

    def seat_after(self, int seat, int move):
        if move < whot_rules.FIRST_WHOT:
            return whot_seat_after_card(&self.game, seat, move)
        return whot_seat_after(&self.game, seat)

    def winners(self):
        return whot_winners(&self.game)

    def leavers(self):
        return whot_leavers(&self.game, self.sight.scores)

    @property
    def to_move(self):
        return self.game.to_move

    @property
    def top(self):
        return self.game.top

    @property
    def suit(self):
        return self.game.suit

    @property
    def debt(self):
        return self.game.debt

    @property
    def free_play(self):
        return self.game.free_play

    @property
    def market(self):
        return self.game.market

    @property
    def pile(self):
        return self.game.pile

    @property
    def turn(self):
        return self.game.turn

    @property
    def ending(self):
        return self.game.ending
