# The Whot policy. It sees the mover's hand and what is public, and never another hand.
# A change needs a new WEIGHTS_VERSION.

from libc.stdint cimport int16_t

from cardbots.ext.base.bits cimport Set, bit, count, has, pop_lowest
from cardbots.ext.nn.network cimport (
    MOVE_TRAITS,
    SECOND_WIDTH,
    Features,
    Layers,
    begin,
    clamp,
    close_group,
    mark,
    one_of,
    one_of_if,
    run_hidden,
    run_output,
)
from cardbots.ext.whot.aims cimport KINDS, Aims
from cardbots.ext.whot.features cimport (
    HINTS,
    LEFTOVERS,
    SIZES,
    describe_go,
    describe_hand,
    describe_rarer_rules,
    describe_table,
    hint_of,
    known_as,
    left_after_run,
    seat_before,
    turn_keepers,
)
from cardbots.ext.whot.heuristic cimport whot_heuristic
from cardbots.ext.whot.options cimport RESHUFFLE, WhotCards, WhotRules
from cardbots.ext.whot.pack cimport (
    ANY_SUIT,
    FIRST_WHOT,
    WHOT_SUITS,
    WHOT_SUIT_OF,
    WHOT_WITH_SUIT,
    whot_wilds,
)
from cardbots.ext.whot.public cimport NO_CALL, NO_HINT, Public, fewest_cards, whot_unseen
from cardbots.ext.whot.rules cimport (
    CALL,
    DRAW,
    LAST_WHOT,
    PASS,
    Whot,
    whot_card_of,
    whot_doubles,
    whot_is_card,
    whot_matching,
    whot_seat_after,
)

cdef enum:
    ROLES = 7  # Plain, hold on, pick, suspension, general market, Whot, draw or pass.
    # Where each kind of trait starts among the output rows.
    CARD_ROWS = 0
    KEPT_ROWS = CARD_ROWS + LAST_WHOT + 1
    REPLY_ROWS = KEPT_ROWS + ROLES * 4 * 2 * 2
    SCARCITY_ROWS = REPLY_ROWS + 2 * HINTS * 3
    DRAW_ROWS = SCARCITY_ROWS + 2 * 9
    RUN_ROWS = DRAW_ROWS + 4 * 3
    RACE_ROWS = RUN_ROWS + 2 * LEFTOVERS * 3
    SHAPE_ROWS = RACE_ROWS + (ROLES + 1) * 4 * 3
    WHOT_POLICY_ROWS = SHAPE_ROWS + 3 * 6 * 4


cdef inline int role_of(const WhotRules* rules, int card) noexcept nogil:
    return (
        has(rules.cards.hold_on, card)
        + 2 * has(rules.cards.pick_two | rules.cards.pick_three, card)
        + 3 * has(rules.cards.skip_one | rules.cards.skip_two, card)
        + 4 * has(rules.cards.general_market, card)
    )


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


cdef inline void describe_race(
    const Whot* game, const Public* seen, Features* features
) noexcept nogil:
    """The mover's hand against what it and the next seat have shown, alike for every suit."""
    cdef int seat = game.to_move
    cdef int follower = whot_seat_after(game, seat)
    cdef Set hand = game.hands[seat]
    cdef int suit, held, exposed
    one_of(features, clamp(count(hand) - 1, 9) * 9 + clamp(seen.sizes[follower] - 1, 9), 9 * 9)
    for suit in range(WHOT_SUITS):
        held = min(2, count(hand & WHOT_WITH_SUIT[suit]))
        exposed = seen.since_pass[seat][suit] < 2
        mark(features, (hint_of(seen, follower, suit) * 3 + held) * 2 + exposed)
    close_group(features, HINTS * 3 * 2)


cdef inline void whot_policy_features(
    const Whot* game, const Public* seen, const Aims* aims, Features* features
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

    one_of(features, aims.kinds[seat], KINDS)
    describe_race(game, seen, features)
    describe_go(game, features)
    describe_rarer_rules(game.rules, features)


cdef inline void whot_traits(
    const Whot* game, const Public* seen, int move, int16_t* traits
) noexcept nogil:
    cdef Set hand = game.hands[game.to_move]
    cdef int follower = whot_seat_after(game, game.to_move)
    cdef bint is_suited = move < FIRST_WHOT
    cdef bint waits = not whot_is_card(move)
    cdef int asked = 0 if game.suit == ANY_SUIT else game.suit
    cdef int suit = WHOT_SUIT_OF[move] if is_suited else (move - CALL if move < DRAW else asked)
    cdef int role = role_of(game.rules, move) if is_suited else 5 + waits
    cdef Set left = hand if waits else hand ^ bit(whot_card_of(hand, move))
    cdef Set kept = left & ~whot_wilds()
    cdef Set replies = whot_matching(move, suit) & ~whot_wilds()
    cdef Set unseen = replies & whot_unseen(game, seen)
    cdef int same_suit = min(3, count(kept & WHOT_WITH_SUIT[suit]))
    cdef int same_number = count(kept & replies & ~WHOT_WITH_SUIT[suit])
    cdef int threat = clamp(seen.sizes[follower] - 1, 3)
    cdef int whots = clamp(count(hand & whot_wilds()), 3)
    cdef int goes_on = has(turn_keepers(game), move) | (
        is_suited and (kept & whot_doubles(game.rules, move)) != 0
    )
    cdef int leftover = clamp(left_after_run(game, left, replies | whot_wilds()), LEFTOVERS)
    cdef int suits = 0
    cdef int other
    for other in range(WHOT_SUITS):
        suits += (kept & WHOT_WITH_SUIT[other]) != 0
    traits[0] = CARD_ROWS + (DRAW if waits else known_as(game.rules, move))
    traits[1] = (
        KEPT_ROWS + ((role * 4 + same_suit) * 2 + (same_number != 0)) * 2 + (suit == game.suit)
    )
    traits[2] = REPLY_ROWS + (waits * HINTS + hint_of(seen, follower, suit)) * 3 + threat
    if waits:
        traits[3] = DRAW_ROWS + clamp(count(kept) - 1, 4) * 3 + whots
    else:
        traits[3] = SCARCITY_ROWS + 9 * is_suited + clamp(count(unseen) // 2, 9)
    traits[4] = RUN_ROWS + (goes_on * LEFTOVERS + leftover) * 3 + min(2, same_number)
    traits[5] = RACE_ROWS + ((role + (move == PASS)) * 4 + clamp(count(hand) - 2, 4)) * 3 + threat
    traits[6] = (
        SHAPE_ROWS
        + ((is_suited + 2 * waits) * 6 + suits) * 4
        + min(3, count(unseen & ~WHOT_WITH_SUIT[suit]))
    )


cdef inline void whot_policy(
    const Layers* net,
    const Whot* game,
    const Public* seen,
    const Aims* aims,
    Set moves,
    float* values,
) noexcept nogil:
    """Each move's advantage. The rules of thumb stand in if `net` is NULL."""
    cdef Features features
    cdef float hidden[SECOND_WIDTH]
    cdef int16_t traits[MOVE_TRAITS]
    cdef int move
    if not net:
        whot_heuristic(game, seen, moves, values)
        return
    whot_policy_features(game, seen, aims, &features)
    run_hidden(net, features.active, features.count, hidden)
    while moves:
        move = pop_lowest(&moves)
        whot_traits(game, seen, move, traits)
        values[move] = run_output(net, hidden, traits, MOVE_TRAITS)
