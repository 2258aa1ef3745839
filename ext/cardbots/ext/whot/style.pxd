# How a seat likes to play Whot: the moves that it will not make, and its taste among the rest.
#
# The limits and the cost of a draw hold in every line that the search plays and in self-play, so
# the networks learn the best play within them. The tastes bear only on the move being chosen.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, is_single, pop_lowest
from cardbots.ext.whot.aims cimport HOARDER, PLAIN, nearest_kind
from cardbots.ext.whot.pack cimport (
    FIRST_WHOT,
    WHOT_SUITS,
    WHOT_WITH_SUIT,
    whot_card_points,
    whot_wilds,
)
from cardbots.ext.whot.rules cimport CALL, DRAW, PASS, Whot, whot_is_card
from cardbots.ext.whot.tuning cimport (
    DRAW_COSTS,
    DRAW_LIMITS,
    FIERCEST_ATTACK,
    KEENEST_KEEPING,
    KEENEST_SHEDDING,
    OUT_OF_STYLE,
    SHORT_HAND,
)


cdef struct GameSettings:
    float strength
    bint suit_call
    bint hold_back
    int draw_limit
    float draw_cost
    bint bluff_calls
    float aggression
    float caution
    float mercy
    float habit
    bint dump_high
    float turn_cost
    int lookahead


cdef inline int kind_of(const GameSettings* style) noexcept nogil:
    return nearest_kind(style.draw_cost) if style.hold_back and style.draw_limit else PLAIN


cdef inline GameSettings usual_style(int kind) noexcept nogil:
    cdef GameSettings style
    memset(&style, 0, sizeof(style))
    style.hold_back, style.bluff_calls = True, kind == HOARDER
    style.draw_limit, style.draw_cost = DRAW_LIMITS[kind], DRAW_COSTS[kind]
    return style


cdef inline Set whot_in_style(
    const GameSettings* style, const Whot* game, Set moves
) noexcept nogil:
    """Those of `moves` that the seat would make. It is never empty."""
    cdef Set hand = game.hands[game.to_move]
    cdef Set unheld = 0
    cdef int suit
    cdef int limit = style.draw_limit if style.hold_back or game.debt else 0
    if game.debt and style.draw_cost:
        limit = min(limit, SHORT_HAND)
    if count(hand) > limit and not is_single(moves):
        moves &= ~bit(DRAW)
    if moves & whot_wilds() and not style.bluff_calls:
        for suit in range(WHOT_SUITS):
            unheld |= 0 if hand & WHOT_WITH_SUIT[suit] else bit(CALL + suit)
        if moves & whot_wilds() & ~unheld:
            moves &= ~unheld
    return moves


cdef inline void apply_style(
    const GameSettings* style, const Whot* game, Set moves, float* values
) noexcept nogil:
    """Turn a policy's values into those of a seat that plays in this style."""
    cdef Set shunned = moves & ~whot_in_style(style, game, moves)
    cdef Set waits = moves & (bit(DRAW) | bit(PASS))
    while waits:
        values[pop_lowest(&waits)] -= style.draw_cost
    while shunned:
        values[pop_lowest(&shunned)] -= OUT_OF_STYLE


cdef inline Set whot_attacking_cards(const Whot* game) noexcept nogil:
    return game.rules.cards.actions & ~game.rules.cards.hold_on


cdef inline float whot_taste(const GameSettings* style, const Whot* game, int move) noexcept nogil:
    cdef Set defences = game.rules.cards.pick_two | game.rules.cards.pick_three
    if not whot_is_card(move):
        return -style.draw_cost
    cdef float taste = style.aggression * FIERCEST_ATTACK * has(whot_attacking_cards(game), move)
    if move >= FIRST_WHOT or (has(defences, move) and not game.debt):
        return taste - style.caution * KEENEST_KEEPING
    return taste + style.caution * KEENEST_SHEDDING * whot_card_points(move)
