# A position: all that a seat's view says, once it has been checked.

from libc.stdint cimport int8_t

from cardbots.ext.whot.rules cimport PASS, WHOT_SEATS, Whot

cdef enum:
    RECALLED_TURNS = 48  # Older decisions say next to nothing about today's hands.
    PENALTY = PASS + 1  # In a move's place: the seat was given cards.


cdef struct WhotTurn:
    int8_t seat
    int8_t move
    int8_t drawn  # Cards that a draw took or a penalty gave, or -1 where the frontend did not say.


cdef struct WhotSight:
    # What a view knows besides its Whot struct.
    int hand_sizes[WHOT_SEATS]
    int scores[WHOT_SEATS]
    bint has_scores
    int unseen_discards  # How many of the unseen cards lie in the pile; -1 if not known.
    WhotTurn turns[RECALLED_TURNS]  # The latest decisions, oldest first.
    int turn_count


cdef struct Position:
    Whot game
    WhotSight sight
    int drawable  # The most cards that a draw can take, as far as the view shows.
