# Who wins a finished deal of Whot, and who leaves the match.

from cardbots.ext.base.bits cimport Set, bit, count, pop_lowest
from cardbots.ext.whot.options cimport ELIMINATION, FEWEST_CARDS, SINGLE
from cardbots.ext.whot.pack cimport WHOT_CARDS, whot_points
from cardbots.ext.whot.rules cimport MARKET_EMPTY, WENT_OUT, Whot

cdef enum:
    ABOVE_ANY_COUNT = 1000


cdef inline bint whot_counts_cards(const Whot* game) noexcept nogil:
    """Whether this finished deal goes by the number of cards held, before their points."""
    return game.ending == MARKET_EMPTY and game.rules.empty_market == FEWEST_CARDS


cdef inline int whot_standing(const Whot* game, int seat) noexcept nogil:
    """In a finished deal, where lower is better."""
    cdef Set hand = game.hands[seat]
    return whot_points(hand) + whot_counts_cards(game) * count(hand) * ABOVE_ANY_COUNT


cdef inline Set whot_winners(const Whot* game) noexcept nogil:
    """The seats that stand best, which is the empty hand if there is one."""
    cdef Set seats = game.seats
    cdef Set winners = 0
    cdef int best = 0
    cdef int seat, standing
    while seats:
        seat = pop_lowest(&seats)
        standing = game.hands[seat] != 0 if game.ending == WENT_OUT else whot_standing(game, seat)
        if not winners or standing < best:
            best = standing
            winners = bit(seat)
        elif standing == best:
            winners |= bit(seat)
    return winners


cdef inline Set whot_leavers(const Whot* game, const int* scores) noexcept nogil:
    """The seats whose match ends with this deal, given the totals before it."""
    cdef Set seats = game.seats
    cdef Set leavers = 0
    cdef int worst = -1
    cdef int seat, badness
    if game.rules.match == SINGLE:
        return seats
    while seats:
        seat = pop_lowest(&seats)
        if game.rules.match == ELIMINATION:
            if scores[seat] + whot_points(game.hands[seat]) >= game.rules.match_limit:
                leavers |= bit(seat)
        else:
            badness = whot_standing(game, seat) * (WHOT_CARDS + 1) + count(game.hands[seat])
            if badness >= worst:
                leavers = bit(seat) if badness > worst else 0
                worst = badness
    return leavers
