# Whist by rules of thumb: bid estimation, and card play that steers towards the bid.
# Only what the mover can see is read.

from cardbots.ext.base.bits cimport Set, below, bit, count, has, pop_lowest
from cardbots.ext.whist.public cimport whist_unseen
from cardbots.ext.whist.rules cimport (
    FOREHEAD,
    MAX_TRICKS,
    OPEN,
    Whist,
    whist_best_card,
    whist_miss_pays,
    whist_points,
    whist_seat_after,
    whist_sheet,
    whist_sight,
    whist_stake,
    whist_suit_of,
)
from cardbots.ext.whist.scoring cimport linear_points, linear_stake
from cardbots.ext.whist.tuning cimport (
    CARD_PLAY_SCALE,
    GUARD_WORTH,
    LIKELY_TO_HOLD,
    OTHERS_DUCK,
    SUIT_IS_LED,
    TRUMPS_CLASH,
    WILLING_RUFF,
)
from cardbots.ext.whist.unsighted cimport above_all, blind_chance, forehead_chance


cdef inline Set higher_in_suit(int card) noexcept nogil:
    return whist_suit_of(card) & ~below(card + 1)


cdef inline int whist_sure_trumps(const Whist* game, Set without) noexcept nogil:
    """How many trumps in hand, apart from these, no card in play outranks."""
    cdef Set held = game.hands[game.to_move] & game.trumps & ~without
    return count(held & above_all(game.trumps, whist_unseen(game)))


cdef inline float chance_of_none(int wanted, int drawn, int pool) noexcept nogil:
    """That `drawn` cards from `pool` miss all of `wanted` particular ones."""
    cdef float chance = 1
    cdef int index
    for index in range(wanted):
        chance *= <float>max(0, pool - drawn - index) / (pool - index)
    return chance


cdef inline float chance_unruffed(const Whist* game, int card, int seats) noexcept nogil:
    """That none of the next `seats` players trumps this side suit."""
    cdef Set unseen = whist_unseen(game)
    cdef Set suit = whist_suit_of(card)
    cdef int pool = count(unseen)
    cdef int seat = game.to_move
    cdef float chance = 1
    cdef float is_void, holds_trump
    cdef int _
    if has(game.trumps, card):
        return 1
    for _ in range(seats):
        seat = whist_seat_after(game, seat)
        is_void = chance_of_none(count(unseen & suit & ~game.lacks[seat]), game.tricks_left, pool)
        holds_trump = 1 - chance_of_none(
            count(unseen & game.trumps & ~game.lacks[seat]), game.tricks_left, pool
        )
        chance *= 1 - is_void * holds_trump * (1 if game.rules.must_trump else WILLING_RUFF)
    return chance


cdef inline float chance_to_hold(const Whist* game, int card, int seats) noexcept nogil:
    """That none of the next `seats` players can beat this card."""
    cdef Set unseen = whist_unseen(game)
    cdef int higher = count(unseen & higher_in_suit(card))
    return (
        chance_of_none(higher, seats * game.tricks_left, count(unseen))
        * chance_unruffed(game, card, seats)
    )


cdef inline float chance_of_a_trick(const Whist* game, int card) noexcept nogil:
    """That this card takes a trick at some time in the round."""
    cdef Set unseen = whist_unseen(game)
    cdef Set own_suit = game.hands[game.to_move] & whist_suit_of(card)
    cdef int others = game.rules.players - 1
    cdef int guards = count(own_suit & below(card))
    cdef int own_higher = count(own_suit & higher_in_suit(card))
    cdef float dealt = <float>(others * game.tricks_left) / max(1, count(unseen))
    cdef float chance = 1
    cdef float threat
    cdef int index, _
    for index in range(count(unseen & higher_in_suit(card))):
        threat = dealt if has(game.trumps, card) else dealt * (1 - OTHERS_DUCK)
        if index < guards + own_higher:
            threat *= 1 - GUARD_WORTH
        if has(game.trumps, card):
            # With more tricks to come, a higher trump more often falls on another one.
            threat *= max(<float>0.5, 1 - TRUMPS_CLASH * (game.tricks_left - 1))
        chance *= 1 - threat
    if has(game.trumps, card):
        return chance
    if game.to_move != game.starter:
        chance *= min(<float>1, SUIT_IS_LED * game.tricks_left)
    for _ in range(own_higher + 1):
        chance *= chance_unruffed(game, card, others)
    return chance


cdef inline void estimate_tricks(const Whist* game, float* odds) noexcept nogil:
    """The odds of each trick count, taking the cards as independent."""
    cdef Set hand = game.hands[game.to_move]
    cdef float chance
    cdef int tricks
    if whist_sight(game) != OPEN:
        odds[1] = forehead_chance(game) if whist_sight(game) == FOREHEAD else blind_chance(game)
        odds[0] = 1 - odds[1]
        return
    for tricks in range(game.size + 1):
        odds[tricks] = tricks == 0
    while hand:
        chance = chance_of_a_trick(game, pop_lowest(&hand))
        for tricks in range(game.size, 0, -1):
            odds[tricks] = odds[tricks] * (1 - chance) + odds[tricks - 1] * chance
        odds[0] *= 1 - chance


cdef inline void value_bids(const Whist* game, Set bids, float* values) noexcept nogil:
    cdef float odds[MAX_TRICKS + 1]
    cdef int bid, won
    estimate_tricks(game, odds)
    while bids:
        bid = pop_lowest(&bids)
        values[bid] = 0
        for won in range(game.size + 1):
            values[bid] += odds[won] * whist_points(game, game.to_move, bid, won)
        values[bid] /= whist_stake(game)


cdef inline void allow_for_scoring(const Whist* game, Set bids, float* values) noexcept nogil:
    """Shift a network's values, which are for linear scoring, by what this scoring pays besides."""
    cdef const int* points = whist_sheet(game).points
    cdef float odds[MAX_TRICKS + 1]
    cdef int bid, won
    estimate_tricks(game, odds)
    while bids:
        bid = pop_lowest(&bids)
        for won in range(game.size + 1):
            values[bid] += odds[won] * (
                points[bid * (game.size + 1) + won] / whist_stake(game)
                - linear_points(game.rules, bid, won) / linear_stake(game.rules)
            )


cdef inline float value_card(const Whist* game, int card) noexcept nogil:
    cdef int need = game.bids[game.to_move] - game.won[game.to_move]
    cdef bint wants_trick = need > 0 or (need < 0 and whist_miss_pays(game.rules))
    cdef int after = game.rules.players - 1 - game.in_trick
    cdef Set led = game.led if game.in_trick else whist_suit_of(card)
    cdef bint leads = whist_best_card(game.trick | bit(card), led, game.trumps) == card
    cdef float now = chance_to_hold(game, card, after) if leads else 0
    # Rank settles ties, and makes a trump dearer than any side card.
    cdef float worth = ((card & 15) + 16 * has(game.trumps, card)) * <float>(1.0 / 32)
    if not wants_trick:
        return 2 + worth if not leads else (worth if now == 1 else 1 - now + (1 - worth) / 8)
    if now >= LIKELY_TO_HOLD or (leads and need == game.tricks_left):
        return 1 + now - worth / 8
    return 1 - worth


cdef inline void whist_heuristic(const Whist* game, Set moves, float* values) noexcept nogil:
    cdef int card
    if game.bids_left:
        value_bids(game, moves, values)
        return
    while moves:
        card = pop_lowest(&moves)
        values[card] = value_card(game, card) * CARD_PLAY_SCALE
