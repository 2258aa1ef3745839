# From the fields of a message to what the core reads. The game gives `read_card` and `read_suit`.
#
# If memory runs out, `answer` stops before anything reads these lists.

from call cimport Call, allocate
from messages cimport IntList, MoveMessage, MoveMessageList, Text, TextList

from cardbots.ext.base.given cimport ABSENT, UNREADABLE, GivenMove, GivenMoves, Numbers


cdef int card_in(Text text) noexcept nogil:
    return read_card(text.at, text.length) if text.length else ABSENT


cdef int suit_in(Text text) noexcept nogil:
    return read_suit(text.at, text.length) if text.length else ABSENT


cdef int listed_card(Text text) noexcept nogil:
    return read_card(text.at, text.length) if text.length else UNREADABLE


cdef Numbers numbers_in(IntList given) noexcept nogil:
    return Numbers(given.at, given.count)


cdef Numbers cards_in(Call* call, TextList given) noexcept nogil:
    cdef int* cards = <int*>allocate(call, given.count * sizeof(int))
    cdef int index
    for index in range(given.count if cards else 0):
        cards[index] = listed_card(given.at[index])
    return Numbers(cards, given.count)


cdef GivenMoves moves_in(Call* call, MoveMessageList given) noexcept nogil:
    cdef GivenMove* moves = <GivenMove*>allocate(call, given.count * sizeof(GivenMove))
    cdef const MoveMessage* move
    cdef int index
    for index in range(given.count if moves else 0):
        move = &given.at[index]
        moves[index] = GivenMove(
            move.bid, card_in(move.card), suit_in(move.call), move.draw, move.pass_
        )
    return GivenMoves(moves, given.count)
