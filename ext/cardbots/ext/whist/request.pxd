# Reads a request's Whist view and moves. base/request.pxi has the entry.

from cardbots.ext.base.fault cimport Warnings, warn
from cardbots.ext.base.given cimport Choices, lists_a_card
from cardbots.ext.whist.allowed cimport (
    check_listed_cards,
    draw_count,
    hand_index,
    obey,
    reply_to,
    restrict,
)
from cardbots.ext.whist.checking cimport whist_check_view
from cardbots.ext.whist.earlier cimport (
    MOST_EARLIER_ROUNDS,
    check_earlier_count,
    read_earlier_rounds,
)
from cardbots.ext.whist.given cimport WhistView
from cardbots.ext.whist.options cimport whist_write_sheets
from cardbots.ext.whist.rebuilding cimport Rebuilt, check_phase, whist_rebuild
from cardbots.ext.whist.rules cimport MAX_TRICKS, WhistSheet
from cardbots.ext.whist.view cimport FinishedRound, Position

ctypedef WhistView View


cdef struct LargestSheets:
    # Room for those of any rules.
    WhistSheet sheets[MAX_TRICKS + 1]
    int points[MAX_TRICKS + 1][MAX_TRICKS + 1][MAX_TRICKS + 1]


cdef struct Reading:
    Position position
    Choices choices
    Warnings warnings
    # What the position points into.
    FinishedRound earlier[MOST_EARLIER_ROUNDS]
    Rebuilt rebuilt
    LargestSheets sheets


include "../base/request.pxi"


cdef inline const char* game_name() noexcept nogil:
    return "whist"


cdef inline bint read_strictly(const View* view, Reading* reading, Fault* fault) noexcept nogil:
    return (
        check_earlier_count(view.earlier_rounds.count, fault)
        and whist_check_view(view, &reading.position, fault)
        and read_earlier_rounds(view, &reading.position, reading.earlier, NULL, fault)
    )


cdef inline bint read_leniently(
    const View* view, GivenMoves allowed, Reading* reading, Fault* fault
) noexcept nogil:
    cdef Position* position = &reading.position
    if not check_earlier_count(view.earlier_rounds.count, fault):
        return False
    if whist_check_view(view, position, fault):
        if check_phase(position, lists_a_card(allowed), fault):
            return read_earlier_rounds(view, position, reading.earlier, &reading.warnings, fault)
    if fault.names_nothing:
        return False
    within(fault, game_name())
    warn(&reading.warnings, fault, "rebuilt")
    if not whist_rebuild(view, allowed, &reading.rebuilt, fault):
        return False
    cdef View* rebuilt = &reading.rebuilt.draft.view
    whist_write_sheets(&reading.rebuilt.draft.rules, &reading.sheets)
    if not whist_check_view(rebuilt, position, fault):
        return False
    rebuilt.earlier_rounds = view.earlier_rounds
    read_earlier_rounds(rebuilt, position, reading.earlier, &reading.warnings, fault)
    reading.warnings.count = 1  # The rest would blame rules that the caller never gave.
    return True
