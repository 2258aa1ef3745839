# What the Whist policy network sees: the mover's hand and the public state, never another hand.
#
# Seats count from the mover. Suits go into slots: trumps first, then the side suit led, then the
# rest from longest to shortest. A card is known by how many unseen cards outrank it, so one network
# serves every deck, and touching cards look alike. Any change here needs a new WEIGHTS_VERSION.

from cardbots.ext.base.bits cimport Set, below, bit, count, has, lowest, pop_lowest
from cardbots.ext.nn.network cimport (
    Features,
    begin,
    clamp,
    close_group,
    flag,
    mark,
    mark_if,
    one_of,
    one_of_if,
)
from cardbots.ext.whist.heuristic cimport higher_in_suit
from cardbots.ext.whist.public cimport MANNERS, Public, manner_of, told_card, whist_unseen
from cardbots.ext.whist.rules cimport (
    EXACT_SQUARED,
    MISS_TRIANGULAR,
    NO_BID,
    WHIST_RANKS,
    WHIST_SUITS,
    Whist,
    whist_best_card,
    whist_has_hook,
    whist_miss_pays,
    whist_seat_after,
    whist_suit,
)
from cardbots.ext.whist.scoring cimport linear_stake

cdef enum:
    SLOTS = WHIST_SUITS + 1  # A round with no trump leaves the first empty.
    # A table or a round beyond these looks like the nearest one within them, plus a flag.
    FEWEST_PLACES = 3
    PLACES = 6
    TRICK_COUNTS = 18
    NEEDS = 8  # From one trick too many to six still wanted.
    WATCHED = 3  # The seats whose tells are read: the next two, and the previous one.
    TELLS = MANNERS * 3 * 2


cdef struct Slots:
    Set suits[SLOTS]
    int of_suit[WHIST_SUITS]


cdef inline int seat_before(const Whist* game, int seat) noexcept nogil:
    return (seat or game.rules.players) - 1


cdef inline void arrange_suits(const Whist* game, Slots* slots) noexcept nogil:
    cdef Set hand = game.hands[game.to_move]
    cdef int keys[WHIST_SUITS]
    cdef int suit, other, slot
    cdef Set cards
    for suit in range(WHIST_SUITS):
        cards = (hand >> 16 * suit) & 0xFFFF
        keys[suit] = (
            has(game.trumps, 16 * suit) << 25
            | has(game.led, 16 * suit) << 24
            | count(cards) << 18
            | <int>cards << 2
            | suit
        )
    slots.suits[0] = slots.suits[SLOTS - 1] = 0
    for suit in range(WHIST_SUITS):
        slot = game.trumps == 0
        for other in range(WHIST_SUITS):
            slot += keys[other] > keys[suit]
        slots.of_suit[suit] = slot
        slots.suits[slot] = whist_suit(suit)


cdef inline void describe_suits(
    const Whist* game, const Slots* slots, Features* features
) noexcept nogil:
    cdef Set hand = game.hands[game.to_move]
    cdef Set unseen = whist_unseen(game)
    cdef Set cards = hand
    cdef Set suit
    cdef int slot, card
    while cards:
        card = pop_lowest(&cards)
        slot = slots.of_suit[card >> 4]
        mark(features, slot * WHIST_RANKS + count(unseen & higher_in_suit(card)))
    close_group(features, SLOTS * WHIST_RANKS)
    for slot in range(SLOTS):
        suit = slots.suits[slot]
        cards = hand & suit
        one_of_if(features, suit != 0, min(count(cards), 5) * 14 + count(unseen & suit), 6 * 14)
        one_of_if(features, cards != 0, count(unseen & suit & below(lowest(cards | bit(63)))), 8)


cdef inline void describe_seats(
    const Whist* game, const Slots* slots, Features* features
) noexcept nogil:
    cdef int players = game.rules.players
    cdef int seat = game.to_move
    cdef int wanted = 0
    cdef int start = features.size
    cdef int place, need, position
    cdef Set voids
    for place in range(players):
        need = game.bids[seat] - game.won[seat]
        wanted += max(need, 0)
        if PLACES - 1 <= place < players - 1:
            seat = whist_seat_after(game, seat)
            continue
        # The seat on the mover's right always comes last, whatever the size of the table.
        position = PLACES - 1 if place == players - 1 else place
        features.size = start + position * (3 * NEEDS + 2 * SLOTS + 1)
        if game.bids[seat] != NO_BID:
            mark(
                features,
                clamp(need + 1, NEEDS)
                + NEEDS * (2 if game.bids_left else <int>(place >= players - game.in_trick)),
            )
        close_group(features, 3 * NEEDS)
        one_of_if(features, game.won[seat] != 0, game.won[seat] - 1, SLOTS)
        voids = game.lacks[seat] & 0x0001000100010001ULL
        while voids:
            mark(features, slots.of_suit[pop_lowest(&voids) >> 4])
        close_group(features, SLOTS)
        flag(features, game.in_trick != 0 and game.trick_winner == seat)
        seat = whist_seat_after(game, seat)
    one_of_if(features, game.bids_left == 0, wanted - game.tricks_left + 4, 9)
    one_of_if(features, game.bids_left != 0, game.tricks_left - wanted + 2, 14)


