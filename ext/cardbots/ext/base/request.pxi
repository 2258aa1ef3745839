# A whole request's view and moves, for a caller with no Python. Each game's request.pxd includes
# this, and gives it `View`, `Reading`, the functions of its allowed.pxd, and these:
#
#   game_name()
#   read_strictly(view, reading, fault)
#   read_leniently(view, allowed, reading, fault)     It mends what it can, with a warning.

from cardbots.ext.base.fault cimport Fault, check_move, refuse, within
from cardbots.ext.base.given cimport GivenMove, GivenMoves


cdef inline bint read_request(
    const View* view, GivenMoves allowed, bint lenient, Reading* reading, Fault* fault
) noexcept nogil:
    """The position may point into the reading, and into the view's rules."""
    cdef int index
    reading.warnings.count = 0
    for index in range(allowed.count):
        if not check_move(fault, allowed.at[index]):
            return within(fault, "allowedMoves[]", index)
    if not lenient:
        if not read_strictly(view, reading, fault):
            return within(fault, game_name())
        return restrict(&reading.position, allowed, &reading.choices, &reading.warnings, fault)
    if not allowed.count:
        return refuse(fault, "allowedMoves", "moves-missing")
    if not check_listed_cards(game_name(), view.hand, allowed, fault):
        return False
    if not read_leniently(view, allowed, reading, fault):
        return within(fault, game_name())
    return obey(&reading.position, view.hand, allowed, &reading.choices, &reading.warnings, fault)


cdef inline GivenMove reply_of(const Reading* reading, int code) noexcept nogil:
    return reply_to(&reading.position, &reading.choices, code)


cdef inline int hand_index_of(const Reading* reading, const View* view, int code) noexcept nogil:
    return hand_index(&reading.position, view.hand, code)


cdef inline int draw_count_of(const Reading* reading, int code) noexcept nogil:
    return draw_count(&reading.position, code)
