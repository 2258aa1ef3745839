# What the forecast for a deal of Whot is worth to a seat, in a single deal or in a match.

from libc.math cimport sqrtf

from cardbots.ext.base.bits cimport Set, count, has, pop_lowest
from cardbots.ext.search.odds cimport decay
from cardbots.ext.whot.aims cimport Forecast
from cardbots.ext.whot.options cimport KNOCKOUT
from cardbots.ext.whot.outcome cimport whot_leavers
from cardbots.ext.whot.rules cimport WHOT_SEATS, Whot
from cardbots.ext.whot.tuning cimport (
    LAST_BREATH,
    LEAD_WORTH,
    LOSS_SPREAD,
    POINTS_PER_WIN,
    SMALLEST_SWING,
    USUAL_LOSS,
)


cdef inline float points_margin(const Forecast* forecast, Set seats, int seat) noexcept nogil:
    """The others' mean points less the seat's own, in wins."""
    cdef int others = count(seats) - 1
    cdef float total = -forecast.points[seat]
    while seats:
        total += forecast.points[pop_lowest(&seats)]
    return (total / others - forecast.points[seat]) / POINTS_PER_WIN


cdef inline float life(float room, float most_room) noexcept nogil:
    """Seats win an elimination match roughly in proportion to this.

    The luck still to come grows as the root of the points to go, so a lead counts in those.
    """
    if room <= 0:
        return 0
    return decay(LEAD_WORTH * (sqrtf(room + LAST_BREATH) - sqrtf(most_room + LAST_BREATH)))


cdef inline float elimination_chance(
    const Whot* game, const int* scores, const Forecast* forecast, int seat
) noexcept nogil:
    cdef float as_winner[WHOT_SEATS]
    cdef float as_loser[WHOT_SEATS]
    cdef float all_losers = 0
    cdef float chance = 0
    cdef float most_room = 0
    cdef float room, loss, field, own
    cdef Set seats = game.seats
    cdef int other, index
    while seats:
        most_room = max(most_room, game.rules.match_limit - scores[pop_lowest(&seats)])
    seats = game.seats
    while seats:
        other = pop_lowest(&seats)
        room = game.rules.match_limit - scores[other]
        if game.ending:
            as_winner[other] = as_loser[other] = life(room - forecast.points[other], most_room)
        else:
            loss = max(<float>1, forecast.points[other])
            loss /= max(1 - forecast.wins[other], <float>0.05)
            as_winner[other] = life(room, most_room)
            as_loser[other] = 0
            for index in range(4):
                as_loser[other] += life(room - loss * LOSS_SPREAD[index], most_room) / 4
        all_losers += as_loser[other]
    seats = game.seats
    while seats:
        other = pop_lowest(&seats)
        field = all_losers - as_loser[other] + as_winner[other]
        own = as_winner[seat] if other == seat else as_loser[seat]
        chance += forecast.wins[other] * (own / field if field > 0 else <float>(other == seat))
    return chance


cdef inline float knockout_chance(
    const Whot* game, const int* scores, const Forecast* forecast, int seat
) noexcept nogil:
    """Whoever survives this deal is taken to have an even share of the match."""
    cdef Set seats = game.seats
    cdef Set leavers
    cdef float field = 0
    cdef float points
    if game.ending:
        leavers = whot_leavers(game, scores)
        return <float>has(seats & ~leavers, seat) / count(seats & ~leavers)
    if count(seats) == 2:
        return forecast.wins[seat]
    while seats:
        points = max(<float>1, forecast.points[pop_lowest(&seats)])
        field += points * points
    points = max(<float>1, forecast.points[seat])
    return (1 - points * points / field) / (count(game.seats) - 1)


cdef inline float whot_match_chance(
    const Whot* game, const int* scores, const Forecast* forecast, int seat
) noexcept nogil:
    if game.rules.match == KNOCKOUT:
        return knockout_chance(game, scores, forecast, seat)
    return elimination_chance(game, scores, forecast, seat)


cdef inline float match_swing(const Whot* game, const int* scores, int seat) noexcept nogil:
    """How much winning this deal, rather than losing it, does for the match."""
    cdef Forecast won, lost
    cdef int other
    for other in range(WHOT_SEATS):
        won.wins[other] = other == seat
        lost.wins[other] = <float>(other != seat) / (count(game.seats) - 1)
        won.points[other] = USUAL_LOSS * (1 - won.wins[other])
        lost.points[other] = USUAL_LOSS * (1 - lost.wins[other])
    return max(
        SMALLEST_SWING,
        whot_match_chance(game, scores, &won, seat) - whot_match_chance(game, scores, &lost, seat),
    )
