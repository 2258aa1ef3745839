# Whot by rules of thumb: the suit call, hold-back, and the use of action cards.
# Only the mover's hand and what is public are read. A plain card with no merit is worth about 0.

from cardbots.ext.base.bits cimport Set, bit, count, has, pop_lowest
from cardbots.ext.whot.options cimport SINGLE
from cardbots.ext.whot.pack cimport (
    FIRST_WHOT,
    WHOT_SUIT_OF,
    WHOT_WITH_SUIT,
    whot_card_points,
    whot_wilds,
)
from cardbots.ext.whot.public cimport NO_HINT, Public, fewest_cards, whot_unseen
from cardbots.ext.whot.rules cimport CALL, DRAW, PASS, Whot, whot_doubles, whot_seat_after
from cardbots.ext.whot.run_out cimport goes_out
from cardbots.ext.whot.tuning cimport (
    ATTACK,
    DANGER_CARDS,
    DRAW_COST,
    DRAW_TO_KEEP_WHOT,
    GO_OUT,
    KEEP_ACTION,
    KEEP_WHOT,
    NEXT_CALLED_SUIT,
    NEXT_LACKS_SUIT,
    PASS_COST,
    PER_CARD_TO_FOLLOW,
    PER_DOUBLE,
    PER_POINT_IN_DANGER,
    PER_POINT_SHED,
    SAFE_LEAD,
)


cdef inline float suit_call(
    const Whot* game, const Public* seen, Set kept, int suit
) noexcept nogil:
    """The merit of leaving this suit to be followed: we hold it, and the next player may not."""
    cdef int follower = whot_seat_after(game, game.to_move)
    cdef float lacks = <float>(NO_HINT - seen.since_pass[follower][suit]) / (NO_HINT - 1)
    return (
        PER_CARD_TO_FOLLOW * count(kept & WHOT_WITH_SUIT[suit])
        + NEXT_LACKS_SUIT * lacks
        - NEXT_CALLED_SUIT * (seen.called[follower] == suit)
    )


cdef inline bint can_wait(const Whot* game, const Public* seen, int fewest) noexcept nogil:
    """Is our one Whot worth a draw? Only when we are well ahead, and never twice running."""
    cdef Set hand = game.hands[game.to_move]
    return (
        count(hand & whot_wilds()) == 1
        and 1 < count(hand) <= fewest - SAFE_LEAD
        and not game.debt
        and not seen.passes[game.to_move]
    )


cdef inline float hold_back(const Whot* game, const Public* seen, int move) noexcept nogil:
    """The merit of spending this card now, or of drawing, rather than keeping things for later."""
    cdef Set hand = game.hands[game.to_move]
    cdef int fewest = fewest_cards(seen, game.seats & ~bit(game.to_move))
    cdef bint must_shed = fewest <= DANGER_CARDS and game.rules.match != SINGLE
    cdef bint only_whots_fit = (hand & game.playable & ~whot_wilds()) == 0
    if move == PASS:
        return -PASS_COST
    if move == DRAW:
        if only_whots_fit and can_wait(game, seen, fewest):
            return -DRAW_TO_KEEP_WHOT
        return -DRAW_COST
    cdef int points = whot_card_points(min(move, FIRST_WHOT))
    cdef float merit = points * (PER_POINT_IN_DANGER if must_shed else PER_POINT_SHED)
    # A last Whot is a sure way out, so with two cards it is kept even at the risk of its points.
    if move >= FIRST_WHOT and (not must_shed or count(hand) == 2):
        merit -= KEEP_WHOT
    return merit


cdef inline float action(const Whot* game, const Public* seen, int card) noexcept nogil:
    """Action cards are kept to defend and to run out with, until the next player is nearly out."""
    cdef bint is_needed = seen.sizes[whot_seat_after(game, game.to_move)] <= DANGER_CARDS
    return ATTACK if is_needed and not has(game.rules.cards.hold_on, card) else -KEEP_ACTION


cdef inline void whot_heuristic(
    const Whot* game, const Public* seen, Set moves, float* values
) noexcept nogil:
    cdef Set hand = game.hands[game.to_move]
    cdef Set unseen = whot_unseen(game, seen)
    cdef int move
    while moves:
        move = pop_lowest(&moves)
        values[move] = hold_back(game, seen, move)
        if goes_out(game, move, unseen, seen.market):
            values[move] = GO_OUT
        if move < FIRST_WHOT:
            values[move] += suit_call(game, seen, hand ^ bit(move), WHOT_SUIT_OF[move])
            values[move] += PER_DOUBLE * count((hand ^ bit(move)) & whot_doubles(game.rules, move))
            if has(game.rules.cards.actions, move):
                values[move] += action(game, seen, move)
        elif move < DRAW:
            values[move] += suit_call(game, seen, hand, move - CALL)
