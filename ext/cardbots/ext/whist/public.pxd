# What a Whist table has seen of each seat's hand, beyond the suits that it lacks.
#
# A card says much about the rest of its suit. A seat that wants tricks and plays low holds nothing
# that could have won; one that wants none and still overtakes holds nothing lower.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit
from cardbots.ext.whist.rules cimport (
    NO_BID,
    WHIST_SEATS,
    WHIST_SUITS,
    Whist,
    whist_best_card,
    whist_play,
    whist_seat_after,
)

cdef enum:
    MANNERS = 6  # Led, overtook or stayed under; by a seat that wanted tricks, or did not.


cdef struct Public:
    # A seat's latest card in a suit: 16 * its manner, which counts from 1, + its rank. Or 0.
    uint8_t tells[WHIST_SEATS][WHIST_SUITS]


cdef inline void forget_tells(Public* seen) noexcept nogil:
    memset(seen, 0, sizeof(Public))


cdef inline int manner_of(const Public* seen, int seat, int suit) noexcept nogil:
    return seen.tells[seat][suit] >> 4


cdef inline int told_card(const Public* seen, int seat, int suit) noexcept nogil:
    return 16 * suit + (seen.tells[seat][suit] & 15)


cdef inline void play_in_public(Whist* game, Public* seen, int move) noexcept nogil:
    cdef int seat = game.to_move
    cdef int manner = 1 + 3 * (game.bids[seat] > game.won[seat])
    if not game.bids_left:
        if game.in_trick:
            manner += 1 + (whist_best_card(game.trick | bit(move), game.led, game.trumps) != move)
        seen.tells[seat][move >> 4] = 16 * manner + (move & 15)
    whist_play(game, move)


cdef inline Whist as_secret_bidder_sees(const Whist* game) noexcept nogil:
    """The networks know bids in turn, so the seats before the mover get an even share of tricks."""
    cdef Whist masked = game[0]
    cdef int players = game.rules.players
    cdef int seat = game.starter
    memset(masked.bids, NO_BID, sizeof(masked.bids))
    masked.bids_left, masked.bid_total = players, 0
    while seat != game.to_move:
        masked.bids_left -= 1
        masked.bids[seat] = (players - masked.bids_left) * game.size // players - masked.bid_total
        masked.bid_total += masked.bids[seat]
        seat = whist_seat_after(game, seat)
    return masked


cdef inline Set whist_unseen(const Whist* game) noexcept nogil:
    """The cards that the others may hold, so also one that the dealer has shown."""
    return game.rules.pack & ~game.shown & ~game.hands[game.to_move]


cdef inline Set distinct_cards(const Whist* game, Set moves) noexcept nogil:
    """Less each card that plays just like a lower one, because no live card lies between them."""
    cdef Set dead = 0x1FFF1FFF1FFF1FFFULL & ~(whist_unseen(game) | game.trick | moves)
    # Just above each move, a carry runs up through the dead cards to the next live one.
    return moves if game.bids_left else moves & ~((moves << 1) + dead)
