# A Whot view as its sender gave it. game.proto describes the fields.

from cardbots.ext.base.given cimport GivenMove, Numbers
from cardbots.ext.whot.options cimport WhotRules


cdef struct Turn:
    int seat
    GivenMove move
    int count
    int penalty


cdef struct Turns:
    const Turn* at
    int count


cdef struct WhotView:
    const WhotRules* rules
    int seat
    int top_card
    int called_suit
    int pending_pick
    int going_again  # 0, 1 or ABSENT.
    int market_size
    int turn
    int just_drew
    bint doubling
    Numbers hand
    Numbers hand_sizes
    Numbers discards
    Numbers scores
    Turns history
