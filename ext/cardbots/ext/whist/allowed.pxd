# Whist's moves as a caller lists them, and as a reply gives them.

from cardbots.ext.base.fault cimport NO_INDEX, Fault, check_move, in_range, refuse
from cardbots.ext.base.given cimport ABSENT, Choices, GivenMove, Numbers, place_of, reply_with
from cardbots.ext.whist.rules cimport MAX_TRICKS, Whist, whist_legal
from cardbots.ext.whist.spelling cimport check_card, check_suit
from cardbots.ext.whist.view cimport Position

include "../base/allowed.pxi"


cdef inline Set legal_in(const Position* position) noexcept nogil:
    return whist_legal(&position.game)


cdef inline bint read_code(GivenMove move, int* code, Fault* fault) noexcept nogil:
    if not check_move(fault, move):
        return False
    if move.draw or move.passes or move.call != ABSENT:
        return refuse(fault, "", "not-a-whist-move")
    code[0] = move.card if move.bid == ABSENT else move.bid
    if move.bid == ABSENT:
        return check_card(fault, "card", NO_INDEX, move.card)
    return in_range(fault, "bid", move.bid, 0, MAX_TRICKS)


cdef inline bint codes_named(
    const Position* position, GivenMove move, Set* codes, Fault* fault
) noexcept nogil:
    cdef int code
    if not read_code(move, &code, fault):
        return False
    codes[0] = bit(code) if (move.bid == ABSENT) == (position.game.bids_left == 0) else 0
    return True


cdef inline void note_reply(Choices* choices, GivenMove move) noexcept nogil:
    pass


cdef inline bint offer(
    const Position* position,
    Numbers hand,
    GivenMove move,
    Choices* choices,
    Set* codes,
    Fault* fault,
) noexcept nogil:
    """A pass serves as a bid of 0. A card's call means nothing here, but the reply repeats it."""
    cdef const Whist* game = &position.game
    cdef int code = move.card
    if not check_move(fault, move):
        return False
    if game.bids_left:
        code = 0 if move.passes else move.bid
        codes[0] = bit(code) if 0 <= code <= game.size else 0
    elif code != ABSENT:
        if not check_card(fault, "card", NO_INDEX, code):
            return False
        if move.call != ABSENT and not check_suit(fault, "call", move.call):
            return False
        codes[0] = game.hands[game.to_move] & bit(code)
    if codes[0] & ~choices.legal and (move.passes or move.call != ABSENT):
        reply_with(choices, code, move)
    return True


cdef inline GivenMove reply_to(
    const Position* position, const Choices* choices, int code
) noexcept nogil:
    if has(choices.as_listed, code):
        return choices.replies[code]
    if position.game.bids_left:
        return GivenMove(code, ABSENT, ABSENT, False, False)
    return GivenMove(ABSENT, code, ABSENT, False, False)


cdef inline int hand_index(const Position* position, Numbers hand, int code) noexcept nogil:
    return ABSENT if position.game.bids_left else place_of(hand, code)


cdef inline int draw_count(const Position* position, int code) noexcept nogil:
    return ABSENT
