# How an agent plays, as compiled code sees it. docs/agents.md explains each setting.

from cardbots.ext.network cimport Layers

cdef enum:
    MOVES = 64  # Move codes lie below this in every game.
    SEATS = 8  # Likewise seats.


cdef struct Style:
    float exploration
    float prior_weight
    float memory
    float inference
    float tolerance
    float boldness
    float match_play
    float turn_cost
    int lookahead
    bint hold_back
    bint dump_high


cdef struct Knowledge:
    # NULL where the rules of thumb stand in for a network.
    const Layers* policy
    const Layers* value
    float temperature  # The advantage that makes the policy e times as fond of a move.


cdef struct Verdict:
    # What a line of play came to, for the seat that is searching.
    float utility  # What the search maximises. About 1 separates a good result from a bad one.
    float value  # The same result in a unit that people read, without the costs and leanings.
    int fact  # Tallied for explanations. Each game says what it counts.
    bint is_certain_win
