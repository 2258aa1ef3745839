# How one seat plays: what it counts in a bid, and how much each cue draws it to a move.

from cardbots.ext.base.bits cimport Set, pop_lowest
from cardbots.ext.search.odds cimport softmax
from cardbots.ext.whist.cues cimport (
    COUNTED,
    CUES,
    SCOPES,
    SITUATIONS,
    Cues,
    bid_cues,
    card_cues,
    count_hand,
)
from cardbots.ext.whist.rules cimport Whist


cdef struct Habits:
    float weights[SITUATIONS][CUES]  # A move's log odds are the sum of its weighted cues.


cdef struct Profile:
    Habits habits
    float tricks_per[COUNTED]
    float slips  # The share of its moves that are at random.
    bint is_sound  # The policy alone foretells its moves nearly as well, and sooner.


cdef inline float own_count(const float* tricks_per, const float* counts) noexcept nogil:
    cdef float tricks = 0
    cdef int index
    for index in range(COUNTED):
        tricks += tricks_per[index] * counts[index]
    return tricks


cdef inline void find_cues(
    const Profile* profile, const Whist* game, Set moves, const float* advantages, Cues* cues
) noexcept nogil:
    cdef float counts[COUNTED]
    if game.bids_left:
        count_hand(game, counts)
        bid_cues(game, moves, advantages, own_count(profile.tricks_per, counts), cues)
    else:
        card_cues(game, moves, advantages, cues)


cdef inline void add_scopes(const Habits* habits, const Cues* cues, float* sums) noexcept nogil:
    cdef int cue, scope
    for cue in range(CUES):
        sums[cue] = 0
        for scope in range(SCOPES):
            sums[cue] += habits.weights[cues.situations[scope]][cue]


cdef inline float weigh_cues(const float* weights, const float* cues) noexcept nogil:
    """In four lanes, which is a fixed order that the compiler can still vectorise."""
    cdef float lanes[4]
    cdef int lane, cue
    for lane in range(4):
        lanes[lane] = 0
        for cue in range(CUES // 4):
            lanes[lane] += weights[4 * cue + lane] * cues[4 * cue + lane]
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])


cdef inline void odds_by_habit(
    const Habits* habits, const Cues* cues, Set moves, float* odds
) noexcept nogil:
    cdef float weights[CUES]
    cdef Set rest = moves
    cdef int move
    add_scopes(habits, cues, weights)
    while rest:
        move = pop_lowest(&rest)
        odds[move] = weigh_cues(weights, cues.of_move[move])
    softmax(moves, odds, 1, odds)


cdef inline void odds_by_profile(
    const Profile* profile, const Whist* game, Set moves, float* values
) noexcept nogil:
    """Turn the policy's advantages into the odds of each move, slips apart."""
    cdef Cues cues
    find_cues(profile, game, moves, values, &cues)
    odds_by_habit(&profile.habits, &cues, moves, values)
