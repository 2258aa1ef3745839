"""One round of Whist, or one seat's view of it, for Python to drive."""

from array import array

from libc.stdint cimport uint64_t

from cardbots.ext.base.bits cimport Set, bit, lowest
from cardbots.ext.base.chance cimport Rng, seeded
from cardbots.ext.base.options cimport Refusal, field_and_cause
from cardbots.ext.base.tables cimport code_of, entries_of
from cardbots.ext.search.contract cimport HOLDERS
from cardbots.ext.whist cimport rules as whist
from cardbots.ext.whist.deals cimport (
    TURNED_UP,
    WhistDealer,
    whist_deal,
    whist_fill_hands,
    whist_prepare_dealer,
)
from cardbots.ext.whist.heuristic cimport estimate_tricks, whist_sure_trumps
from cardbots.ext.whist.options cimport (
    whist_ordered_trump,
    whist_prepare_rules,
    whist_round_sight,
    whist_sheets_size,
    whist_write_sheets,
)
from cardbots.ext.whist.public cimport whist_unseen
from cardbots.ext.whist.rules cimport (
    MAX_TRICKS,
    WhistSheet,
    whist_best_card,
    whist_dealer,
    whist_hand_size,
    whist_hides_bids,
    whist_legal,
    whist_next_streak,
    whist_play,
    whist_score,
    whist_sight,
    whist_start,
    whist_suit,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.view cimport (
    FinishedRound,
    whist_deal_again,
    whist_forgotten_tricks,
    whist_play_and_recall,
)

MOST_TRICKS = MAX_TRICKS
MOST_ROUNDS = whist.MOST_ROUNDS

# Cython fills a struct only if it is given every field.
cdef dict DERIVED = {
    **dict.fromkeys(("pack", "sheets", "is_linear", "largest_hand", "round_count"), 0),
    **dict.fromkeys(("round_sizes", "ordered_trumps"), bytes(MOST_ROUNDS)),
}

cdef WhistDealer dealer  # Too large for a small stack. The GIL is held for as long as it is in use.


cdef class Rules:
    """The options, converted once. If there is a `refusal`, nothing else may be used."""

    def __init__(self, options):
        cdef Refusal refusal
        self.lists = {name: value for name, value in options.items() if isinstance(value, array)}
        lists = {
            name: dict(zip(("address", "count"), value.buffer_info()))
            for name, value in self.lists.items()
        }
        self.rules = options | dict.fromkeys(lists, 0) | DERIVED | {"lists": lists}
        if not whist_prepare_rules(&self.rules, &refusal):
            self.refusal = field_and_cause(&refusal)
            return
        self.sheets = bytearray(whist_sheets_size(self.rules.largest_hand))
        whist_write_sheets(&self.rules, <char*>self.sheets)

    def sheet(self, int size):
        """The points by bid, then by tricks won."""
        cdef const int* points = (<const WhistSheet*>self.rules.sheets)[size].points
        cdef int bid, won
        return [
            [points[bid * (size + 1) + won] for won in range(size + 1)] for bid in range(size + 1)
        ]

    def ordered_trump(self, int index):
        return whist_ordered_trump(&self.rules, index)

    def sight(self, int index):
        return ("open", "forehead", "blind")[whist_round_sight(&self.rules, index)]

    @property
    def rounds(self):
        return tuple([self.rules.round_sizes[index] for index in range(self.rules.round_count)])

    @property
    def largest_hand(self):
        return self.rules.largest_hand

    @property
    def is_linear(self):
        return self.rules.is_linear

    @property
    def pack(self):
        return self.rules.pack

    def turns_up_a_card(self, int size):
        return whist_turns_up_a_card(&self.rules, size)


cdef class State:
    def __cinit__(self):
        self.game = &self.position.game

    def __init__(self, Rules rules not None, int size, int starter, int trump_suit, int turned_up):
        """`trump_suit` and `turned_up` are -1 where there is none, or it is not known."""
        cdef Set trumps = whist_suit(trump_suit) if trump_suit >= 0 else 0
        cdef Set shown = bit(turned_up) if turned_up >= 0 else 0
        self.rules = rules
        whist_start(self.game, &rules.rules, size, starter, trumps, shown)
        self.position.turned_up_unknown = (
            not shown
            and whist_turns_up_a_card(&rules.rules, size)
            and rules.rules.trump_from == whist.STOCK
        )
        self.position.standing.rounds_left = -1

    def copy(self):
        cdef State twin = State.__new__(State)
        twin.rules, twin.memory, twin.position = self.rules, self.memory, self.position
        return twin

    def deal(self, list cards not None):
        """A whole hand to each seat in turn, from the start of the list."""
        cdef int place
        for place, card in enumerate(cards[: self.game.size * self.game.rules.players]):
            self.game.hands[place // self.game.size] |= bit(card)

    def deal_unseen(self, uint64_t seed):
        """Fill a dealable view's empty hands. Returns the card turned up if that was unknown."""
        cdef Rng rng = seeded(seed)
        cdef Set hands[HOLDERS]
        cdef int forgotten = whist_forgotten_tricks(self.game, &self.position.recall)
        whist_prepare_dealer(&dealer, self.game, self.position.turned_up_unknown, forgotten)
        whist_deal(&dealer, &rng, hands)
        whist_fill_hands(&dealer, self.game, hands, &rng)
        if not self.position.turned_up_unknown:
            return None
        self.position.turned_up_unknown = False
        self.game.shown |= hands[TURNED_UP]
        return lowest(hands[TURNED_UP])

    def set_sight(self, sight):
        """How the round is bid if it is of one card, by its name in the options."""
        self.game.sight = ("open", "forehead", "blind").index(sight)

    def set_streaks(self, streaks):
        for seat, streak in enumerate(streaks):
            self.game.streaks[seat] = streak

    def credit_tricks(self, int seat, int tricks):
        self.game.won[seat] += tricks
        self.position.recall.start.won[seat] += tricks

    def play(self, int move):
        whist_play_and_recall(&self.position, move)

    def play_if_listed(self, move, tuple bids not None, tuple cards not None):
        """Play one of the very objects that `legal_moves` gives. Otherwise, return False."""
        cdef int code = code_of(
            bids if self.game.bids_left else cards, whist_legal(self.game), move
        )
        if code >= 0:
            whist_play_and_recall(&self.position, code)
        return code >= 0

    def legal_moves(self, tuple bids not None, tuple cards not None):
        return entries_of(bids if self.game.bids_left else cards, whist_legal(self.game))

    def bids_made(self, tables):
        """Those on show, in order, each as its entry in its seat's table."""
        cdef int players = self.game.rules.players
        cdef int turn, seat
        cdef list made = []
        for turn in range(0 if whist_hides_bids(self.game) else players - self.game.bids_left):
            seat = (self.game.starter + turn) % players
            made.append(tables[seat][self.game.bids[seat]])
        return tuple(made)

    def cards_played(self, tables):
        """As `bids_made`."""
        cdef Whist replay = self.position.recall.start
        cdef int index
        cdef list played = []
        for index in range(self.position.recall.length):
            played.append(tables[replay.to_move][self.position.recall.cards[index]])
            whist_play(&replay, self.position.recall.cards[index])
        return tuple(played)

    def earlier_rounds(self):
        """Each as it was dealt, with its moves."""
        cdef const FinishedRound* finished
        cdef State dealt
        cdef int players = self.game.rules.players
        cdef int index, turn
        rounds = []
        for index in range(self.position.earlier_count):
            finished, dealt = &self.position.earlier[index], State.__new__(State)
            dealt.rules = self.rules
            whist_deal_again(dealt.game, self.game.rules, finished)
            bids = [finished.bids[(finished.starter + turn) % players] for turn in range(players)]
            rounds.append((dealt, bids + list(finished.cards[: finished.size * players])))
        return rounds

    def legal(self):
        return whist_legal(self.game)

    def hand(self, int seat):
        return self.game.hands[seat]

    def hand_size(self, int seat):
        return whist_hand_size(self.game, seat)

    def lacks(self, int seat):
        return self.game.lacks[seat]

    def would_lead_trick(self, int card):
        return whist_best_card(self.game.trick | bit(card), self.game.led, self.game.trumps) == card

    def sure_trumps(self, Set without=0):
        return whist_sure_trumps(self.game, without)

    def estimate_tricks(self):
        """The odds of each trick count, by the rules of thumb."""
        cdef float odds[MAX_TRICKS + 1]
        estimate_tricks(self.game, odds)
        return tuple([odds[tricks] for tricks in range(self.game.size + 1)])

    @property
    def to_move(self):
        return self.game.to_move

    @property
    def is_bidding(self):
        return self.game.bids_left != 0

    @property
    def hides_own_card(self):
        return whist_sight(self.game) != whist.OPEN

    @property
    def has_foreheads(self):
        return self.game.size == 1 and self.game.sight == whist.FOREHEAD

    @property
    def dealer(self):
        return whist_dealer(self.game)

    @property
    def dealers_card(self):
        return self.game.dealers_card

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
        return whist_unseen(self.game)

    @property
    def bids(self):
        return tuple([self.game.bids[seat] for seat in range(self.game.rules.players)])

    @property
    def won(self):
        return tuple([self.game.won[seat] for seat in range(self.game.rules.players)])

    @property
    def scores(self):
        return tuple([whist_score(self.game, seat) for seat in range(self.game.rules.players)])

    @property
    def next_streaks(self):
        cdef int players = self.game.rules.players
        return tuple([whist_next_streak(self.game, seat) for seat in range(players)])