cdef inline void describe_trick(const Whist* game, Features* features) noexcept nogil:
    cdef int players = game.rules.players
    cdef int best = whist_best_card(game.trick, game.led, game.trumps) if game.in_trick else 0
    cdef int kind = has(game.trumps, best) + ((game.trumps & game.led) != 0)
    cdef int higher = count(whist_unseen(game) & higher_in_suit(best))
    cdef int need = game.bids[game.to_move] - game.won[game.to_move]
    one_of_if(features, game.in_trick != 0, kind * WHIST_RANKS + higher, 3 * WHIST_RANKS)
    if game.bids_left:
        mark(features, clamp(game.bids_left - 1, PLACES) + PLACES * min(game.size - 1, 8))
    close_group(features, 9 * PLACES)
    one_of_if(
        features, game.bids_left == 0, players - game.in_trick if game.in_trick else 0, PLACES
    )
    one_of_if(features, game.bids_left == 0, game.tricks_left - need, 10)


cdef inline void describe_rules(const Whist* game, Features* features) noexcept nogil:
    cdef int players = game.rules.players
    cdef int undealt = (
        count(whist_unseen(game)) - (players - 1) * game.tricks_left + game.in_trick
    )
    cdef float stake = linear_stake(game.rules)
    cdef int miss_share = <int>(game.rules.miss_step * 20 / stake + <float>0.5)
    cdef int step_share = <int>(game.rules.exact_step * 20 / stake + <float>0.5)
    cdef int table = clamp(players - FEWEST_PLACES, 4)
    one_of(features, table * TRICK_COUNTS + clamp(game.tricks_left, TRICK_COUNTS), 4 * TRICK_COUNTS)
    one_of(features, (undealt + 3) // 4, 13)
    flag(features, not game.rules.must_trump)
    flag(features, not whist_has_hook(game) and game.bids_left != 0)
    flag(features, whist_miss_pays(game.rules))
    one_of_if(features, miss_share != 2, miss_share, 6)
    one_of_if(features, step_share != 2, step_share, 6)


cdef inline void describe_tells(
    const Whist* game, const Public* seen, const Slots* slots, Features* features
) noexcept nogil:
    cdef Set unseen = whist_unseen(game)
    cdef int seats[WATCHED]
    cdef int place, seat, suit, card, manner, tell
    cdef Set cards
    seats[0] = whist_seat_after(game, game.to_move)
    seats[1] = seat_before(game, game.to_move)
    seats[2] = whist_seat_after(game, seats[0])
    for place in range(WATCHED):
        seat = seats[place]
        for suit in range(WHIST_SUITS if place < game.rules.players - 1 else 0):
            card, manner = told_card(seen, seat, suit), manner_of(seen, seat, suit)
            cards = unseen & whist_suit(suit) & ~game.lacks[seat]
            tell = ((manner - 1) * 3 + min(2, count(cards >> card))) * 2
            tell += (cards & below(card)) != 0
            mark_if(features, (manner != 0) & (cards != 0), slots.of_suit[suit] * TELLS + tell)
        close_group(features, SLOTS * TELLS)


cdef inline void describe_rarer_rules(const Whist* game, Features* features) noexcept nogil:
    cdef int players = game.rules.players
    cdef int miss = game.rules.miss_scoring - MISS_TRIANGULAR
    one_of_if(features, not FEWEST_PLACES <= players <= PLACES, players - PLACES, 3)
    one_of_if(features, game.tricks_left >= TRICK_COUNTS, game.tricks_left - TRICK_COUNTS, 9)
    flag(features, not game.rules.is_linear)
    flag(features, game.rules.exact_scoring == EXACT_SQUARED)
    one_of_if(features, miss >= 0, miss, 3)


cdef inline void whist_features(
    const Whist* game, const Public* seen, Slots* slots, Features* features
) noexcept nogil:
    arrange_suits(game, slots)
    begin(features)
    describe_suits(game, slots, features)
    describe_seats(game, slots, features)
    describe_trick(game, features)
    describe_rules(game, features)
    describe_tells(game, seen, slots, features)
    describe_rarer_rules(game, features)
