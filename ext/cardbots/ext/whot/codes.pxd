# From a Whot move or card as given, to the rules' own terms.

from cardbots.ext.base.bits cimport Set, bit
from cardbots.ext.base.fault cimport NO_INDEX, Fault, check_move, refuse
from cardbots.ext.base.given cimport ABSENT, GivenMove
from cardbots.ext.whot.pack cimport FIRST_WHOT, whot_wilds
from cardbots.ext.whot.rules cimport CALL, DRAW, LAST_WHOT, PASS
from cardbots.ext.whot.spelling cimport check_card, check_suit


cdef inline Set whot_copy_among(int card, Set available) noexcept nogil:
    """This card if it is available, or for a Whot any copy that is."""
    if card < FIRST_WHOT:
        return available & bit(card)
    cdef Set whots = available & whot_wilds()
    return whots & -whots


cdef inline bint check_whot_move(GivenMove move, Fault* fault) noexcept nogil:
    if not check_move(fault, move):
        return False
    if move.bid != ABSENT:
        return refuse(fault, "bid", "whot-has-no-bids")
    if move.card == ABSENT:
        return True
    if not check_card(fault, "card", NO_INDEX, move.card):
        return False
    if move.call == ABSENT:
        return True
    if move.card < FIRST_WHOT:
        return refuse(fault, "call", "call-without-whot")
    return check_suit(fault, "call", move.call)


cdef inline int whot_code(GivenMove move) noexcept nogil:
    """Of a move that has been checked. A Whot with no call is LAST_WHOT."""
    if move.card == ABSENT:
        return DRAW if move.draw else PASS
    if move.card < FIRST_WHOT:
        return move.card
    return LAST_WHOT if move.call == ABSENT else CALL + move.call
