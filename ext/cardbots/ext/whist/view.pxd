# What a seat's view knows besides the state of the round.

from libc.stdint cimport uint8_t

from cardbots.ext.whist.rules cimport WHIST_CARDS, WHIST_SEATS, Whist


cdef struct WhistRecall:
    # The cards that were seen played, which may start at any trick.
    Whist start  # The round just before cards[0].
    uint8_t cards[WHIST_CARDS]
    int length


cdef struct WhistStanding:
    # The match around a round. With no scores given, rounds_left is -1.
    int scores[WHIST_SEATS]
    int rounds_left  # After this one.
    int cards_left  # The sum of those rounds' sizes.
    int rounds_played
    int cards_played


cdef inline int whist_forgotten_tricks(const Whist* view, const WhistRecall* recall) noexcept nogil:
    return view.size - (recall.start.tricks_left if recall.length else view.tricks_left)
