# What the two Whot networks see. Any change here needs a new WEIGHTS_VERSION.
#
# The policy sees the mover's hand and what is public. The value network sees every hand, so it is
# only ever shown sampled deals; it has learnt what players who cannot see them go on to achieve.
# Seats count from the mover.

from libc.stdint cimport int16_t

from cardbots.ext.base.bits cimport Set, below, bit, count, has, highest, or_else, pop_lowest
from cardbots.ext.nn.network cimport (
    MOVE_TRAITS,
    SECOND_WIDTH,
    Features,
    Layers,
    begin,
    clamp,
    close_group,
    flag,
    mark,
    one_of,
    one_of_if,
    run_hidden,
    run_output,
)
from cardbots.ext.search.odds cimport decay
from cardbots.ext.whot.outcome cimport whot_winners
from cardbots.ext.whot.public cimport NO_CALL, NO_HINT, Public, fewest_cards, whot_unseen
from cardbots.ext.whot.rules cimport (
    CALL,
    CANCEL,
    DRAW,
    FIRST_WHOT,
    LAST_WHOT,
    NO_CARD,
    NO_DEFENCE,
    PLAY_ANY,
    RESHUFFLE,
    WHOT_SEATS,
    WHOT_SUIT_OF,
    WHOT_SUITS,
    WHOT_WITH_SUIT,
    Whot,
    WhotCards,
    WhotRules,
    whot_matching,
    whot_plays_freely,
    whot_points,
    whot_seat_after,
    whot_wilds,
)
from cardbots.ext.whot.tuning cimport PACE_COSTS

cdef enum:
    PACES = 4
    ROLES = 7  # Plain, hold on, pick, suspension, general market, Whot, draw.
    SIZES = 14
    # Where each kind of move trait starts among the policy's output rows.
    CARD_ROWS = 0
    KEPT_ROWS = CARD_ROWS + LAST_WHOT + 1
    REPLY_ROWS = KEPT_ROWS + ROLES * 4 * 2 * 2
    SCARCITY_ROWS = REPLY_ROWS + 2 * (NO_HINT + 2) * 3
    DRAW_ROWS = SCARCITY_ROWS + 2 * 9
    WHOT_POLICY_ROWS = DRAW_ROWS + 4 * 3
    # The value network's rows: a logit of winning for each seat, its points, and the turns to come.
    POINTS_ROW = WHOT_SEATS
    TURNS_ROW = 2 * WHOT_SEATS
    WHOT_VALUE_ROWS = TURNS_ROW + 1
    POINTS_UNIT = 50
    TURNS_UNIT = 100


cdef struct Aims:
    # What the players are after, which changes how they play.
    int pace  # Which of the trained costs of a turn they pay.
    bint for_points  # Few points, rather than winning the deal.


cdef struct Forecast:
    # The rest of a deal, by seat.
    float wins[WHOT_SEATS]
    float points[WHOT_SEATS]
    float turns


cdef inline int nearest_pace(float turn_cost) noexcept nogil:
    cdef int pace = 0
    while pace < PACES - 1 and 2 * turn_cost > PACE_COSTS[pace] + PACE_COSTS[pace + 1]:
        pace += 1
    return pace


cdef inline int role_of(const WhotRules* rules, int card) noexcept nogil:
    return (
        has(rules.cards.hold_on, card)
        + 2 * has(rules.cards.pick_two | rules.cards.pick_three, card)
        + 3 * has(rules.cards.skip_one | rules.cards.skip_two, card)
        + 4 * has(rules.cards.general_market, card)
    )


cdef inline int seat_before(const Whot* game, int seat) noexcept nogil:
    return highest(or_else(game.seats & below(seat), game.seats))


cdef inline Set answered_by(Set hand) noexcept nogil:
    """The cards that this hand could follow without a Whot."""
    cdef Set cards = hand & ~whot_wilds()
    cdef Set answered = 0
    cdef int card
    while cards:
        card = pop_lowest(&cards)
        answered |= whot_matching(card, WHOT_SUIT_OF[card])
    return answered & ~whot_wilds()


