# Reads a request's Whot view and moves. base/request.pxi has the entry.

from cardbots.ext.base.fault cimport Warnings, warn
from cardbots.ext.base.given cimport Choices
from cardbots.ext.whot.allowed cimport (
    check_listed_cards,
    draw_count,
    hand_index,
    obey,
    reply_to,
    restrict,
)
from cardbots.ext.whot.checking cimport whot_check_view
from cardbots.ext.whot.given cimport WhotView
from cardbots.ext.whot.history cimport check_form
from cardbots.ext.whot.rebuilding cimport TRUST_ALL, Rebuilt, whot_rebuild
from cardbots.ext.whot.view cimport Position

ctypedef WhotView View


cdef struct Reading:
    Position position
    Choices choices
    Warnings warnings
    Rebuilt rebuilt  # Which the position may point into.


include "../base/request.pxi"


cdef inline const char* game_name() noexcept nogil:
    return "whot"


cdef inline bint read_strictly(const View* view, Reading* reading, Fault* fault) noexcept nogil:
    cdef int index
    for index in range(view.history.count):  # The server finds these as it decodes, and so first.
        if not check_form(&view.history.at[index], fault):
            return within(fault, "history[]", index)
    return whot_check_view(view, &reading.position, fault)


cdef inline bint read_leniently(
    const View* view, GivenMoves allowed, Reading* reading, Fault* fault
) noexcept nogil:
    if whot_check_view(view, &reading.position, fault):
        return True
    if fault.names_nothing:
        return False
    within(fault, game_name())
    warn(&reading.warnings, fault, "rebuilt")
    return whot_rebuild(view, allowed, &reading.rebuilt, fault) and whot_check_view(
        &reading.rebuilt.draft.view, &reading.position, fault, TRUST_ALL
    )
