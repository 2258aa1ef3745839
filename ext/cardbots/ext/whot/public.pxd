# What everyone at a Whot table has seen: hand sizes, discards, and what draws and calls suggest.

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, pop_lowest
from cardbots.ext.whot.pack cimport ANY_SUIT, FIRST_WHOT, WHOT_SUITS, WHOT_SUIT_OF
from cardbots.ext.whot.rules cimport (
    CALL,
    DRAW,
    LAST_WHOT,
    NO_CARD,
    WHOT_SEATS,
    Whot,
    whot_is_card,
    whot_play,
)

cdef enum:
    NO_HINT = 4  # After this many new cards, an old draw says nothing about a hand.
    NO_CALL = -1
    UNKNOWN_SIZE = -1


cdef struct Public:
    Set discards  # Those that are known.
    int market  # Its size. It is UNKNOWN_SIZE once a search has made a move.
    int8_t sizes[WHOT_SEATS]
    # How many of a seat's cards it got after it last drew on this suit, up to NO_HINT.
    uint8_t since_pass[WHOT_SEATS][WHOT_SUITS]
    int8_t called[WHOT_SEATS]  # A call that the seat has not yet followed up.
    uint8_t passes[WHOT_SEATS]  # Draws since the seat last played.


cdef inline void forget_habits(Public* seen) noexcept nogil:
    seen.market = UNKNOWN_SIZE
    memset(seen.since_pass, NO_HINT, sizeof(seen.since_pass))
    memset(seen.called, NO_CALL, sizeof(seen.called))
    memset(seen.passes, 0, sizeof(seen.passes))


cdef inline void note_gain(Public* seen, int seat, int cards) noexcept nogil:
    cdef int suit
    seen.sizes[seat] += cards
    for suit in range(WHOT_SUITS):
        seen.since_pass[seat][suit] = min(seen.since_pass[seat][suit] + cards, NO_HINT)


cdef inline void note_decision(Public* seen, const Whot* before, int move) noexcept nogil:
    """Everything that a move shows, but for the cards that it makes anyone draw."""
    cdef int seat = before.to_move
    cdef int suit
    if not whot_is_card(move):
        if move == DRAW and not before.debt and before.top != NO_CARD:
            if before.suit != ANY_SUIT:
                seen.since_pass[seat][before.suit] = 0
            seen.passes[seat] = min(seen.passes[seat] + 1, NO_HINT)
        return
    seen.sizes[seat] -= 1
    seen.passes[seat] = 0
    if move < FIRST_WHOT:
        suit = WHOT_SUIT_OF[move]
        if 0 < seen.since_pass[seat][suit] < NO_HINT:
            seen.since_pass[seat][suit] -= 1
        if seen.called[seat] == suit:
            seen.called[seat] = NO_CALL
    elif move != LAST_WHOT:
        seen.called[seat] = move - CALL


cdef inline void play_in_public(Whot* game, Public* seen, int move) noexcept nogil:
    cdef Set seats = bit(game.to_move)
    cdef int reshuffles = game.reshuffles
    cdef int seat, gained
    if whot_is_card(move) and game.top != NO_CARD:
        seen.discards |= bit(game.top)
    if (bit(move) | game.run) & game.rules.cards.general_market:
        seats = game.seats
    seen.market = UNKNOWN_SIZE
    note_decision(seen, game, move)
    whot_play(game, move)
    if game.reshuffles != reshuffles:
        seen.discards = 0
    while seats:
        seat = pop_lowest(&seats)
        gained = count(game.hands[seat]) - seen.sizes[seat]
        if gained:
            note_gain(seen, seat, gained)


cdef inline int fewest_cards(const Public* seen, Set seats) noexcept nogil:
    cdef int fewest = 127
    while seats:
        fewest = min(fewest, seen.sizes[pop_lowest(&seats)])
    return fewest


cdef inline Set whot_unseen(const Whot* game, const Public* seen) noexcept nogil:
    cdef Set top = 0 if game.top == NO_CARD else bit(game.top)
    return game.rules.cards.pack & ~seen.discards & ~top & ~game.hands[game.to_move]
