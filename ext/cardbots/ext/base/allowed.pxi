# A caller's own list of moves, held against a position. Each game's allowed.pxd includes this, and
# gives it:
#
#   check_card(fault, field, index, card)
#   legal_in(position)                                The codes that the rules allow.
#   codes_named(position, move, codes, fault)         Those that an entry of the list stands for.
#   note_reply(choices, move)                         See an entry, once `legal` is known.
#   offer(position, hand, move, choices, codes, fault)
#                                                     Under lenient: those that can be played for an
#                                                     entry, whatever the rules say.

from cardbots.ext.base.bits cimport Set, bit, has
from cardbots.ext.base.fault cimport Fault, Warnings, naming, refuse, refuse_at, warn, within
from cardbots.ext.base.given cimport ABSENT, Choices, GivenMoves, Numbers


cdef inline bint restrict(
    const Position* position, GivenMoves allowed, Choices* choices, Warnings* warnings, Fault* fault
) noexcept nogil:
    """Keep the legal moves that are listed. With no list, that is all of them."""
    cdef Set listed = 0
    cdef Set codes
    cdef int index
    choices.legal, choices.as_listed = legal_in(position), 0
    for index in range(allowed.count):
        if not codes_named(position, allowed.at[index], &codes, fault):
            return within(fault, "allowedMoves[]", index)
        listed |= codes
        note_reply(choices, allowed.at[index])
        if not codes & choices.legal:
            refuse_at(fault, "allowedMoves[]", index, "passed-over")
            warn(warnings, fault, NULL)
    if allowed.count:
        if not choices.legal & listed:
            return refuse(fault, "allowedMoves", "none-is-legal")
        choices.legal &= listed
    return True


cdef inline bint check_listed_cards(
    const char* game, Numbers hand, GivenMoves allowed, Fault* fault
) noexcept nogil:
    """What even a lenient request must get right."""
    cdef Set held = 0
    cdef int index, card
    for index in range(hand.count):
        if not check_card(fault, "hand[]", index, hand.at[index]):
            return within(fault, game)
        held |= bit(hand.at[index])
    for index in range(allowed.count):
        card = allowed.at[index].card
        if card != ABSENT and not check_card(fault, "allowedMoves[].card", index, card):
            return False
        if card != ABSENT and not has(held, card):
            refuse_at(fault, "allowedMoves[].card", index, "listed-card-not-held")
            return naming(fault, game)
    return True


cdef inline bint obey(
    const Position* position,
    Numbers hand,
    GivenMoves allowed,
    Choices* choices,
    Warnings* warnings,
    Fault* fault,
) noexcept nogil:
    """Take the list as the legal moves, less any that cannot be played. `hand` is the caller's."""
    cdef Set legal = legal_in(position)
    cdef Set codes
    cdef int index
    choices.legal = choices.as_listed = 0
    for index in range(allowed.count):
        codes = 0
        if not offer(position, hand, allowed.at[index], choices, &codes, fault):
            return within(fault, "allowedMoves[]", index)
        choices.legal |= codes
        if not codes & legal:
            refuse_at(fault, "allowedMoves[]", index, "judged-anyway")
            if not codes:
                fault.code = "not-judged"
            warn(warnings, fault, "list-open-moves")
    return True
