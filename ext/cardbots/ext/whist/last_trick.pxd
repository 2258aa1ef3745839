# Who takes the last trick, given a weight for each card that each seat may hold.
#
# No two seats hold the same card, so the weights do not simply multiply. The cards are gone through
# from the weakest up, keeping the weight of each set of seats being served by the cards so far.
# A seat takes the trick with a card if all the others have been served by then.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, pop_lowest
from cardbots.ext.search.contract cimport HOLDERS, MOVES
from cardbots.ext.whist.rules cimport WHIST_SEATS, WHIST_SUITS, Whist, whist_suit


cdef struct LastCards:
    Set cards[WHIST_SEATS]
    double weights[WHIST_SEATS][MOVES]  # Set only for those cards.
    bint has_turned_up  # A trump that was turned up unseen, and so is in no hand...
    Set turned_up  # ...and the cards that it may be.


cdef inline void add_takers(
    const LastCards* last, const Whist* game, Set led, double* takers
) noexcept nogil:
    cdef double served[1 << HOLDERS]
    cdef Set by_strength[3]
    cdef int players = game.rules.players
    cdef int seats = below(players)
    cdef int stock = last.has_turned_up << players  # Served as if it were one more seat.
    cdef Set live = last.turned_up
    cdef Set holders, rest
    cdef int group, card, seat, some
    for seat in range(players):
        live |= last.cards[seat]
    by_strength[0], by_strength[1] = live & ~led & ~game.trumps, live & led & ~game.trumps
    by_strength[2] = live & game.trumps
    memset(served, 0, ((seats | stock) + 1) * sizeof(double))
    served[0] = 1
    for group in range(3):
        while by_strength[group]:
            card, holders = pop_lowest(&by_strength[group]), 0
            live ^= bit(card)
            for seat in range(players):
                if has(last.cards[seat], card) and (seat != game.to_move or has(led, card)):
                    holders |= bit(seat)
                    some = seats ^ bit(seat)
                    takers[seat] += last.weights[seat][card] * (
                        served[some | stock] + served[some] * count(last.turned_up & live)
                    )
            for some in range(seats | stock, 0, -1):
                rest = holders & some
                while rest:
                    seat = pop_lowest(&rest)
                    served[some] += last.weights[seat][card] * served[some ^ bit(seat)]
                if some & stock and has(last.turned_up, card):
                    served[some] += served[some ^ stock]


cdef inline void weigh_takers(
    const LastCards* last, const Whist* game, double* takers
) noexcept nogil:
    """By seat: the weight of the deals in which it takes the trick that is about to be led."""
    cdef int suit
    memset(takers, 0, WHIST_SEATS * sizeof(double))
    for suit in range(WHIST_SUITS):
        if last.cards[game.to_move] & whist_suit(suit):
            add_takers(last, game, whist_suit(suit), takers)
