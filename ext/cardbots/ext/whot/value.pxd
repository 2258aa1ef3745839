# The Whot value network. It sees every hand, so it is only ever shown sampled deals; it has learnt
# what players who cannot see them go on to achieve. A change needs a new WEIGHTS_VERSION.

from libc.stdint cimport int16_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, count, has, pop_lowest
from cardbots.ext.nn.network cimport (
    SECOND_WIDTH,
    Features,
    Layers,
    begin,
    clamp,
    close_group,
    mark,
    mark_if,
    one_of,
    one_of_if,
    run_hidden,
    run_output,
)
from cardbots.ext.search.odds cimport decay
from cardbots.ext.whot.aims cimport KINDS, Aims, Forecast
from cardbots.ext.whot.features cimport (
    HINTS,
    LEFTOVERS,
    describe_go,
    describe_hand,
    describe_rarer_rules,
    describe_table,
    hint_of,
    left_after_run,
    most_doubles,
    seat_before,
)
from cardbots.ext.whot.options cimport RESHUFFLE
from cardbots.ext.whot.outcome cimport whot_winners
from cardbots.ext.whot.pack cimport (
    WHOT_SUITS,
    WHOT_SUIT_OF,
    WHOT_WITH_SUIT,
    whot_points,
    whot_wilds,
)
from cardbots.ext.whot.public cimport NO_HINT, Public
from cardbots.ext.whot.rules cimport WHOT_SEATS, Whot, whot_matching, whot_seat_after

cdef enum:
    # The output rows. The first are a logit of winning for each seat, counting from the mover.
    POINTS_ROW = WHOT_SEATS
    TURNS_ROW = 2 * WHOT_SEATS
    DRAWS_ROW = TURNS_ROW + 1
    WHOT_VALUE_ROWS = DRAWS_ROW + WHOT_SEATS
    POINTS_UNIT = 50
    TURNS_UNIT = 100
    DRAWS_UNIT = 4


cdef inline Set answered_by(Set hand) noexcept nogil:
    """The cards that this hand could follow without a Whot."""
    cdef Set cards = hand & ~whot_wilds()
    cdef Set answered = 0
    cdef int card
    while cards:
        card = pop_lowest(&cards)
        answered |= whot_matching(card, WHOT_SUIT_OF[card])
    return answered & ~whot_wilds()


cdef inline void describe_hints(
    const Whot* game, const Public* seen, int seat, int reader, Features* features
) noexcept nogil:
    """What a seat has shown of each suit, whether it is true, and whether a reader can use it."""
    cdef int suit, hint, held, usable
    for suit in range(WHOT_SUITS):
        hint = hint_of(seen, seat, suit)
        held = (game.hands[seat] & WHOT_WITH_SUIT[suit]) != 0
        usable = min(2, count(game.hands[reader] & WHOT_WITH_SUIT[suit]))
        mark_if(features, hint != NO_HINT, (hint * 2 + held) * 3 + usable)
    close_group(features, HINTS * 2 * 3)


cdef inline int shares_of(Set cards, Set own, Set other, int most) noexcept nogil:
    return min(count(own & cards), most) * (most + 1) + min(count(other & cards), most)


