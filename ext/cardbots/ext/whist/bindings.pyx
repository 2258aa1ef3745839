"""One round of Whist, or one seat's view of it, for Python to drive."""

from array import array

from libc.stdint cimport uint64_t

from cardbots.ext.base.bits cimport Set, bit, count, has, lowest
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
from cardbots.ext.whist.heuristic cimport estimate_tricks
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
    WHIST_SUITS,
    Whist,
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
from cardbots.ext.whist.view cimport whist_forgotten_tricks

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


cdef void play_and_recall(State state, int move) noexcept:
    if not state.position.game.bids_left:
        if state.position.recall.length == 0:
            state.position.recall.start = state.position.game
        state.position.recall.cards[state.position.recall.length] = move
        state.position.recall.length += 1
    whist_play(&state.position.game, move)


cdef class State:
    def __init__(self, Rules rules not None, int size, int starter, int trump_suit, int turned_up):
        """`trump_suit` and `turned_up` are -1 where there is none, or it is not known."""
        cdef Set trumps = whist_suit(trump_suit) if trump_suit >= 0 else 0
        cdef Set shown = bit(turned_up) if turned_up >= 0 else 0
        self.rules = rules
        whist_start(&self.position.game, &rules.rules, size, starter, trumps, shown)
        self.position.turned_up_unknown = (
            not shown
            and whist_turns_up_a_card(&rules.rules, size)
            and rules.rules.trump_from == whist.STOCK
        )
        self.position.standing.rounds_left = -1

    def copy(self):
        cdef State twin = State.__new__(State)
        twin.rules, twin.position = self.rules, self.position
        return twin

    def deal(self, list cards not None):
        """A whole hand to each seat in turn, from the start of the list."""
        cdef int place
        for place, card in enumerate(cards[: self.position.game.size * self.position.game.rules.players]):
            self.position.game.hands[place // self.position.game.size] |= bit(card)

    def deal_unseen(self, uint64_t seed):
        """Fill a dealable view's empty hands. Returns the card turned up if that was unknown."""
        cdef Rng rng = seeded(seed)
        cdef Set hands[HOLDERS]
        cdef int forgotten = whist_forgotten_tricks(&self.position.game, &self.position.recall)
        whist_prepare_dealer(&dealer, &self.position.game, self.position.turned_up_unknown, forgotten)
        whist_deal(&dealer, &rng, hands)
        whist_fill_hands(&dealer, &self.position.game, hands, &rng)
        if not self.position.turned_up_unknown:
            return None
        self.position.turned_up_unknown = False
        self.position.game.shown |= hands[TURNED_UP]
        return lowest(hands[TURNED_UP])

    def set_hand(self, int seat, Set cards):
        self.position.game.hands[seat] = cards

    def set_sight(self, sight):
        """How the round is bid if it is of one card, by its name in the options."""
        self.position.game.sight = ("open", "forehead", "blind").index(sight)

    def begin_bids_at(self, int seat):
        """Secret bids are made at once, so a view's own comes first."""
        self.position.game.to_move = seat

    def discard_dealers_card(self):
        """It was played to a forgotten trick."""
        self.position.game.shown |= self.position.game.dealers_card

    def set_streaks(self, streaks):
        for seat, streak in enumerate(streaks):
            self.position.game.streaks[seat] = streak

    def set_standing(self, scores, earlier, later):
        """`earlier` and `later` are the sizes of the other rounds."""
        for seat, score in enumerate(scores):
            self.position.standing.scores[seat] = score
        self.position.standing.rounds_played, self.position.standing.cards_played = len(earlier), sum(earlier)
        self.position.standing.rounds_left, self.position.standing.cards_left = len(later), sum(later)

    def skip_tricks(self, int tricks, int leader):
        """Pass over tricks whose cards are forgotten. `credit_tricks` says who won them."""
        self.position.game.tricks_left -= tricks
        self.position.game.to_move = leader

    def credit_tricks(self, int seat, int tricks):
        self.position.game.won[seat] += tricks
        self.position.recall.start.won[seat] += tricks

    def play(self, int move):
        play_and_recall(self, move)

    def play_if_listed(self, move, tuple bids not None, tuple cards not None):
        """Play one of the very objects that `legal_moves` gives. Otherwise, return False."""
        cdef int code = code_of(
            bids if self.position.game.bids_left else cards, whist_legal(&self.position.game), move
        )
        if code >= 0:
            play_and_recall(self, code)
        return code >= 0

    def legal_moves(self, tuple bids not None, tuple cards not None):
        return entries_of(bids if self.position.game.bids_left else cards, whist_legal(&self.position.game))

    def bids_made(self, tables):
        """Those on show, in order, each as its entry in its seat's table."""
        cdef int players = self.position.game.rules.players
        cdef int turn, seat
        cdef list made = []
        for turn in range(0 if whist_hides_bids(&self.position.game) else players - self.position.game.bids_left):
            seat = (self.position.game.starter + turn) % players
            made.append(tables[seat][self.position.game.bids[seat]])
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

    def legal(self):
        return whist_legal(&self.position.game)

    def hand(self, int seat):
        return self.position.game.hands[seat]

    def hand_size(self, int seat):
        return whist_hand_size(&self.position.game, seat)

    def lacks(self, int seat):
        return self.position.game.lacks[seat]

    def would_lead_trick(self, int card):
        return whist_best_card(self.position.game.trick | bit(card), self.position.game.led, self.position.game.trumps) == card

    def is_dealable(self):
        """Can the unseen cards fill the other hands, given the suits that each has shown out of?

        By Hall's theorem they can, unless some set of suits has too few cards for the seats
        that are confined to it.
        """
        cdef const Whist* game = &self.position.game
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
            needed = self.position.turned_up_unknown and (suits & game.trumps) != 0
            for seat in range(game.rules.players):
                if not game.rules.pack & ~game.lacks[seat] & ~suits:
                    needed += whist_hand_size(game, seat) - count(game.hands[seat])
            if needed > count(unseen & suits):
                return False
        return True

    def estimate_tricks(self):
        """The odds of each trick count, by the rules of thumb."""
        cdef float odds[MAX_TRICKS + 1]
        estimate_tricks(&self.position.game, odds)
        return tuple([odds[tricks] for tricks in range(self.position.game.size + 1)])

    @property
    def to_move(self):
        return self.position.game.to_move

    @property
    def is_bidding(self):
        return self.position.game.bids_left != 0

    @property
    def hides_own_card(self):
        return whist_sight(&self.position.game) != whist.OPEN

    @property
    def has_foreheads(self):
        return self.position.game.size == 1 and self.position.game.sight == whist.FOREHEAD

    @property
    def dealer(self):
        return whist_dealer(&self.position.game)

    @property
    def dealers_card(self):
        return self.position.game.dealers_card

    @property
    def is_over(self):
        return self.position.game.tricks_left == 0

    @property
    def led(self):
        return self.position.game.led

    @property
    def trick(self):
        return self.position.game.trick

    @property
    def trumps(self):
        return self.position.game.trumps

    @property
    def unseen(self):
        """By the seat to move."""
        return whist_unseen(&self.position.game)

    @property
    def bids(self):
        return tuple([self.position.game.bids[seat] for seat in range(self.position.game.rules.players)])

    @property
    def won(self):
        return tuple([self.position.game.won[seat] for seat in range(self.position.game.rules.players)])

    @property
    def scores(self):
        return tuple([whist_score(&self.position.game, seat) for seat in range(self.position.game.rules.players)])

    @property
    def next_streaks(self):
        cdef int players = self.position.game.rules.players
        return tuple([whist_next_streak(&self.position.game, seat) for seat in range(players)])
