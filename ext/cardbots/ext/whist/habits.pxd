# How a person plays Whist without thinking ahead. Values are in stakes.
#
# The habits read the hand, the trick and the cards that are remembered. They know nothing of the
# others' bids or voids, or of what a lead will bring.

from cardbots.ext.base.bits cimport Set, bit, count, has, lowest, pop_lowest
from cardbots.ext.whist.cues cimport highest_of, winning_cards
from cardbots.ext.whist.heuristic cimport higher_in_suit
from cardbots.ext.whist.public cimport whist_unseen
from cardbots.ext.whist.rules cimport WHIST_RANKS, Whist, whist_miss_pays
from cardbots.ext.whist.tuning cimport (
    GLARING_RANKS,
    HABIT_PER_RANK,
    HABIT_TO_WIN_OR_DUCK,
    THREATS_TO_A_TRUMP,
    THREATS_TO_A_WINNER,
)


cdef inline int tricks_needed(const Whist* game) noexcept nogil:
    return game.bids[game.to_move] - game.won[game.to_move]


cdef inline bint shuns_tricks(const Whist* game) noexcept nogil:
    cdef int need = tricks_needed(game)
    return need == 0 or (need < 0 and not whist_miss_pays(game.rules))


cdef inline int height(const Whist* game, int card) noexcept nogil:
    """Its rank, with every trump above every other card."""
    return (card & 15) + WHIST_RANKS * has(game.trumps, card)


cdef inline Set likely_winners(const Whist* game) noexcept nogil:
    """The cards in hand that a person would count on."""
    cdef Set hand = game.hands[game.to_move]
    cdef Set found = 0
    cdef int card, threats
    while hand:
        card = pop_lowest(&hand)
        threats = count(whist_unseen(game) & higher_in_suit(card))
        if threats <= (THREATS_TO_A_TRUMP if has(game.trumps, card) else THREATS_TO_A_WINNER):
            found |= bit(card)
    return found


cdef inline void prefer(
    const Whist* game, Set cards, float value, int direction, float* values
) noexcept nogil:
    """Among these cards, the highest if `direction` is 1, and the lowest if it is -1."""
    cdef Set rest = cards
    cdef int best = -2 * WHIST_RANKS
    cdef int card
    while rest:
        best = max(best, direction * height(game, pop_lowest(&rest)))
    while cards:
        card = pop_lowest(&cards)
        values[card] = value - HABIT_PER_RANK * (best - direction * height(game, card))


cdef inline void value_leads(const Whist* game, Set cards, float* values) noexcept nogil:
    """Cash a winner while the bid needs tricks, and otherwise lead low."""
    cdef Set winners = 0 if shuns_tricks(game) else cards & likely_winners(game)
    prefer(game, winners, 0, 1, values)
    prefer(game, cards ^ winners, -HABIT_TO_WIN_OR_DUCK if winners else 0, -1, values)


cdef inline void value_follows(const Whist* game, Set cards, float* values) noexcept nogil:
    """Take a trick unless the other winners in hand cover the bid. If they do, throw high."""
    cdef Set over = cards & winning_cards(game)
    cdef Set under = cards ^ over
    cdef bint is_last = game.in_trick == game.rules.players - 1
    if shuns_tricks(game):
        prefer(game, under, 0, 1, values)
        prefer(game, over, -HABIT_TO_WIN_OR_DUCK, 1 if is_last else -1, values)
        return
    cdef Set winners = likely_winners(game)
    cdef bint wins_cheaply = is_last or not cards & game.led
    cdef int spent = over != 0 and not over & ~winners  # Taking this trick would use one up.
    cdef bint is_covered = 0 < tricks_needed(game) <= count(winners) - spent
    prefer(game, over, -HABIT_TO_WIN_OR_DUCK * is_covered, -1 if wins_cheaply else 1, values)
    if is_covered:
        prefer(game, under & winners, -HABIT_TO_WIN_OR_DUCK / 2, -1, values)
        prefer(game, under & ~winners, 0, 1, values)
    else:
        prefer(game, under, -HABIT_TO_WIN_OR_DUCK, -1, values)


cdef inline void whist_card_habits(const Whist* game, Set cards, float* values) noexcept nogil:
    if game.in_trick:
        value_follows(game, cards, values)
    else:
        value_leads(game, cards, values)


cdef inline Set whist_absurd_cards(const Whist* game, Set cards) noexcept nogil:
    """With the bid made: taking a trick too many, or keeping a high card that could go safely.
    With every trick needed: letting one go.
    """
    cdef Set over = cards & winning_cards(game) if game.in_trick else cards
    cdef Set under = cards ^ over
    cdef Set absurd = over if game.in_trick == game.rules.players - 1 else 0
    cdef int card
    if tricks_needed(game) == game.tricks_left and over:
        return under
    if tricks_needed(game) != 0 or not under:
        return 0
    cdef int top = lowest(highest_of(under)) & 15
    while under:
        card = pop_lowest(&under)
        if top - (card & 15) >= GLARING_RANKS and not has(game.trumps, card):
            absurd |= bit(card)
    return absurd