cdef inline void describe_duel(const Whot* game, int follower, Features* features) noexcept nogil:
    """The mover's hand against the next, alike for every suit."""
    cdef Set own = game.hands[game.to_move]
    cdef Set other = game.hands[follower]
    cdef Set twos = game.rules.cards.pick_two
    cdef Set threes = game.rules.cards.pick_three
    cdef int suit, lead
    for suit in range(WHOT_SUITS):
        mark(features, shares_of(WHOT_WITH_SUIT[suit], own, other, 3) * 2 + (suit == game.suit))
    close_group(features, 4 * 4 * 2)
    one_of(features, shares_of(own | other, own, other, 10), 11 * 11)
    one_of(features, shares_of(whot_wilds(), own, other, 3), 4 * 4)
    one_of_if(features, twos != 0, shares_of(twos, own, other, 2), 3 * 3)
    one_of_if(features, threes != 0, shares_of(threes, own, other, 2), 3 * 3)
    one_of(features, left_after_run(game, other, other), LEFTOVERS)
    one_of_if(features, game.rules.double_decking, most_doubles(game.rules, other), 6)
    if game.rules.empty_market != RESHUFFLE:
        lead = (whot_points(other) - whot_points(own) + 48) // 8
        mark(features, clamp(lead, 12) * 3 + clamp(count(game.market) // 4, 3))
    close_group(features, 12 * 3)


cdef inline void whot_value_features(
    const Whot* game, const Public* seen, const Aims* aims, Features* features
) noexcept nogil:
    cdef int seat = game.to_move
    cdef int follower = whot_seat_after(game, seat)
    cdef int previous = seat_before(game, seat)
    cdef Set own = game.hands[seat] & ~whot_wilds()
    cdef Set unanswered = own & ~answered_by(game.hands[follower])
    cdef int place, start, suit, depth
    cdef Set hand
    begin(features)
    describe_table(game, aims, features)
    describe_hand(game, game.hands[seat], features)
    start = features.size
    describe_hand(game, game.hands[follower], features)
    if previous == follower:
        close_group(features, features.size - start)
    else:
        describe_hand(game, game.hands[previous], features)
    one_of(features, min(count(unanswered), 4) * 2 + ((unanswered & game.playable) != 0), 10)
    one_of(features, count(game.hands[previous] & ~whot_wilds() & ~answered_by(own)), 5)

    seat = follower
    for place in range(2, WHOT_SEATS):
        seat = whot_seat_after(game, seat)
        hand = game.hands[seat]
        one_of_if(
            features,
            place < count(game.seats),
            (clamp(count(hand) - 1, 8) * 3 + min(2, count(hand & whot_wilds()))) * 2
            + ((hand & game.playable & ~whot_wilds()) != 0),
            8 * 3 * 2,
        )
        one_of_if(features, place < count(game.seats), whot_points(hand) // 10, 10)
    for suit in range(WHOT_SUITS):
        one_of(features, count(game.market & WHOT_WITH_SUIT[suit]) // 2, 7)
    depth = clamp(count(game.market) // 5, 8)
    one_of(features, count(game.market & whot_wilds()) * 8 + depth, 6 * 8)
    one_of_if(features, game.rules.empty_market != RESHUFFLE, count(game.market), 12)

    one_of(features, aims.kinds[game.to_move] * KINDS + aims.kinds[follower], KINDS * KINDS)
    one_of_if(features, previous != follower, aims.kinds[previous], KINDS)
    describe_hints(game, seen, follower, game.to_move, features)
    describe_hints(game, seen, game.to_move, previous, features)
    describe_duel(game, follower, features)
    describe_go(game, features)
    describe_rarer_rules(game.rules, features)


cdef inline void whot_result(const Whot* game, Forecast* forecast) noexcept nogil:
    """The forecast for a finished deal."""
    cdef Set winners = whot_winners(game)
    cdef int seat
    memset(forecast, 0, sizeof(Forecast))
    for seat in range(WHOT_SEATS):
        forecast.wins[seat] = <float>has(winners, seat) / count(winners)
        forecast.points[seat] = whot_points(game.hands[seat])


cdef inline float output(const Layers* net, const float* hidden, int16_t row) noexcept nogil:
    return run_output(net, hidden, &row, 1)


cdef inline void whot_forecast(
    const Layers* net, const Whot* game, const Public* seen, const Aims* aims, Forecast* forecast
) noexcept nogil:
    """With no network, the deal is judged as if it ended here."""
    cdef Features features
    cdef float hidden[SECOND_WIDTH]
    cdef float top = -1e30
    cdef float total = 0
    cdef int seat = game.to_move
    cdef Set seats = game.seats
    cdef int place
    if game.ending or not net:
        whot_result(game, forecast)
        return
    whot_value_features(game, seen, aims, &features)
    run_hidden(net, features.active, features.count, hidden)
    memset(forecast, 0, sizeof(Forecast))
    for place in range(count(game.seats)):
        forecast.wins[seat] = output(net, hidden, place)
        forecast.points[seat] = POINTS_UNIT * output(net, hidden, POINTS_ROW + place)
        forecast.draws[seat] = DRAWS_UNIT * output(net, hidden, DRAWS_ROW + place)
        top = max(top, forecast.wins[seat])
        seat = whot_seat_after(game, seat)
    forecast.turns = TURNS_UNIT * output(net, hidden, TURNS_ROW)
    while seats:
        seat = pop_lowest(&seats)
        forecast.wins[seat] = decay(forecast.wins[seat] - top)
        total += forecast.wins[seat]
    for seat in range(WHOT_SEATS):
        forecast.wins[seat] /= total
