# The Whist policy: each move's traits, and its advantage. A change needs a new WEIGHTS_VERSION.

from libc.stdint cimport int16_t

from cardbots.ext.base.bits cimport (
    Set,
    below,
    bit,
    count,
    has,
    highest,
    lowest,
    or_else,
    pop_lowest,
)
from cardbots.ext.nn.network cimport (
    MOVE_TRAITS,
    SECOND_WIDTH,
    Features,
    Layers,
    clamp,
    run_hidden,
    run_output,
)
from cardbots.ext.whist.features cimport SLOTS, TRICK_COUNTS, Slots, seat_before, whist_features
from cardbots.ext.whist.heuristic cimport allow_for_scoring, higher_in_suit, whist_heuristic
from cardbots.ext.whist.public cimport (
    MANNERS,
    Public,
    as_secret_bidder_sees,
    distinct_cards,
    manner_of,
    whist_unseen,
)
from cardbots.ext.whist.rules cimport (
    OPEN,
    WHIST_RANKS,
    WHIST_SEATS,
    Whist,
    whist_best_card,
    whist_hides_bids,
    whist_seat_after,
    whist_sight,
    whist_suit_of,
)

cdef enum:
    # Where each kind of trait starts among the output rows.
    BID_ROWS = 0
    SURPLUS_ROWS = BID_ROWS + TRICK_COUNTS
    UNBID_ROWS = SURPLUS_ROWS + 9
    TRUMP_LENGTH_ROWS = UNBID_ROWS + TRICK_COUNTS
    RANK_ROWS = TRUMP_LENGTH_ROWS + 9
    LOWNESS_ROWS = RANK_ROWS + SLOTS * WHIST_RANKS
    EFFECT_ROWS = LOWNESS_ROWS + 2 * WHIST_RANKS
    PLACE_ROWS = EFFECT_ROWS + 2 * 4 * 3 * 3
    SHAPE_ROWS = PLACE_ROWS + SLOTS * 3 * 3
    KEPT_ROWS = SHAPE_ROWS + 2 * 3 * 6 * 3
    TELL_ROWS = KEPT_ROWS + 2 * 3 * (4 * 3 + 1)
    TABLE_ROWS = TELL_ROWS + 2 * (MANNERS + 1) * (MANNERS + 1)
    SIZE_ROWS = TABLE_ROWS + 4 * (WHIST_SEATS - 1)
    SHARE_ROWS = SIZE_ROWS + 4 * 9
    WHIST_ROWS = SHARE_ROWS + 17


cdef inline void bid_traits(const Whist* game, int bid, int16_t* traits) noexcept nogil:
    cdef int trumps = count(game.hands[game.to_move] & game.trumps)
    traits[0] = BID_ROWS + clamp(bid, TRICK_COUNTS)
    traits[1] = SURPLUS_ROWS + clamp(game.bid_total + bid - game.size + 5, 9)
    traits[2] = UNBID_ROWS + clamp(game.size - bid, TRICK_COUNTS)
    traits[3] = TRUMP_LENGTH_ROWS + clamp(bid - trumps + 4, 9)
    traits[4] = TABLE_ROWS + (game.rules.players - 2) * 4 + clamp(bid, 4)
    traits[5] = SIZE_ROWS + clamp(game.size - 1, 9) * 4 + clamp(bid, 4)
    traits[6] = SHARE_ROWS + clamp(bid - game.size // game.rules.players + 8, 17)


cdef inline int voids_in(const Whist* game, int card) noexcept nogil:
    """How many seats are known to lack its suit. The mover is not one."""
    cdef int voids = 0
    cdef int seat
    for seat in range(WHIST_SEATS):
        voids += has(game.lacks[seat], card)
    return voids


cdef inline void card_traits(
    const Whist* game, const Public* seen, const Slots* slots, int card, int16_t* traits
) noexcept nogil:
    cdef int seat = game.to_move
    cdef Set suit = whist_suit_of(card)
    cdef Set kept = game.hands[seat] & suit & ~bit(card)
    cdef Set unseen = whist_unseen(game) & suit
    cdef int slot = slots.of_suit[card >> 4]
    cdef int is_trump = slot == 0
    cdef int higher = count(unseen >> card)
    cdef int need = clamp(game.bids[seat] - game.won[seat] + 1, 3)
    cdef int turn = (game.in_trick != 0) + (game.in_trick == game.rules.players - 1)
    cdef int effect = 2 * (not has(game.led, card))
    effect += whist_best_card(game.trick | bit(card), or_else(game.led, suit), game.trumps) == card
    cdef int span = 0  # How near the rest of the suit in hand comes to the top, and to the bottom.
    if kept:
        span = 1 + min(3, count(unseen >> highest(kept))) * 3
        span += min(2, count(unseen & below(lowest(kept))))
    cdef int shape = (is_trump * 3 + min(2, count(kept))) * 6 + min(5, count(unseen))
    cdef int tells = is_trump * (MANNERS + 1)
    tells += manner_of(seen, whist_seat_after(game, seat), card >> 4)
    tells = tells * (MANNERS + 1) + manner_of(seen, seat_before(game, seat), card >> 4)
    traits[0] = RANK_ROWS + slot * WHIST_RANKS + higher
    traits[1] = LOWNESS_ROWS + is_trump * WHIST_RANKS + count(unseen & below(card))
    traits[2] = EFFECT_ROWS + ((is_trump * 4 + effect) * 3 + need) * 3 + turn
    traits[3] = (
        PLACE_ROWS
        + (slot * 3 + min(2, count(kept & higher_in_suit(card)))) * 3
        + min(2, count(kept & below(card)))
    )
    traits[4] = SHAPE_ROWS + shape * 3 + min(2, voids_in(game, card))
    traits[5] = KEPT_ROWS + (is_trump * 3 + min(2, higher)) * (4 * 3 + 1) + span
    traits[6] = TELL_ROWS + tells


cdef inline void whist_traits(
    const Whist* game, const Public* seen, const Slots* slots, int move, int16_t* traits
) noexcept nogil:
    if game.bids_left:
        bid_traits(game, move, traits)
    else:
        card_traits(game, seen, slots, move, traits)


cdef inline bint needs_allowance(const Whist* game) noexcept nogil:
    """Under unusual scoring, the network's bids are corrections to a rough allowance for it."""
    return game.bids_left != 0 and not game.rules.is_linear


cdef inline void whist_policy(
    const Layers* net, const Whist* game, const Public* seen, Set moves, float* advantages
) noexcept nogil:
    """The rules of thumb stand in if `net` is NULL, or the mover cannot see its own card."""
    cdef Slots slots
    cdef Features features
    cdef float hidden[SECOND_WIDTH]
    cdef int16_t traits[MOVE_TRAITS]
    cdef Set distinct = distinct_cards(game, moves)
    cdef Set rest = moves
    cdef float advantage = 0
    cdef int move
    cdef Whist masked
    if whist_hides_bids(game):
        masked = as_secret_bidder_sees(game)
        game = &masked
    if not net or whist_sight(game) != OPEN:
        whist_heuristic(game, moves, advantages)
        return
    whist_features(game, seen, &slots, &features)
    run_hidden(net, features.active, features.count, hidden)
    while rest:
        move = pop_lowest(&rest)
        if has(distinct, move):
            whist_traits(game, seen, &slots, move, traits)
            advantage = run_output(net, hidden, traits, MOVE_TRAITS)
        advantages[move] = advantage
    if needs_allowance(game):
        allow_for_scoring(game, moves, advantages)
