# What a finished round of Whist is worth to a seat: its points, and what they do for the match.

from libc.math cimport sqrtf

from cardbots.ext.search.odds cimport decay
from cardbots.ext.whist.rules cimport (
    WHIST_SEATS,
    Whist,
    whist_next_streak,
    whist_score,
    whist_stake,
)
from cardbots.ext.whist.tuning cimport (
    FINISH_WORTH,
    LOGISTIC_SCALE,
    MATCH_WORTH,
    SPREAD_PER_CARD,
    SPREAD_PER_ROUND,
    STREAK_SURVIVAL,
    SUREST_LEAD,
)
from cardbots.ext.whist.view cimport WhistStanding


cdef inline float whist_margin(const Whist* game, int seat) noexcept nogil:
    """The seat's points above the mean of the others."""
    cdef int others = 0
    cdef int other
    for other in range(game.rules.players):
        others += whist_score(game, other)
    cdef int own = whist_score(game, seat)
    return own - <float>(others - own) / (game.rules.players - 1)


cdef inline float streak_prospect(const Whist* game, int seat) noexcept nogil:
    """The points that the seat's run is likely to bring in later rounds."""
    cdef int streak = whist_next_streak(game, seat)
    cdef float points = game.rules.streak_bonus if streak > 0 else -game.rules.streak_penalty
    cdef int _
    if streak == 0 or game.rules.streak_length == 0:
        return 0
    for _ in range(game.rules.streak_length - abs(streak)):
        points *= STREAK_SURVIVAL if streak > 0 else 1 - STREAK_SURVIVAL
    return points


cdef inline float score_variance(const Whist* game, int rounds, int cards) noexcept nogil:
    """Of a seat's points over these rounds, which deal it these cards in all."""
    cdef float stake = whist_stake(game)
    return (SPREAD_PER_ROUND * rounds + SPREAD_PER_CARD * cards) * stake * stake


cdef inline float chance_to_lead(
    const Whist* game, const float* totals, int seat, int rounds, int cards
) noexcept nogil:
    """The chance of ending the match on top, with these rounds and cards still to be dealt."""
    cdef float scale = LOGISTIC_SCALE * sqrtf(score_variance(game, rounds, cards))
    cdef float top = totals[0]
    cdef float field = 0
    cdef int other
    for other in range(game.rules.players):
        top = max(top, totals[other])
    if not rounds:  # Those who tie share the win.
        for other in range(game.rules.players):
            field += <float>(totals[other] == top)
        return <float>(totals[seat] == top) / field
    for other in range(game.rules.players):
        field += decay((totals[other] - top) / scale)
    return min(decay((totals[seat] - top) / scale) / field, SUREST_LEAD)


cdef inline float whist_match_chance(
    const Whist* game, const WhistStanding* standing, int seat
) noexcept nogil:
    """Once this round's points are in."""
    cdef float totals[WHIST_SEATS]
    cdef int other
    for other in range(game.rules.players):
        totals[other] = standing.scores[other] + whist_score(game, other)
    return chance_to_lead(game, totals, seat, standing.rounds_left, standing.cards_left)


cdef inline float whist_match_worth(const WhistStanding* standing) noexcept nogil:
    cdef int rounds = standing.rounds_left + 1
    return MATCH_WORTH + FINISH_WORTH / (rounds * rounds)


cdef inline float whist_match_swing(
    const Whist* game, const WhistStanding* standing, int seat
) noexcept nogil:
    """How much one stake does for the match, as this round begins."""
    cdef float totals[WHIST_SEATS]
    cdef int rounds = standing.rounds_left + 1
    cdef int cards = standing.cards_left + game.size
    cdef int other
    for other in range(game.rules.players):
        totals[other] = standing.scores[other]
    totals[seat] -= whist_stake(game) / 2
    cdef float behind = chance_to_lead(game, totals, seat, rounds, cards)
    totals[seat] += whist_stake(game)
    return chance_to_lead(game, totals, seat, rounds, cards) - behind
