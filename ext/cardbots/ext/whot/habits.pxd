# How a person plays Whot without thinking ahead. Values are in wins.
#
# The habit is to leave on top the suit that the hand holds most of, and to attack at once. It puts
# no price on a Whot or a defence that is kept for later.

from cardbots.ext.base.bits cimport Set, bit, count, has, pop_lowest
from cardbots.ext.whot.pack cimport FIRST_WHOT, WHOT_SUIT_OF, WHOT_WITH_SUIT, whot_card_points
from cardbots.ext.whot.rules cimport CALL, DRAW, PASS, Whot, whot_doubles, whot_seat_after
from cardbots.ext.whot.style cimport whot_attacking_cards
from cardbots.ext.whot.tuning cimport (
    HABIT_AGAINST_A_WHOT,
    HABIT_AGAINST_WASTE,
    HABIT_FOR_AN_ACTION,
    HABIT_PER_FOLLOWER,
    HABIT_PER_POINT,
)


cdef inline float value_suited_card(const Whot* game, int card) noexcept nogil:
    cdef Set kept = game.hands[game.to_move] ^ bit(card)
    cdef int followers = count(kept & WHOT_WITH_SUIT[WHOT_SUIT_OF[card]])
    followers += count(kept & whot_doubles(game.rules, card))
    return (
        HABIT_PER_FOLLOWER * followers
        + HABIT_PER_POINT * whot_card_points(card)
        + HABIT_FOR_AN_ACTION * has(game.rules.cards.actions, card)
    )


cdef inline float value_call(const Whot* game, Set moves, int suit) noexcept nogil:
    """A Whot is wasted on a suit that a card in hand could leave on top."""
    cdef int followers = count(game.hands[game.to_move] & WHOT_WITH_SUIT[suit])
    cdef bint is_wasted = (moves & WHOT_WITH_SUIT[suit]) != 0
    return HABIT_PER_FOLLOWER * followers - HABIT_AGAINST_A_WHOT - HABIT_AGAINST_WASTE * is_wasted


cdef inline void whot_habits(const Whot* game, Set moves, float* values) noexcept nogil:
    """Waiting is worth as much as the best card, as a seat's style prices it."""
    cdef Set cards = moves & ~bit(DRAW) & ~bit(PASS)
    cdef float best = 0
    cdef int move
    while cards:
        move = pop_lowest(&cards)
        if move < FIRST_WHOT:
            values[move] = value_suited_card(game, move)
        else:
            values[move] = value_call(game, moves, move - CALL) if move < DRAW else 0
        best = max(best, values[move])
    values[<int>DRAW] = values[<int>PASS] = best


cdef inline Set whot_absurd_moves(
    const Whot* game, const int* hand_sizes, Set moves
) noexcept nogil:
    """Keeping back an attack on a next player who has one card, but to play it in this turn."""
    cdef Set attacks = game.hands[game.to_move] & whot_attacking_cards(game)
    cdef Set rest = moves & ~attacks & (bit(FIRST_WHOT) - 1)
    cdef Set absurd = moves & ~attacks
    cdef int card
    if hand_sizes[whot_seat_after(game, game.to_move)] != 1 or not moves & attacks:
        return 0
    while rest:
        card = pop_lowest(&rest)
        if has(game.rules.cards.hold_on, card) and attacks & WHOT_WITH_SUIT[WHOT_SUIT_OF[card]]:
            absurd ^= bit(card)
        elif attacks & whot_doubles(game.rules, card):
            absurd ^= bit(card)
    return absurd
