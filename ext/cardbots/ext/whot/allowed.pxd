# Whot's moves as a caller lists them, and as a reply gives them.

from cardbots.ext.base.bits cimport Set, bit, has, is_single
from cardbots.ext.base.fault cimport NO_INDEX, Fault, check_move
from cardbots.ext.base.given cimport ABSENT, Choices, GivenMove, Numbers, place_of, reply_with
from cardbots.ext.whot.codes cimport check_whot_move, whot_code, whot_copy_among
from cardbots.ext.whot.options cimport UNTIL_PLAYABLE
from cardbots.ext.whot.pack cimport FIRST_WHOT, WHOT_CARDS, WHOT_SUIT_OF, whot_wilds
from cardbots.ext.whot.rules cimport CALL, DRAW, LAST_WHOT, PASS, Whot, whot_is_card, whot_legal
from cardbots.ext.whot.spelling cimport check_card, check_suit
from cardbots.ext.whot.view cimport Position

include "../base/allowed.pxi"

cdef enum:
    ANY_CALL = 0  # Our rules ask no call of a last Whot, but a caller's engine may.


cdef inline Set legal_in(const Position* position) noexcept nogil:
    cdef Whot game = position.game
    if not position.drawable:  # A view's market also holds the other hands.
        game.market = 0
    return whot_legal(&game)


cdef inline bint read_code(GivenMove move, int* code, Fault* fault) noexcept nogil:
    if not check_whot_move(move, fault):
        return False
    code[0] = whot_code(move)
    return True


cdef inline bint codes_named(
    const Position* position, GivenMove move, Set* codes, Fault* fault
) noexcept nogil:
    """A Whot with no call stands for every call, and one with a call for a last Whot too."""
    cdef int code
    if not read_code(move, &code, fault):
        return False
    codes[0] = whot_wilds() if code == LAST_WHOT else bit(code)
    if move.card == FIRST_WHOT:
        codes[0] |= bit(LAST_WHOT)
    return True


cdef inline int listed_call(const Choices* choices, int code) noexcept nogil:
    return choices.replies[code].call if has(choices.as_listed, code) else ABSENT


cdef inline void note_reply(Choices* choices, GivenMove move) noexcept nogil:
    if move.card == FIRST_WHOT and has(choices.legal, LAST_WHOT):
        if listed_call(choices, LAST_WHOT) == ABSENT:
            reply_with(choices, LAST_WHOT, move)


cdef inline int cards_of_suit(Numbers hand, int suit) noexcept nogil:
    cdef int cards = 0
    cdef int index
    for index in range(min(hand.count, <int>WHOT_CARDS)):
        cards += WHOT_SUIT_OF[hand.at[index]] == suit
    return cards


cdef inline bint offer(
    const Position* position,
    Numbers hand,
    GivenMove move,
    Choices* choices,
    Set* codes,
    Fault* fault,
) noexcept nogil:
    """Where a table lets a suited card make a call, it calls the suit held most."""
    cdef Set held = position.game.hands[position.game.to_move]
    if not check_move(fault, move):
        return False
    if move.card == ABSENT:
        codes[0] = bit(whot_code(move)) if move.bid == ABSENT else 0
        return True
    if not check_card(fault, "card", NO_INDEX, move.card):
        return False
    if move.call != ABSENT and not check_suit(fault, "call", move.call):
        return False
    if not whot_copy_among(move.card, held):
        return True
    if move.card == FIRST_WHOT and not is_single(held):
        codes[0] = whot_wilds() if move.call == ABSENT else bit(CALL + move.call)
        return True

    cdef int code = move.card if move.card < FIRST_WHOT else LAST_WHOT
    cdef int rival = listed_call(choices, code)
    codes[0] = bit(code)
    if rival == ABSENT:
        if move.call != ABSENT or code == LAST_WHOT:
            reply_with(choices, code, move)
    elif move.call not in (ABSENT, rival):
        if cards_of_suit(hand, move.call) >= cards_of_suit(hand, rival):
            reply_with(choices, code, move)
    return True


cdef inline GivenMove reply_to(
    const Position* position, const Choices* choices, int code
) noexcept nogil:
    cdef int card = min(code, FIRST_WHOT) if whot_is_card(code) else ABSENT
    cdef int call = code - CALL if has(whot_wilds(), code) else listed_call(choices, code)
    if call == ABSENT and has(choices.as_listed, code):
        call = ANY_CALL
    return GivenMove(ABSENT, card, call, code == DRAW, code == PASS)


cdef inline int hand_index(const Position* position, Numbers hand, int code) noexcept nogil:
    return place_of(hand, min(code, FIRST_WHOT)) if whot_is_card(code) else ABSENT


cdef inline int draw_count(const Position* position, int code) noexcept nogil:
    """ABSENT for any other move, and for a draw that goes on until a card fits."""
    cdef const Whot* game = &position.game
    if code != DRAW:
        return ABSENT
    if game.rules.after_draw == UNTIL_PLAYABLE and position.drawable and not game.debt:
        return ABSENT
    return min(max(game.debt, 1), position.drawable)
