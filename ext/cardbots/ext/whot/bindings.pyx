"""One deal of Whot, or one seat's view of it, for Python to drive."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memmove

from cardbots.ext.base.bits cimport Set, bit, count, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_member, random_subset, seeded
from cardbots.ext.base.options cimport Refusal, field_and_cause
from cardbots.ext.base.tables cimport code_of, entries_of
from cardbots.ext.whot cimport pack, view
from cardbots.ext.whot cimport rules as whot
from cardbots.ext.whot.clues cimport WhotClue, read_history
from cardbots.ext.whot.heuristic cimport hold_back, suit_call
from cardbots.ext.whot.options cimport whot_prepare_rules
from cardbots.ext.whot.outcome cimport whot_leavers, whot_standing, whot_winners
from cardbots.ext.whot.pack cimport WHOT_NUMBER_OF, WHOT_SUIT_OF, whot_points
from cardbots.ext.whot.public cimport Public, whot_unseen
from cardbots.ext.whot.rules cimport (
    whot_deal,
    whot_debt_after,
    whot_doubles,
    whot_drawable,
    whot_find_playable,
    whot_is_card,
    whot_leaves_a_market,
    whot_legal,
    whot_pick,
    whot_play,
    whot_seat_after_run,
    whot_set_top,
    whot_start,
    whot_starters,
)
from cardbots.ext.whot.run_out cimport goes_out
from cardbots.ext.whot.sure_win cimport with_stand_ins
from cardbots.ext.whot.view cimport RECALLED_TURNS, WhotSight

FIRST_WHOT = pack.FIRST_WHOT
ANY_SUIT = pack.ANY_SUIT
CALL = whot.CALL
DRAW = whot.DRAW
LAST_WHOT = whot.LAST_WHOT
PASS = whot.PASS
PENALTY = view.PENALTY
SUITED_CARDS = tuple([(WHOT_SUIT_OF[card], WHOT_NUMBER_OF[card]) for card in range(FIRST_WHOT)])


def points(Set cards):
    return whot_points(cards)


cdef Public public_of(State state):
    cdef WhotClue clues[RECALLED_TURNS]
    cdef Public seen
    read_history(state.game, &state.position.sight, clues, &seen)
    return seen


cdef Set reshuffled_by(const Whot* game, int move) noexcept:
    cdef Whot trial = game[0]
    trial.stack = NULL
    whot_play(&trial, move)
    if trial.reshuffles == game.reshuffles:
        return 0
    return game.pile | (bit(game.top) if whot_is_card(move) else 0)


cdef tuple play_turn(Whot* game, int move):
    cdef int seat = game.to_move
    cdef Set held = game.hands[seat]
    whot_play(game, move)
    return seat, move, count(game.hands[seat] & ~held)


cdef class Rules:
    """The options, converted once. If there is a `refusal`, nothing else may be used."""

    def __init__(self, fields):
        cdef Refusal refusal
        self.rules = fields | {"cards": self.rules.cards}
        if not whot_prepare_rules(&self.rules, &refusal):
            self.refusal = field_and_cause(&refusal)

    @property
    def pack(self):
        return self.rules.cards.pack

    @property
    def actions(self):
        return self.rules.cards.actions

    @property
    def general_market(self):
        return self.rules.cards.general_market

    @property
    def go_again(self):
        return self.rules.cards.go_again

    @property
    def starters(self):
        return whot_starters(&self.rules)

    def leaves_a_market(self, int players):
        return whot_leaves_a_market(&self.rules, players)

    def pick(self, int move):
        return whot_pick(&self.rules, move)

    def debt_after(self, int debt, int top, int move):
        return whot_debt_after(&self.rules, debt, top, move)

    def doubles(self, int move):
        return whot_doubles(&self.rules, move)


cdef class State:
    def __cinit__(self):
        self.game = &self.position.game

    def __init__(self, Rules rules not None, Set seats, int to_move):
        self.rules = rules
        whot_start(self.game, &rules.rules, seats, to_move)

    def copy(self):
        cdef State twin = State.__new__(State)
        twin.rules, twin.position = self.rules, self.position
        if self.game.stack:
            memcpy(twin.stack, self.game.stack, count(self.game.market))
            twin.game.stack = twin.stack
        return twin

    def deal_unseen(self, uint64_t seed):
        """Share a view's unseen cards among the other hands, the pile and a shuffled market."""
        cdef Rng rng = seeded(seed)
        cdef Whot* game = self.game
        cdef const WhotSight* sight = &self.position.sight
        cdef Set seats = game.seats & ~bit(game.to_move)
        cdef int seat, place
        while seats:
            seat = pop_lowest(&seats)
            game.hands[seat] = random_subset(&rng, game.market, sight.hand_sizes[seat])
            game.market ^= game.hands[seat]
        game.pile |= random_subset(&rng, game.market, max(sight.unseen_discards, 0))
        game.market &= ~game.pile
        cdef Set left = game.market
        for place in range(count(game.market)):
            self.stack[place] = random_member(&rng, left)
            left ^= bit(self.stack[place])
        game.stack = self.stack

    def deal(self, cards):
        """Deal from the whole pack in this order. False means that nothing can be turned up."""
        self.set_market(cards)
        return whot_deal(self.game)

    def market_order(self):
        return [self.game.stack[place] for place in range(count(self.game.market))]

    def set_top(self, int card, int call, int debt, bint going_again):
        whot_set_top(self.game, card, call)
        self.game.market &= ~bit(card)
        self.game.debt = debt
        self.game.going_again = going_again
        whot_find_playable(self.game)

    def set_market(self, cards):
        """Fix the order of the draws, for a real game."""
        for place, card in enumerate(cards):
            self.stack[place] = card
        self.game.stack = self.stack

    def set_scores(self, scores):
        for seat, score in enumerate(scores):
            self.position.sight.scores[seat] = score
        self.position.sight.has_scores = True

    def cards_to_reshuffle(self, int move):
        """The discards that this move would turn into a new market, if any."""
        return reshuffled_by(self.game, move)

    def queue_reshuffle(self, cards):
        """Fix the order of the market that the next move makes."""
        cdef int left = count(self.game.market)
        memmove(self.stack, self.game.stack, left)
        for place, card in enumerate(cards, left):
            self.stack[place] = card
        self.game.stack = self.stack

    def play(self, int move):
        """Returns the seat, the move and how many cards the seat gained."""
        return play_turn(self.game, move)

    def play_if_listed(self, move, tuple moves not None):
        """`play` one of the very objects that `legal_moves` gives, unless it needs a reshuffle."""
        cdef int code = code_of(moves, 0 if self.game.ending else whot_legal(self.game), move)
        if code < 0 or reshuffled_by(self.game, code):
            return None
        return play_turn(self.game, code)

    def legal_moves(self, tuple moves not None):
        return entries_of(moves, 0 if self.game.ending else whot_legal(self.game))

    def legal(self):
        return whot_legal(self.game)

    def hand(self, int seat):
        return self.game.hands[seat]

    def hand_sizes(self, int players):
        return tuple([count(self.game.hands[seat]) for seat in range(players)])

    def seat_after(self, int seat, Set run):
        """Who moves once `seat` has played these cards, if any, and nothing else."""
        return whot_seat_after_run(self.game, seat, run)

    def winners(self):
        return whot_winners(self.game)

    def standing(self, int seat):
        return whot_standing(self.game, seat)

    def leavers(self):
        return whot_leavers(self.game, self.position.sight.scores)

    def after(self, int move):
        """A view once this move is made, with stand-ins for the unseen cards."""
        cdef State later = State.__new__(State)
        later.rules = self.rules
        later.position.game = with_stand_ins(self.game, &self.position.sight)
        whot_play(later.game, move)
        return later

    # The named parts of the rules of thumb.

    def goes_out(self, int move):
        cdef Public seen = public_of(self)
        return goes_out(self.game, move, whot_unseen(self.game, &seen), seen.market)

    def suit_call(self, int suit):
        cdef Public seen = public_of(self)
        return suit_call(self.game, &seen, self.game.hands[self.game.to_move], suit)

    def hold_back(self, int move):
        cdef Public seen = public_of(self)
        return hold_back(self.game, &seen, move)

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
    def going_again(self):
        return self.game.going_again

    @property
    def run(self):
        return self.game.run

    @property
    def follow_ups(self):
        return self.game.follow_ups

    @property
    def playable(self):
        return self.game.playable

    @property
    def drawable(self):
        return whot_drawable(self.game)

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