cdef inline void describe_hand(const Whot* game, Set hand, Features* features) noexcept nogil:
    cdef Set suited = hand & ~whot_wilds()
    cdef Set cards = suited
    cdef int whots = clamp(count(hand ^ suited), 4)
    cdef int suits = 0
    cdef int card, suit, held
    while cards:
        card = pop_lowest(&cards)
        mark(features, 2 * card + has(game.rules.cards.actions, card))
    close_group(features, 2 * FIRST_WHOT)
    for suit in range(WHOT_SUITS):
        held = count(hand & WHOT_WITH_SUIT[suit])
        suits += held != 0
        one_of_if(features, held != 0, clamp(held - 1, 4) + 4 * (suit == game.suit), 8)
    one_of(features, whots * SIZES + clamp(count(suited), SIZES), 4 * SIZES)
    one_of(features, suits * 4 + clamp(count(suited & game.playable), 4), 6 * 4)
    one_of_if(features, game.rules.cards.actions != 0, count(suited & ~game.rules.cards.actions), 8)


cdef inline void describe_table(const Whot* game, Aims aims, Features* features) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    cdef bint is_open = game.top == NO_CARD or whot_plays_freely(game)
    cdef int players = count(game.seats)
    cdef int last_move = game.top if game.top < FIRST_WHOT else CALL + game.suit
    one_of(features, DRAW if is_open else last_move, DRAW + 1)
    one_of_if(features, game.debt != 0, game.debt - 2, 8)
    one_of(features, (players - 2) * 2 + (rules.cards.actions != 0), 2 * (WHOT_SEATS - 1))
    one_of(features, aims.pace * 2 + aims.for_points, PACES * 2)
    flag(features, rules.pick_two_defence == NO_DEFENCE)
    flag(features, rules.pick_two_defence == CANCEL)
    flag(features, rules.whot_blocks_pick)
    flag(features, rules.play_again == PLAY_ANY)
    flag(features, not rules.finish_on_action)
    flag(features, not rules.voluntary_draw)
    flag(features, rules.cards.skip_two != 0)


cdef inline void describe_habits(
    const Whot* game, const Public* seen, int seat, bint wanted, Features* features
) noexcept nogil:
    cdef int suit, since
    one_of_if(features, wanted, seen.sizes[seat] - 1, SIZES)
    for suit in range(WHOT_SUITS):
        since = seen.since_pass[seat][suit]
        one_of_if(features, wanted and since < NO_HINT, since, NO_HINT)
    one_of_if(features, wanted and seen.called[seat] != NO_CALL, seen.called[seat], WHOT_SUITS)
    one_of_if(features, wanted and seen.passes[seat] != 0, seen.passes[seat] - 1, NO_HINT)


