# How a seat likes to play Whist: its taste among the moves, whatever they score.

from cardbots.ext.base.bits cimport bit
from cardbots.ext.whist.rules cimport Whist, whist_best_card
from cardbots.ext.whist.tuning cimport BOLDEST_LEANING, KEENEST_DUCKING


cdef struct GameSettings:
    bint bid_estimation
    float misjudgement
    float boldness
    float spite
    float ducking


cdef inline float whist_taste(
    const GameSettings* style, const Whist* game, int usual_bid, int move
) noexcept nogil:
    """Boldness pays for one trick more or less than the usual bid, and no further."""
    if game.bids_left:
        return style.boldness * BOLDEST_LEANING * max(-1, min(move - usual_bid, 1))
    if not game.in_trick:
        return 0
    cdef bint ducks = whist_best_card(game.trick | bit(move), game.led, game.trumps) != move
    return style.ducking * KEENEST_DUCKING * ducks