cdef inline void whot_policy_features(
    const Whot* game, const Public* seen, Aims aims, Features* features
) noexcept nogil:
    cdef int seat = game.to_move
    cdef int follower = whot_seat_after(game, seat)
    cdef int previous = seat_before(game, seat)
    cdef Set across = game.seats & ~bit(seat) & ~bit(follower) & ~bit(previous)
    cdef Set unseen = whot_unseen(game, seen)
    cdef Set seats = game.seats & ~bit(seat)
    cdef const WhotCards* cards = &game.rules.cards
    cdef int market = count(unseen)
    cdef int suit
    while seats:
        market -= seen.sizes[pop_lowest(&seats)]
    begin(features)
    describe_table(game, aims, features)
    describe_hand(game, game.hands[seat], features)
    describe_habits(game, seen, follower, True, features)
    describe_habits(game, seen, previous, previous != follower, features)
    one_of_if(features, across != 0, fewest_cards(seen, across) - 1, 6)
    for suit in range(WHOT_SUITS):
        one_of(features, count(unseen & WHOT_WITH_SUIT[suit]), 13)
    one_of(features, count(unseen & whot_wilds()) * 6 + clamp(market // 7, 6), 6 * 6)
    one_of_if(features, game.rules.empty_market != RESHUFFLE, market, 12)
    one_of_if(features, cards.pick_two != 0, count(unseen & cards.pick_two), 6)
    one_of_if(features, cards.pick_three != 0, count(unseen & cards.pick_three), 6)


cdef inline void whot_traits(
    const Whot* game, const Public* seen, int move, int16_t* traits
) noexcept nogil:
    cdef Set hand = game.hands[game.to_move]
    cdef int follower = whot_seat_after(game, game.to_move)
    cdef bint is_suited = move < FIRST_WHOT
    cdef int suit = WHOT_SUIT_OF[move] if is_suited else (move - CALL if move < DRAW else game.suit)
    cdef int role = role_of(game.rules, move) if is_suited else 5 + (move == DRAW)
    cdef Set kept = hand & ~whot_wilds() & ~bit(move)
    cdef Set replies = whot_matching(move, suit) & ~whot_wilds()
    cdef int same_suit = min(3, count(kept & WHOT_WITH_SUIT[suit]))
    cdef int same_number = (kept & replies & ~WHOT_WITH_SUIT[suit]) != 0
    cdef int hint = seen.since_pass[follower][suit]
    cdef int threat = clamp(seen.sizes[follower] - 1, 3)
    cdef int whots = clamp(count(hand & whot_wilds()), 3)
    if seen.called[follower] == suit:
        hint = NO_HINT + 1
    traits[0] = CARD_ROWS + move
    traits[1] = KEPT_ROWS + ((role * 4 + same_suit) * 2 + same_number) * 2 + (suit == game.suit)
    traits[2] = REPLY_ROWS + ((move == DRAW) * (NO_HINT + 2) + hint) * 3 + threat
    if move == DRAW:
        traits[3] = DRAW_ROWS + clamp(count(kept) - 1, 4) * 3 + whots
    else:
        replies &= whot_unseen(game, seen)
        traits[3] = SCARCITY_ROWS + 9 * is_suited + clamp(count(replies) // 2, 9)


cdef inline void whot_policy(
    const Layers* net, const Whot* game, const Public* seen, Aims aims, Set moves, float* advantages
) noexcept nogil:
    cdef Features features
    cdef float hidden[SECOND_WIDTH]
    cdef int16_t traits[MOVE_TRAITS]
    cdef int move
    whot_policy_features(game, seen, aims, &features)
    run_hidden(net, features.active, features.count, hidden)
    while moves:
        move = pop_lowest(&moves)
        whot_traits(game, seen, move, traits)
        advantages[move] = run_output(net, hidden, traits, MOVE_TRAITS)


cdef inline void whot_value_features(
    const Whot* game, Aims aims, Features* features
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
    describe_hand(game, game.hands[follower], features)
    start = features.count
    describe_hand(game, game.hands[previous], features)
    if previous == follower:
        features.count = start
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


cdef inline void whot_result(const Whot* game, Forecast* forecast) noexcept nogil:
    """The forecast for a finished deal."""
    cdef Set winners = whot_winners(game)
    cdef int seat
    for seat in range(WHOT_SEATS):
        forecast.wins[seat] = <float>has(winners, seat) / count(winners)
        forecast.points[seat] = whot_points(game.hands[seat])
    forecast.turns = 0


cdef inline void whot_forecast(
    const Layers* net, const Whot* game, Aims aims, Forecast* forecast
) noexcept nogil:
    cdef Features features
    cdef float hidden[SECOND_WIDTH]
    cdef float top = -1e30
    cdef float total = 0
    cdef int seat = game.to_move
    cdef int16_t place, row
    cdef Set seats = game.seats
    if game.ending:
        whot_result(game, forecast)
        return
    whot_value_features(game, aims, &features)
    run_hidden(net, features.active, features.count, hidden)
    for place in range(WHOT_SEATS):
        forecast.wins[place] = forecast.points[place] = 0
    for place in range(count(game.seats)):
        row = POINTS_ROW + place
        forecast.wins[seat] = run_output(net, hidden, &place, 1)
        forecast.points[seat] = POINTS_UNIT * run_output(net, hidden, &row, 1)
        top = max(top, forecast.wins[seat])
        seat = whot_seat_after(game, seat)
    row = TURNS_ROW
    forecast.turns = TURNS_UNIT * run_output(net, hidden, &row, 1)
    while seats:
        seat = pop_lowest(&seats)
        forecast.wins[seat] = decay(forecast.wins[seat] - top)
        total += forecast.wins[seat]
    for seat in range(WHOT_SEATS):
        forecast.wins[seat] /= total
